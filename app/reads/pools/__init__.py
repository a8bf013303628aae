"""Pools: saved with the key, and polled by anyone for each entry's chances."""
