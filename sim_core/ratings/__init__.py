"""Pre-event ratings from past tournaments. docs/model/ratings.md describes the model."""
