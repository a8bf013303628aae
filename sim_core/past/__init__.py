"""A history's events as tournaments, and what was known before each."""
