"""A package, so that the server that its tests share stops after the last of them."""
