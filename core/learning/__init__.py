"""Metrics, folds, intervals and the training loop that every study shares."""
