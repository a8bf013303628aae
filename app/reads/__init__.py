"""What readers ask beyond the snapshot. No feature here imports another."""
