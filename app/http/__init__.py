"""What every route shares: access, request bodies and errors."""
