"""Forecasts in processes of their own, handed out through Taskiq, a task system, on Redis."""
