"""`cutline backtest`: walk-forward forecasts of past events, and a report on them."""
