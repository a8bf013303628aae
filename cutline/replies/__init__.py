"""The shape of each reply. The server writes these, and the client reads them."""
