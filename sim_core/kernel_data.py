"""What goes into the kernel and what comes out."""

from typing import NamedTuple

from sim_core.arrays import Floats, Ints


class Plan(NamedTuple):
    """All that a simulation needs. Scores are such that low is good."""

    normals: Floats
    # By player.
    keys: Ints
    start: Ints
    last_round: Ints
    then: Ints  # the state that the facts give him after `last_round`
    playoff_weight: Floats
    # By round and player.
    known: Ints
    card: Ints  # -1 where nothing is left to play
    # By card. Its latent is a sum of normals, in LATENT_UNITs, with these weights.
    own: Floats
    by_skill: Floats
    by_stroke: Floats  # on shared conditions and pressure, which are in strokes a round
    group: Ints
    lowest: Ints
    steps: Ints
    step_count: Ints
    withdrawal: Floats  # the probit for a leader
    best: Ints
    worst: Ints
    # The errors in the conditions are the Cholesky factor times a normal for each knot.
    knot_keys: Ints
    knot_factor: Floats
    # By group of cards that face the same conditions: weights on knots and on holes' normals.
    on_knots: Floats
    hole_keys: Ints
    on_holes: Floats
    # The rules. A round of 0 is a cut that is settled, or never comes.
    pressure: Floats  # by round
    pressure_reach: float
    withdrawal_per_stroke: float
    far_behind: int
    cut_round: int
    second_cut_round: int
    cut_size: int
    cut_within: int
    second_cut_above: int


class Tally(NamedTuple):
    """Sums over simulations: of shares in SHARE_UNITs, and otherwise counts."""

    win_shares: Ints
    top: Ints  # by number of places and player
    top_shares: Ints
    made_cut: Ints
    cut_line: Ints
