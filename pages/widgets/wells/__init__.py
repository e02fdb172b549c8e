"""The parts of the Wells page."""
