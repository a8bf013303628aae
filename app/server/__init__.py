"""The server process and its health."""
