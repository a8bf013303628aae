"""The bounds on a file or a request. Each is stated in docs/model/in-running.md."""

SCORE = 100_000
PRICE = 1_000_000
SECONDS = 1_000_000
MOMENTS = 5_000  # in one request
BODY_BYTES = 2**20  # less than for a write, because the route needs no key
FEWEST_GAMES = 30  # in a fit
