"""The most that one request can ask for, since anyone may read. See docs/reference/markets.md."""

USUAL_SIMS = 20_000  # unless the tournament has fewer, or the request says
SIMS = 100_000
PLAYER_SIMS = 8_000_000  # simulations times players
PAST_PLAYER_SIMS = 40_000_000  # for an earlier snapshot, which needs all of its own
LISTED_PLAYERS = 200  # in one reply of distributions or of history
BODY_BYTES = 256 * 2**10  # of a what-if or a payout table

MOVERS = 20
MOVER_PLAYERS = 4_000  # movers times players
CAUSE_SIMS = 5_000
