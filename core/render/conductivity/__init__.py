"""Figures of the conductivity study."""
