"""Bringing scores and wind in from providers and from past events."""
