"""Reads: forecasts are made here, and reach pollers and subscribers from here."""
