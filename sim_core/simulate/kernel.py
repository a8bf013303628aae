"""The simulator: it plays a plan, a block of simulations at a time. Its parts are in `lanes/`.

The parts are called from as few levels as may be, since numba compiles a part again in each
function above it, and a first forecast waits for that.
"""

from numpy import int16

from sim_core.arrays import Ints
from sim_core.jit import lean_kernel, take_next
from sim_core.simulate.kernel_data import CUT as CUT
from sim_core.simulate.kernel_data import (
    LANES,
    SHARE_UNIT,
    STOPPED,
    UNPLACED,
    Block,
    Kept,
    Plan,
    Run,
    Tally,
)
from sim_core.simulate.kernel_data import MDF as MDF
from sim_core.simulate.kernel_data import WITHDRAWN as WITHDRAWN
from sim_core.simulate.keyed import SCORE, place
from sim_core.simulate.lanes.board import count_placed, raise_line, survey
from sim_core.simulate.lanes.cut import apply_cut
from sim_core.simulate.lanes.errors import draw_errors, sum_errors
from sim_core.simulate.lanes.keeping import keep_finish, keep_round
from sim_core.simulate.lanes.places import tally_places
from sim_core.simulate.lanes.rounds import (
    add_strokes,
    begin,
    count_steps,
    draw_card,
    leave,
    play_extreme,
)
from sim_core.simulate.lanes.wins import (
    chances,
    list_lanes,
    playoff_wins,
    steps_to_tie,
    weigh_leaders,
)


@lean_kernel
def play_blocks(plan: Plan, block: Block, run: Run, places: Ints, tally: Tally, kept: Kept) -> None:
    """Until the run has none left. They are kept if `kept` has room, or else tallied."""
    normals, players, known, cards, steps, shared, rules = plan
    field, boards, listed, conditions, starts, card_bounds = block
    board, rounds, spare = boards[0], len(known), field[len(players)]
    tallied = not len(kept.lead)
    while True:
        done = LANES * take_next(run.taken)
        index, left = (run.first + done) // LANES, run.end - run.first - done
        if left <= 0:
            return
        used = int16(min(left, LANES))
        begin(players, field, used)
        draw_errors(shared, normals, starts, conditions, board, index)
        for number in range(rounds):
            leave(players, field, used, number)
            group = -1
            for row in range(len(cards)):
                card = cards[row]
                if card.round != number:
                    continue
                if group < 0:
                    survey(field, board, False)
                if group != card.group:
                    group = card.group
                    sum_errors(shared, normals, starts, conditions, board.error, group)
                his = field[card.player]
                on_card = his if number + 1 == rounds else spare  # which stays in the cache
                if run.extremes:
                    play_extreme(card, index, his.rank, on_card.drawn)
                elif his.best < STOPPED:
                    key = players[card.player].key
                    least, greatest = draw_card(
                        card, key, index, normals, rules, board, his.rank, on_card.latent
                    )
                    count_steps(steps[row], least, greatest, on_card)
                else:
                    continue
                add_strokes(his.rank, card.lowest, on_card.drawn, True)
            for player in range(len(players)):
                if known[number, player]:
                    add_strokes(field[player].rank, known[number, player], spare.drawn, False)
            keep_round(field, kept.rows, kept.results, number, done)
            if number + 1 == rules.cut_round or number + 1 == rules.second_cut_round:
                survey(field, board, False)
                count_placed(field, listed, board)
                raise_line(field, listed, board, rules.cut_size)
                first = number + 1 == rules.cut_round
                apply_cut(rules, field, board, first, tally.made_cut, tally.cut_line)
        leave(players, field, used, rounds)
        survey(field, board, tallied)
        if not tallied:
            keep_finish(field, board, kept, done)
            continue
        weigh_leaders(players, field, board)
        for player in range(len(players)):
            his, facts, wins = field[player], players[player], 0.0
            if his.best > UNPLACED:
                continue
            if facts.last_card < 0 or run.extremes or his.best >= STOPPED:
                wins = playoff_wins(his, board, facts.playoff_weight, board.of_leaders)
            else:
                luck = normals[place(facts.key, SCORE, rounds - 1, index) :]
                own, weight = cards[facts.last_card].own, facts.playoff_weight
                if steps_to_tie(his, board, own, luck, int16(len(card_bounds) - 1)):
                    count = list_lanes(his, board, weight, steps[facts.last_card], card_bounds)
                    wins = chances(board, count, weight, own)
            tally.win_shares[player] += round(wins * SHARE_UNIT)
        count_placed(field, listed, board)
        for market in range(len(places)):
            raise_line(field, listed, board, places[market])
            tally_places(
                players, field, board, places[market], tally.top[market], tally.top_shares[market]
            )
