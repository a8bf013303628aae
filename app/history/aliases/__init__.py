"""One player under the ids of several providers."""
