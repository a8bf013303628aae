"""Pre-event ratings from past tournaments. docs/ratings.md describes the model."""
