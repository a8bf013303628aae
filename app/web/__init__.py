"""The live page: static files that use the public API, and nothing else."""
