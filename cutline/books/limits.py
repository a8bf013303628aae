"""The most that books may hold. Each is above real use. See docs/reference/value.md."""

BOOKS = 50  # for each tournament
MATCHUPS = 1_000  # in a book
BODY_BYTES = 4 * 2**20
PROBLEMS = 500  # after so many, a body is not a book for this tournament
LONGEST_ODDS = 1e12
