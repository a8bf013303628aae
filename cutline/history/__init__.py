"""Past tournaments: read from a folder of tables, and rated."""
