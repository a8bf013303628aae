"""Playing out the holes that remain, many times over."""
