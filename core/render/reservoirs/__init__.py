"""Figures and tables of the reservoir study."""
