"""Models that others have published, to measure Cutline's own against."""
