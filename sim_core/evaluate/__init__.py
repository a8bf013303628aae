"""How good past forecasts were."""
