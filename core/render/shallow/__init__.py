"""Figures of the shallow study."""
