"""Markets beyond the snapshot's. All are read from the forecast's own draws, so they agree."""
