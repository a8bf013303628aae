"""Golf predictions from Python."""
