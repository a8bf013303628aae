"""Ratings in the service: for tournaments, for readers, and from finished tournaments."""
