"""The in-running probit: win probability during any timed contest between two sides."""
