"""What play so far says of the players, the holes and the conditions."""
