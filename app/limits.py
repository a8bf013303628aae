"""The most that the service accepts. Each is above real use, and is stated in docs/api.md."""

BODY_BYTES = 16 * 2**20
PLAYERS = 2_000
COURSES = 12
SIMS = 2_000_000
BATCH_ITEMS = 200_000  # in each list of a batch
PLAYOFF_HOLES = 72
WIND_READINGS = 20_000  # for each tournament
REVISION = 2**53  # the largest that JavaScript holds exactly, so a timestamp can serve
CLOCK_SKEW_SECONDS = 300
SUBSCRIBERS = 20_000  # for each process
OTHER_CONNECTIONS = 10_000  # for each process, beside its subscribers
CLIENT_SUBSCRIBERS = 10_000  # for each address
CLIENT_REQUESTS_A_SECOND = 2_000
CHOSEN_PLAYERS = 200  # in one subscription
KEY_SCOPE = 1_000  # tournaments
WAIT_SECONDS = 30.0  # for a forecast that includes a given write
