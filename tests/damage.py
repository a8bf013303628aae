"""A whole event sent with an ordinary week's mishaps, by the service's own deciding and folding."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from app.tournaments.amend import amend
from app.tournaments.entry import Entry
from app.tournaments.receive import receive
from app.tournaments.state import State
from cutline.inputs.batch import Batch
from cutline.inputs.definition import Definition
from cutline.inputs.prior_source import PriorSource
from cutline.prices.pricer import Pricer
from cutline.replay import script
from sim_core.markets import finish, matchups
from sim_core.markets import scores as score_markets
from sim_core.model import Model

NOW = 1.9e9
NO_SHOW = "no-show"


class Log:
    def __init__(self, **definition):
        self.state = State("t")
        self.put(**definition)

    def put(self, **fields):
        return self._fold(*amend(self.state, Definition(**fields), PriorSource(Model()), NOW))

    def post(self, **parts):
        return self._fold(*receive(self.state, Batch(**parts), NOW))

    def pricer(self):
        return Pricer(self.state.inputs(), 200)

    def snapshot(self):
        return self.pricer().snapshot()

    def players(self):
        return {player.id: player for player in self.snapshot().players}

    def _fold(self, entry, reply):
        if entry:
            self.state.apply(Entry.from_json(entry.to_json()))
        return reply


def opened(tournament, *more_players):
    names = {player.id: player.id for player in tournament.players}
    definition = script.opening(tournament, names, with_skills=True)
    definition["players"] += [
        {"id": id_, "name": id_, "skill": {"mean": 2}} for id_ in more_players
    ]
    return Log(name="Damaged", **definition)


def send(log, step):
    if step.tee_times:
        log.put(tee_times=step.tee_times)
    log.post(**step.batch)


def place(score):
    return score["player_id"], score["round"], score["hole"]


class Damaged:
    """Played up to its result, which is left to the caller. `late` makes good all that was lost."""

    def __init__(self, tournament, facts, seed):
        self.rng = rng = np.random.default_rng(seed)
        self.tournament, self.log, self.late = (
            tournament,
            opened(tournament, NO_SHOW),
            defaultdict(list),
        )
        self.late["statuses"].append({"player_id": NO_SHOW, "status": "dns", "round": 1})
        *steps, _ = script.steps(tournament, replace(facts, status=None), 1.7e9, 6 * 3600)
        scores = [score for step in steps for score in step.batch.get("scores", [])]
        self.lost = self._lost(scores)
        suspended = rng.choice(len(steps), 2)
        last_round = [each for each in scores if each["round"] == tournament.rounds]
        stray = self._any(last_round) | {"at": scores[0]["at"]}
        if place(stray) not in self.lost:  # the true score follows, with a higher revision
            self.log.post(scores=[stray | {"strokes": 9}])
        held = []
        for nth, step in enumerate(steps):
            due, held = held + step.batch.get("scores", []), []
            if nth in suspended and step is not steps[-1]:  # some of today's holes wait a step
                due, held = due[: len(due) // 2], due[len(due) // 2 :]
            self.late["scores"] += [each for each in due if place(each) in self.lost]
            step.batch["scores"] = [s | {"revision": 1} for s in due if place(s) not in self.lost]
            step.batch["event"] = {"status": "suspended" if held else "live", "revision": nth}
            if rng.random() < 0.5:
                self.late["statuses"] += step.batch.pop("statuses", [])
            send(self.log, step)
        self._correct(scores)

    def finish(self, winner_id):
        return self.log.post(event={"status": "final", "winner_id": winner_id, "revision": 1000})

    def _lost(self, scores):
        """Three holes anywhere, and the last holes of two cards."""
        last_holes = list({place(each)[:2]: each for each in scores}.values())
        return {place(self._any(each)) for each in [scores] * 3 + [last_holes] * 2}

    def _correct(self, scores):
        """Two strokes more, early in the week, for the worst of those who played the last round."""
        early = self.tournament.cut.after_round if self.tournament.cut else 1
        stayed = {each["player_id"] for each in scores if each["round"] == self.tournament.rounds}
        theirs, totals = defaultdict(list), defaultdict(int)
        for score in scores:
            if score["player_id"] in stayed and score["round"] <= early:
                totals[score["player_id"]] += score["strokes"]
                if place(score) not in self.lost:
                    theirs[score["player_id"]].append(score)
        score = self._any(theirs[max(totals, key=totals.get)])
        self.log.post(scores=[score | {"strokes": score["strokes"] + 2, "revision": 2}])
        self.late["scores"].append(score | {"revision": 3})

    def _any(self, items):
        return items[self.rng.integers(len(items))]


def open_markets(pricer):
    """Those with a chance that is neither 0 nor 1. A dead heat's share is no chance."""
    sample, snapshot = pricer.sample(), pricer.snapshot()
    finishes = finish.finishes(sample)
    rows, winning = range(len(snapshot.players)), score_markets.winning(sample)
    rounds = range(1, sample.situation.field.rounds + 1)
    totals = [score_markets.player_scores(sample, row) for row in rows]
    pairs = [matchups.matchup(sample, np.array([row, row - 1])) for row in rows]
    markets = {
        name: list(snapshot.chances(name).values())
        for name in ("win", "top_5", "top_10", "top_20", "make_cut")
    } | {
        "cut_line": [chance for _, chance in snapshot.cut_line],
        "finish": [*finishes.positions.flat, *finishes.no_position, *finishes.make_cut],
        "score": [p for each in totals for p in (*each.chances.values(), each.unfinished)],
        "winning": [*winning.score.values(), *winning.margin.values(), winning.playoff],
        "leader": [p for number in rounds for p in score_markets.round_leaders(sample, number)[0]],
        "void": [each.void for each in pairs],
        "matchup": [p for each in pairs if each.outcomes for p in each.outcomes.win],
    }
    return [name for name, chances in markets.items() if set(np.round(chances, 12)) - {0, 1}]
