"""Wells: files -> corrected, screened readings."""
