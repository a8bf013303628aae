"""The routes of the markets beyond the snapshot's. `cutline.prices` works them out."""
