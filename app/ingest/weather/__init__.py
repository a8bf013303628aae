"""Wind from Open-Meteo, for those who ask for it: `cutline wind`."""
