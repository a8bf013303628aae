"""Cutline's figures in the shapes of Data Golf's read API."""
