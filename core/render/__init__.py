"""Results -> figures and GIS files. Nothing in here computes science."""
