"""The detail behind the prices: how each hole is playing, and one player's card."""
