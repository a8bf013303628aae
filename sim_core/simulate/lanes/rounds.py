"""Playing a round: one draw for each card."""

from numpy import int16, uint16

from sim_core.arrays import Ints
from sim_core.jit import kernel_part
from sim_core.model import FAR_BEHIND
from sim_core.simulate.kernel_data import (
    DECLARED_WINNER,
    LANES,
    MDF,
    NEARNESS_UNIT,
    NEVER,
    PLAYING,
    STEPS_A_PASS,
    WITHDRAWN,
    Record,
    Records,
    Rules,
)
from sim_core.simulate.keyed import SCORE, SKILL, WITHDRAWAL, place
from sim_core.simulate.lanes.board import state_of
from sim_core.simulate.lanes.errors import weighted


@kernel_part
def begin(players: Records, field: Records, used: int16) -> None:
    """Put everyone on the first tee. Beyond the lanes that are used, nobody takes part."""
    for player in range(len(players)):
        his = field[player]
        his.best = start = players[player].start
        for lane in range(LANES):
            his.rank[lane] = start if int16(lane) < used else int16(WITHDRAWN)


@kernel_part
def leave(players: Records, field: Records, used: int16, rounds_played: int) -> None:
    """Those whom the facts stop after so many rounds."""
    for player in range(len(players)):
        his, then = field[player], players[player].then
        if players[player].last_round == rounds_played and then != PLAYING:
            overrides = int16(WITHDRAWN if then == DECLARED_WINNER else PLAYING)
            his.best = min(his.best, then)  # so that no survey passes over a winner
            for lane in range(LANES):
                rank, state = his.rank[lane], state_of(his.rank[lane])
                stops = (state <= overrides) & (int16(lane) < used)
                his.rank[lane] = int16(rank - state + then) if stops else rank


@kernel_part
def draw_card(
    card: Record,
    key: int,
    index: int,
    normals: Ints,
    rules: Rules,
    board: Record,
    rank: Ints,
    latent: Ints,
) -> tuple[int16, int16]:
    """Its latent, and whether he withdraws. Both depend on how far behind he begins the day.

    Return the least latent and the greatest.
    """
    skill = normals[place(key, SKILL, 0, index) :]
    luck = normals[place(key, SCORE, card.round, index) :]
    health = normals[place(key, WITHDRAWAL, card.round, index) :]
    own, by_skill, by_error, by_nearness = card.own, card.by_skill, card.by_error, card.by_nearness
    probit, per_stroke = card.withdrawal, card.discouragement
    reach, fade = uint16(rules.pressure_reach), int16(rules.fade)
    least, greatest = int16(NEVER), int16(-NEVER)
    for lane in range(LANES):
        his = rank[lane]
        behind = uint16(his - board.lead[lane])
        z = weighted(luck[lane], own) + weighted(skill[lane], by_skill)
        z += weighted(board.error[lane], by_error)
        if by_nearness:  # in the last rounds only
            nearness = max(int16(NEARNESS_UNIT - fade * min(behind, reach)), int16(0))
            z += weighted(nearness, by_nearness)
        latent[lane] = int16(z)
        least, greatest = min(least, int16(z)), max(greatest, int16(z))
        leaves = health[lane] < int16(probit + per_stroke * min(behind, uint16(FAR_BEHIND)))
        rank[lane] = int16(his + WITHDRAWN) if leaves & (state_of(his) == PLAYING) else his
    return least, greatest


@kernel_part
def count_steps(steps: Ints, least: int16, greatest: int16, his: Record) -> None:
    """How many steps his latent exceeds. Only those from `least` to `greatest` need comparing."""
    step = 0
    while steps[step] < least:
        step += 1
    for lane in range(LANES):
        his.drawn[lane] = step
    while steps[step] < greatest:
        a, b, c, middle = steps[step], steps[step + 1], steps[step + 2], steps[step + 3]
        d, e, f = steps[step + 4], steps[step + 5], steps[step + 6]
        for lane in range(LANES):
            z = his.latent[lane]
            high = z > middle  # steps rise, so this settles the three on one side
            first, second, third = d if high else a, e if high else b, f if high else c
            his.drawn[lane] += 4 * high + int16(z > first) + int16(z > second) + int16(z > third)
        step += STEPS_A_PASS


@kernel_part
def play_extreme(card: Record, index: int, rank: Ints, drawn: Ints) -> None:
    """In turn each player aces every hole as all others collapse, then withdraws as all ace."""
    best, worst = int16(card.best - card.lowest), int16(card.worst - card.lowest)
    own_lane = 2 * card.player - index * LANES
    for lane in range(LANES):
        drawn[lane] = best if lane & 1 else worst
    if 0 <= own_lane < LANES:
        drawn[own_lane], drawn[own_lane + 1] = best, worst
        if card.withdrawal > -NEVER and state_of(rank[own_lane + 1]) == PLAYING:
            rank[own_lane + 1] += WITHDRAWN


@kernel_part
def add_strokes(rank: Ints, strokes: int16, drawn: Ints, with_drawn: bool) -> None:
    """Those who miss a second cut have a position, on the total at which they stopped."""
    for lane in range(LANES):
        more = int16(strokes + drawn[lane]) if with_drawn else strokes
        rank[lane] += int16(0) if state_of(rank[lane]) == MDF else more
