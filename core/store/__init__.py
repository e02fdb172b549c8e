"""Saved projects and the model cache."""
