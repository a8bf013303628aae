"""Forecasts: made after each write, shared between servers, and served as of any write."""
