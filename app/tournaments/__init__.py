"""Each tournament's log: what may be written to it, the state that it folds into, and a list."""
