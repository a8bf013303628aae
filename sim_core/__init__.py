"""The mathematics of Cutline: typed values and arrays in and out, and no I/O."""
