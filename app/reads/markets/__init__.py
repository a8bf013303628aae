"""Markets beyond the snapshot's, worked out on request and away from the live forecast."""
