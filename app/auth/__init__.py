"""Who may do what: keys, signatures and rate limits."""
