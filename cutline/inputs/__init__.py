"""What a user states of a tournament: checked, and turned into `sim_core`'s values."""
