"""Past tournaments: read from a folder, and kept in SQL."""
