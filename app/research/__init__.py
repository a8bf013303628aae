"""Fitting and scoring models. These commands need no database."""
