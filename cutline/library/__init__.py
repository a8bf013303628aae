"""The service's forecasts and ratings with no server. `docs/library.md` is the guide."""
