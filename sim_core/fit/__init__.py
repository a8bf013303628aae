"""Estimating the live model from finished events, each seen with the ratings from before it."""
