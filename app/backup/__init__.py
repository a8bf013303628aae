"""Saving one tournament or the whole database in a file, and putting it back."""
