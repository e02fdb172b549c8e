"""Temperature models and maps."""
