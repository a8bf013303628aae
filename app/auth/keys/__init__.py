"""Read, write and admin keys: made, stored as hashes, looked up and revoked."""
