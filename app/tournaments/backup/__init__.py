"""Taking one tournament's log out of a database, and putting it into another."""
