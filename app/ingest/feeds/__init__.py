"""Providers' response bodies, turned into a tournament's own facts."""
