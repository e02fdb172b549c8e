"""Sections and their temperatures -> the editor's scene, charts, tables and report figures."""
