"""The commands that call a provider: `cutline follow` and `cutline sync`."""
