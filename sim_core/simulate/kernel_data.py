"""What goes into the kernel, what it works in, and what comes out."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim_core.arrays import CACHE_LINE, Ints, aligned

LANES = 512  # the simulations in a block
NEVER = 32767  # a step that no latent reaches
STEPS_A_PASS, PLAYERS_A_PASS = 7, 4  # compared in one pass over the lanes
SHARE_UNIT = 1 << 24  # tallies are integers, so they add up the same on any number of threads
LINE_OFFSET = 2048  # added to any total, it gives a number between 0 and STATE_UNIT

# Draws are 16-bit integers, and are added up with weights of under a half. See `fixed_point.py`.
NORMAL_UNIT = 4096  # a standard deviation of a normal, of which none is beyond 4.4
ERROR_UNIT, MOST_ERROR = 1600, 20_000  # the most for a shared error's sd, and for its weather
NEARNESS_UNIT = 8192  # a leader's nearness to the lead
WEIGHT_BITS = 16  # after a weight's binary point

# A player's rank is his total plus his state. From CUT on he has no position.
STATE_UNIT = 8192
DECLARED_WINNER, PLAYING, MDF, CUT, WITHDRAWN = (n * STATE_UNIT for n in range(-1, 4))
STOPPED = MDF - LINE_OFFSET  # a rank behind all who play on
UNPLACED = CUT - LINE_OFFSET  # and behind every position

Record = Any  # one element of an array that has fields, such as a CARD
Records = NDArray[Any]

PLAYER = np.dtype(
    [
        ("key", np.int64),
        ("start", np.int16),
        ("last_round", np.int64),
        ("then", np.int16),  # the state that the facts give him after `last_round`
        ("playoff_weight", np.float32),
        ("last_card", np.int64),  # -1 if nothing is left of his last round
    ],
    align=True,
)
CARD = np.dtype(
    [
        ("player", np.int64),
        ("round", np.int64),  # from 0
        ("group", np.int64),  # of the cards that face the same conditions
        # The weights in its latent.
        ("own", np.int16),
        ("by_skill", np.int16),
        ("by_error", np.int16),
        ("by_nearness", np.int16),
        ("lowest", np.int16),
        # In NORMAL_UNITs: the probit for a leader, and what each stroke behind adds to it.
        ("withdrawal", np.int16),
        ("discouragement", np.int16),
        ("best", np.int16),
        ("worst", np.int16),
    ],
    align=True,
)


class Shared(NamedTuple):
    """The errors that cards share. `shared_errors` has the equation."""

    keys: Ints  # of every knot's steady part, then of its weather, then of every session's holes
    volatility_key: int
    volatility_sd: float
    # By knot: two Cholesky factors. The week's volatility scales the weather's.
    steady: Ints
    weather: Ints
    # By group: its session, and its weights on that session's knots and holes.
    session: Ints
    on_knots: Ints
    on_holes: Ints


class Rules(NamedTuple):
    """A round of 0 is a cut that is settled, or never comes."""

    pressure_reach: int  # strokes behind, from which nearness is 0
    fade: int  # the nearness that each stroke behind takes away
    cut_round: int
    second_cut_round: int
    cut_size: int
    cut_within: int
    second_cut_above: int


class Plan(NamedTuple):
    """All that a simulation needs. Scores are such that low is good."""

    normals: Ints
    players: Records
    known: Ints  # by round and player
    cards: Records  # those with holes left, group by group
    steps: Ints  # by card
    shared: Shared
    rules: Rules


def empty_plan() -> Plan:
    """Of nobody, in the types of any other plan."""
    normals, table, keys = np.empty(0, np.int16), np.empty((0, 0), np.int16), np.empty(0, int)
    shared = Shared(keys, 0, 0.0, table, table, keys, table, table)
    players, cards = np.empty(0, PLAYER), np.empty(0, CARD)
    return Plan(normals, players, table, cards, table, shared, Rules(0, 0, 0, 0, 0, 0, 0))


class Run(NamedTuple):
    """Which simulations to play. Threads that share a run each take its next block."""

    taken: Ints  # one count, of blocks
    first: int  # the first of a block
    end: int
    extremes: bool  # in place of draws, each player's best and worst case


class Tally(NamedTuple):
    """Sums over simulations: of shares in SHARE_UNITs, and otherwise counts."""

    win_shares: Ints
    top: Ints  # by number of places and player
    top_shares: Ints
    made_cut: Ints
    cut_line: Ints


class Kept(NamedTuple):
    """Whole simulations of some players. The last axis has a place for every lane of a run."""

    rows: Ints
    # By row: after each round the running total, then the rounds completed, then the state.
    results: Ints
    lead: Ints


# The rest is working space for one block of simulations. Fields of one record, unlike separate
# arrays, are known not to overlap, which spares LLVM a second copy of each loop.


def _lanes(*others: tuple[str, type], **by_lane: type) -> np.dtype:
    """Each row of lanes begins on a cache line, so that no vector straddles two."""
    kind = np.dtype([*((name, each, LANES) for name, each in by_lane.items()), *others])
    padding = "padding", np.uint8, CACHE_LINE - kind.itemsize % CACHE_LINE
    return np.dtype([*kind.descr, padding])


ENTRANT = _lanes(
    ("best", np.int16),  # his least rank in any lane, at the last `survey`
    rank=np.int16,
    # Of his card in the last round.
    latent=np.int16,
    drawn=np.int16,  # its total, above its lowest
)
BOARD = _lanes(
    lead=np.int16,
    second=np.int16,  # the lead, if that is shared
    placed=np.int16,  # how many have a position
    line=np.int16,
    ahead=np.int16,  # how many are ahead of the line
    inside=np.int16,  # and how many are ahead of it or on it
    trial=np.int16,
    within=np.int16,  # how many are at or ahead of `trial`
    survivors=np.int16,  # of the first cut
    weather_scale=np.float32,  # the square root of the week's volatility
    error=np.int16,  # of the group in hand
    of_leaders=np.float32,  # the sum of their playoff weights
    of_second=np.float32,  # and of those in second place
    share=np.float32,  # of a place, for each player on the line
    per_extra=np.float32,  # `of_leaders`, over the part of a place that a playoff's winner adds
    # Of the player in hand.
    step=np.int16,  # which total of his card ties the best of the others
    all_but_luck=np.int16,  # his card's latent, without its own normal
    # Only of the lanes in which he can make that total, from the first place on.
    lanes=np.uint16,
    bounds=np.int32,  # the two latents between which he makes it, packed in one number
    rest=np.int16,  # `all_but_luck`
    of_others=np.float32,  # the sum of the playoff weights of those whom he would tie
)


class Block(NamedTuple):
    field: Records  # an ENTRANT for each player, and a spare who is never placed
    board: Records  # one BOARD
    listed: Ints  # the players whom a count is over
    conditions: Ints  # by knot and lane, in one row
    starts: Ints  # of the shared errors' draws, as `Shared.keys`, and then of each knot's row
    card_bounds: Ints  # for each total of one card, and one beyond each end


def new_block(plan: Plan) -> Block:
    players, knots = len(plan.players), len(plan.shared.steady)
    field = aligned(ENTRANT, players + 1)
    field["rank"][-1] = WITHDRAWN
    return Block(
        field=field,
        board=aligned(BOARD, 1),
        listed=np.empty(players + PLAYERS_A_PASS, np.uint32),
        conditions=aligned(np.int16, knots * LANES),
        starts=np.arange(-len(plan.shared.keys), knots).astype(np.uint32) * LANES,
        card_bounds=np.empty(plan.steps.shape[1] + 3, np.int32),
    )
