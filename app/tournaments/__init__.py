"""Writes: what is accepted, the log that keeps it, and the state that the log folds into."""
