"""Prices over time: their history, why they moved, and the archive of finished events."""
