"""`cutline fit`: from a history folder to a model file."""
