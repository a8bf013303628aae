"""Simulations in processes of their own, handed out through Docket, a task system on Redis."""
