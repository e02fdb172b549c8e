"""Shallow temperatures in 3D, by one network for all depths."""
