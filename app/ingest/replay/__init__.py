"""Playing a whole event, past or simulated, into a server through its webhook."""
