"""Prospects as words, tables, figures, files and the report."""
