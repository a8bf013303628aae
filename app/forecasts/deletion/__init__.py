"""Deleting a tournament. It is in this layer since it reaches the history and the hub."""
