"""The parts of the Conductivity page."""
