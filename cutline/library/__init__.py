"""The service's forecasts and ratings with no server. `docs/guides/library.md` is the guide."""
