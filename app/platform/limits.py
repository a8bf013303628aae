"""The most that the service accepts. Each is above real use. See docs/reference/api.md."""

BODY_BYTES = 16 * 2**20
SUBSCRIBERS = 20_000  # for each process
OTHER_CONNECTIONS = 10_000  # for each process, beside its subscribers
CLIENT_SUBSCRIBERS = 10_000  # for each address
CLIENT_REQUESTS_A_SECOND = 2_000
CHOSEN_PLAYERS = 200  # in one subscription
KEY_SCOPE = 1_000  # tournaments
WAIT_SECONDS = 30.0  # for a forecast that includes a given write

WAITING = 64  # reads that need work, in each process
WAITING_LOOKUPS = 1_024
WAITING_SECONDS = 2.0
