"""The simulator: one draw for each card, with a block of simulations side by side in lanes.

Every inner loop runs over the lanes of a block with no branch, so that LLVM vectorises it. Keep it
so, and keep the explicit `int16` and `float32`, without which numba widens to 64 bits.
"""

from typing import NamedTuple

import numpy as np
from numpy import float32, int16, uint64

from sim_core.arrays import Floats, Ints
from sim_core.jit import kernel

LANES = 256
NORMALS = 1 << 16  # the pool that draws are read from
LATENT_UNIT = 2048  # a standard deviation, as a 16-bit integer
STEP_GROUP = 4  # steps compared in one pass
SHARE_UNIT = 1 << 24  # tallies are integers, so they add up the same on any number of threads
LINE_OFFSET = 2000  # of a cut line of 0 in its tally

# A player's state is added to his total to rank him; from CUT on he has no position.
PLAYING, MDF, CUT, WITHDRAWN = 0, 6000, 14000, 15000
DECLARED_WINNER = -6000
_UNUSED = 16000  # the state of everyone in the lanes beyond the last simulation
_UNPLACED = CUT - LINE_OFFSET
_SKILL, _SCORE, _WITHDRAWAL, _SHARED = 0, 1, 2, 3  # the streams of each key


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
    # By group of cards that face the same conditions: weights on the shared normals.
    group_keys: Ints
    group_weights: Floats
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


class _Block(NamedTuple):
    total: Ints  # by player and lane
    state: Ints
    shared: Floats  # by group and lane
    latent: Ints  # this and the rest by lane
    lead: Ints
    line: Ints
    trial: Ints
    within: Ints
    survivors: Ints


@kernel
def tally_blocks(
    plan: Plan, blocks: Ints, sims: int, extremes: bool, places: Ints, tally: Tally
) -> None:
    """Add these blocks to the tally; with `extremes`, each player's best and worst case."""
    block = _new_block(plan)
    for index in blocks:
        _begin(plan, block, index, sims)
        for number in range(len(plan.known)):
            _play_round(plan, block, index, number, extremes)
            _apply_cut(plan, block, number)
            if number + 1 == plan.cut_round:
                _tally_cut(block, tally)
        _leave(plan, block, len(plan.known))
        _tally_finish(plan, block, places, tally)


@kernel
def record_blocks(plan: Plan, blocks: Ints, totals: Ints, completed: Ints, state: Ints) -> None:
    """The same simulations, kept whole: the last axis of each array has a place for every lane."""
    block = _new_block(plan)
    for nth, index in enumerate(blocks):
        first = nth * LANES
        _begin(plan, block, index, (index + 1) * LANES)
        for number in range(len(plan.known)):
            _play_round(plan, block, index, number, False)
            for player in range(len(plan.keys)):
                total, rounds = totals[number, player, first:], completed[player, first:]
                for lane in range(LANES):
                    total[lane] = block.total[player, lane]
                    rounds[lane] += block.state[player, lane] == PLAYING
            _apply_cut(plan, block, number)
        _leave(plan, block, len(plan.known))
        for player in range(len(plan.keys)):
            for lane in range(LANES):
                state[player, first + lane] = block.state[player, lane]


@kernel
def _new_block(plan: Plan) -> _Block:
    field, rows = np.empty((2, len(plan.keys), LANES), int16), np.empty((6, LANES), int16)
    shared = np.empty((len(plan.group_keys), LANES), float32)
    return _Block(field[0], field[1], shared, rows[0], rows[1], rows[2], rows[3], rows[4], rows[5])


@kernel
def _draws(normals: Floats, key: int, stream: int, number: int, index: int) -> Floats:
    """A normal for each lane: the pool, read from a place that SplitMix64 picks by the key."""
    counter = uint64((index * 16 + number) * 4 + stream)
    mixed = uint64(key) + counter * uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> uint64(27))) * uint64(0x94D049BB133111EB)
    return normals[int(mixed >> uint64(32)) % NORMALS :]


@kernel
def _begin(plan: Plan, block: _Block, index: int, sims: int) -> None:
    used = sims - index * LANES
    for player in range(len(plan.keys)):
        block.total[player] = plan.start[player]
        block.state[player] = PLAYING
        block.state[player, used:] = _UNUSED
    for group in range(len(plan.group_keys)):
        shared = block.shared[group]
        shared[:] = 0
        for term in range(plan.group_keys.shape[1]):
            weight = plan.group_weights[group, term]
            if weight != 0:
                draws = _draws(plan.normals, plan.group_keys[group, term], _SHARED, 0, index)
                for lane in range(LANES):
                    shared[lane] += weight * draws[lane]


@kernel
def _leave(plan: Plan, block: _Block, rounds_played: int) -> None:
    for player in range(len(plan.keys)):
        if plan.last_round[player] == rounds_played:
            state, then = block.state[player], plan.then[player]
            overrides = WITHDRAWN if then == DECLARED_WINNER else PLAYING
            for lane in range(LANES):
                state[lane] = then if state[lane] <= overrides else state[lane]


@kernel
def _play_round(plan: Plan, block: _Block, index: int, number: int, extremes: bool) -> None:
    _leave(plan, block, number)
    _find_lead(block)
    for player in range(len(plan.keys)):
        card = plan.card[number, player]
        if card >= 0 and extremes:
            _play_extreme(plan, block, index, player, card)
        elif card >= 0:
            _play_card(plan, block, index, number, player, card)
        total, known = block.total[player], plan.known[number, player]
        if known:
            for lane in range(LANES):
                total[lane] += known


@kernel
def _play_card(plan: Plan, block: _Block, index: int, number: int, player: int, card: int) -> None:
    key, total, state = plan.keys[player], block.total[player], block.state[player]
    lead, latent, shared = block.lead, block.latent, block.shared[plan.group[card]]
    skill = _draws(plan.normals, key, _SKILL, 0, index)
    luck = _draws(plan.normals, key, _SCORE, number, index)
    own, by_skill, by_stroke = plan.own[card], plan.by_skill[card], plan.by_stroke[card]
    pressure, fade = plan.pressure[number], float32(1 / plan.pressure_reach)
    for lane in range(LANES):
        nearness = max(float32(1) - fade * float32(int16(total[lane] - lead[lane])), float32(0))
        value = own * luck[lane] + by_skill * skill[lane]
        value += by_stroke * (shared[lane] + pressure * nearness)
        latent[lane] = int16(np.int32(min(max(value, float32(-32000)), float32(32000))))

    health = _draws(plan.normals, key, _WITHDRAWAL, number, index)
    probit, per_stroke = plan.withdrawal[card], float32(plan.withdrawal_per_stroke)
    lowest, far = plan.lowest[card], int16(plan.far_behind)
    for lane in range(LANES):
        behind = float32(min(int16(total[lane] - lead[lane]), far))
        leaves = (health[lane] < probit + per_stroke * behind) & (state[lane] == PLAYING)
        state[lane] = int16(WITHDRAWN) if leaves else state[lane]
        total[lane] += lowest

    steps = plan.steps[card]
    for step in range(0, plan.step_count[card], STEP_GROUP):
        a, b, c, d = steps[step], steps[step + 1], steps[step + 2], steps[step + 3]
        for lane in range(LANES):
            z = latent[lane]
            total[lane] += int16(z > a) + int16(z > b) + int16(z > c) + int16(z > d)


@kernel
def _play_extreme(plan: Plan, block: _Block, index: int, player: int, card: int) -> None:
    """In turn each player aces every hole as all others collapse, then withdraws as all ace."""
    for lane in range(LANES):
        hero, fails = divmod(index * LANES + lane, 2)
        aces = (player == hero) != bool(fails)
        block.total[player, lane] += plan.best[card] if aces else plan.worst[card]
        if player == hero and fails and block.state[player, lane] == PLAYING:
            block.state[player, lane] = WITHDRAWN


@kernel
def _find_lead(block: _Block) -> None:
    lead = block.lead
    lead[:] = _UNPLACED
    for player in range(len(block.total)):
        total, state = block.total[player], block.state[player]
        for lane in range(LANES):
            lead[lane] = min(lead[lane], int16(total[lane] + state[lane]))


@kernel
def _count_within(block: _Block, limit: Ints) -> None:
    """Count the players who rank at or below each lane's limit."""
    count = block.within
    count[:] = 0
    for player in range(len(block.total)):
        total, state = block.total[player], block.state[player]
        for lane in range(LANES):
            count[lane] += int16(int16(total[lane] + state[lane]) <= limit[lane])


@kernel
def _find_line(block: _Block, places: int) -> None:
    """Raise `line` to the total in that place, or to the last placed total if fewer are in.

    Steps double until they overshoot in every lane, then halve; nothing is sorted.
    """
    line, trial, count = block.line, block.trial, block.within
    trial[:] = _UNPLACED
    _count_within(block, trial)
    wanted = np.minimum(count, int16(places))
    step, growing = 8, True
    while step:
        for lane in range(LANES):
            trial[lane] = min(line[lane] + step - 1, _UNPLACED)
        _count_within(block, trial)
        short = 0
        for lane in range(LANES):
            short += count[lane] < wanted[lane]
            line[lane] += step * (count[lane] < wanted[lane])
        growing = growing and short > 0
        step = min(2 * step, 4096) if growing else step // 2


@kernel
def _apply_cut(plan: Plan, block: _Block, number: int) -> None:
    first = number + 1 == plan.cut_round
    if not first and number + 1 != plan.second_cut_round:
        return
    line = block.line
    _find_lead(block)
    line[:] = block.lead
    _find_line(block, plan.cut_size)
    for lane in range(LANES):
        line[lane] = max(line[lane], block.lead[lane] + plan.cut_within)
        if not first and plan.cut_round and block.survivors[lane] <= plan.second_cut_above:
            line[lane] = _UNPLACED
    missed = int16(CUT if first else MDF)
    for player in range(len(plan.keys)):
        total, state = block.total[player], block.state[player]
        for lane in range(LANES):
            stops = (state[lane] == PLAYING) & (total[lane] > line[lane])
            state[lane] = missed if stops else state[lane]
    _count_within(block, line)
    block.survivors[:] = block.within


@kernel
def _tally_cut(block: _Block, tally: Tally) -> None:
    for lane in range(LANES):
        if block.lead[lane] < _UNPLACED:
            tally.cut_line[block.line[lane] + LINE_OFFSET] += 1
    for player in range(len(block.state)):
        state, made = block.state[player], int16(0)
        for lane in range(LANES):
            made = int16(made + (state[lane] == PLAYING))
        tally.made_cut[player] += made


@kernel
def _tally_finish(plan: Plan, block: _Block, places: Ints, tally: Tally) -> None:
    lead, line, count = block.lead, block.line, block.within
    _find_lead(block)
    rows = np.zeros((3, LANES), float32)
    per_weight, share, winners_extra = rows[0], rows[1], rows[2]
    for player in range(len(plan.keys)):
        total, state, weight = block.total[player], block.state[player], plan.playoff_weight[player]
        for lane in range(LANES):
            leads = int16(total[lane] + state[lane]) == lead[lane]
            per_weight[lane] += weight if leads else float32(0)
    for lane in range(LANES):
        per_weight[lane] = 1 / max(per_weight[lane], float32(1e-30))
    for player in range(len(plan.keys)):
        wins = _sum_where_leading(block, player, per_weight) * plan.playoff_weight[player]
        tally.win_shares[player] += round(wins * SHARE_UNIT)

    line[:] = lead
    for market, top in enumerate(places):
        _find_line(block, top)
        _count_within(block, line - int16(1))
        ahead = count.copy()
        _count_within(block, line)
        for lane in range(LANES):
            # If the line is the lead, the playoff's winner takes a place and its losers the rest.
            playoff = ahead[lane] == 0
            taken = ahead[lane] + playoff
            share[lane] = 1 if count[lane] <= top else (top - taken) / (count[lane] - taken)
            winners_extra[lane] = playoff * (1 - share[lane]) * per_weight[lane]
        crowded = winners_extra.any()
        for player in range(len(plan.keys)):
            total, state = block.total[player], block.state[player]
            inside, on_line, shares = int16(0), int16(0), float32(0)
            for lane in range(LANES):
                rank = int16(total[lane] + state[lane])
                inside = int16(inside + (rank < line[lane]))
                on_line = int16(on_line + (rank == line[lane]))
                shares += share[lane] * float32(rank == line[lane])
            if crowded:
                shares += (
                    _sum_where_leading(block, player, winners_extra) * plan.playoff_weight[player]
                )
            tally.top[market, player] += inside + on_line
            tally.top_shares[market, player] += inside * SHARE_UNIT + round(shares * SHARE_UNIT)


@kernel
def _sum_where_leading(block: _Block, player: int, values: Floats) -> float:
    total, state, lead, result = block.total[player], block.state[player], block.lead, float32(0)
    for lane in range(LANES):
        result += values[lane] * float32(int16(total[lane] + state[lane]) == lead[lane])
    return float(result)
