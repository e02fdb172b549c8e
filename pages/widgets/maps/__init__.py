"""The parts of the Temperature maps page."""
