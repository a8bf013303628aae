"""A calculator for how to weight past results."""
