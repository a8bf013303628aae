"""The most that pools can ask of a server. Each is stated in docs/reference/pool-api.md."""

POOLS = 1_000  # for each tournament
MAKERS_POOLS = 100  # of those, made with one link

USUAL_PICK_SIMS = 30_000_000  # simulations times all of a pool's picks
PICK_SIMS = 150_000_000

ENTRY_BYTES = 16 * 2**10
ENTRANTS_WRITES, ENTRANTS_SECONDS = 1_200, 600  # from one address to one pool

TOLD_PROBLEMS = 1_000  # in a refusal's `errors`; its `sheet` has them all
BOARD_ROWS = 200
HISTORY_ENTRIES = 20
