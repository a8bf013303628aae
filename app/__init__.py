"""The Cutline service and command line."""
