"""From checked inputs to the values that `sim_core` forecasts from."""

import copy
from dataclasses import dataclass, field, replace
from typing import TypeVar, assert_never

import numpy as np

from cutline.inputs.adjustments import Adjustments
from cutline.inputs.claims import (
    PICKED_UP,
    Claim,
    EventStatusClaim,
    OddsClaim,
    OfficialCutClaim,
    PlayerStatusClaim,
    PlayoffClaim,
    RoundTotalClaim,
    RunningTotalClaim,
    ScoreClaim,
    ShotClaim,
    StrokesGainedClaim,
    WindClaim,
    WinnerClaim,
)
from cutline.inputs.corrections import Corrected
from cutline.inputs.definition import CourseSpec, Definition
from cutline.inputs.priors import Priors
from cutline.inputs.shots import NewShots, PlayersHole
from cutline.inputs.trading import Suspension
from sim_core.facts import MAX_STROKES, Exit, Facts, Wind
from sim_core.rules.shots import is_borne_out
from sim_core.shot_record import NO_SHOTS, PLAYOFF
from sim_core.tournament import (
    HOLES,
    Course,
    CourseRecord,
    CutRule,
    Player,
    Skill,
    TeeTime,
    Tournament,
)

Key = TypeVar("Key")
Value = TypeVar("Value")

_OfPlayer = (
    RoundTotalClaim
    | StrokesGainedClaim
    | RunningTotalClaim
    | PlayoffClaim
    | PlayerStatusClaim
    | OddsClaim
)


@dataclass(frozen=True)
class Inputs:
    """All that a forecast depends on as of one write. `definition` has `sims` and `seed`."""

    tournament_id: str
    seq: int
    written_at: float
    definition: Definition
    priors: Priors
    tournament: Tournament
    facts: Facts
    generation: int = 0  # tells it from a deleted tournament that had its id
    created_at: float = 0.0
    news_at: float | None = None  # when the latest news of play was received
    unscored: frozenset[PlayersHole] = frozenset()  # in `facts` by a holed shot, with no score yet
    assumed_pars: bool = False  # a feed made up the course, and no hole's score gave its par away
    suspension: Suspension | None = None  # of the markets, by the operator
    adjustments: Adjustments = field(default_factory=Adjustments)  # `facts` has their strokes
    corrected: Corrected = field(default_factory=Corrected, compare=False)
    supposed: str = ""  # a digest of what is supposed beyond the log, if anything is

    @property
    def assumed_strokes(self) -> bool:
        """They were worked out from Stableford's points, so only the scores to par are real."""
        return self.assumed_pars and self.definition.scoring == "stableford"

    @property
    def key(self) -> tuple[str, int, int, str]:
        """For a cache of what is worked out from it."""
        return self.tournament_id, self.generation, self.seq, self.supposed

    def skill(self, player_id: str) -> Skill:
        """Before odds and play: his prior, with any adjustment."""
        skill = self.priors.players[player_id].skill
        if not (strokes := self.facts.skill_adjustment(player_id)):
            return skill
        if skill.categories:
            ott, app, arg, putt = (gain + strokes / 4 for gain in skill.categories)
            skill = replace(skill, categories=(ott, app, arg, putt))
        return replace(skill, mean=skill.mean + strokes)

    def is_rated(self, player_id: str) -> bool:
        """Whether his skill rests on more than the newcomer's prior."""
        source = self.priors.players[player_id].source
        return source != "newcomer" or player_id in self.facts.decimal_odds

    @property
    def is_mostly_rated(self) -> bool:
        """If not, the chances before play say nothing of who is best."""
        rated = [self.is_rated(player.id) for player in self.definition.players]
        return 2 * sum(rated) >= len(rated)


def build_tournament(definition: Definition, priors: Priors) -> Tournament:
    return Tournament(
        players=tuple(
            Player(player.id, priors.players[player.id].skill, player.starting_strokes)
            for player in definition.players
        ),
        courses=tuple(
            build_course(course, priors.courses.get(course.id)) for course in definition.courses
        ),
        rounds=definition.rounds,
        cut=CutRule(**dict(definition.cut)) if definition.cut else None,
        tee_times=tuple(
            TeeTime(
                tee.player_id,
                tee.round,
                tee.time.timestamp() if tee.time else None,
                tee.start_hole,
                tee.course,
            )
            for tee in definition.tee_times
        ),
        scoring=definition.scoring,
        playoff_aggregate_holes=definition.playoff_aggregate_holes,
    )


def build_course(course: CourseSpec, record: CourseRecord | None = None) -> Course:
    pars, yards = zip(*((hole.par, hole.yards) for hole in course.holes), strict=True)
    return Course(course.id, pars, yards, record)


class FactsBuilder:
    """The standing claims as `Facts`, changed in place so that a score costs the same all week.

    Claims about a player or round that the tournament no longer has are left off. While a hole has
    no score, a last shot that is holed stands for one if it `is_borne_out`.
    """

    def __init__(self, tournament: Tournament, start: Inputs | None = None) -> None:
        """It begins empty, or with a copy of the facts of `start`, their wind aside."""
        self.tournament = tournament
        self.wind: dict[tuple[float, str | None, str], float] = {}  # by time, course and kind
        self._wind_changed = False
        self._facts = replace(_copied(start.facts), wind=()) if start else Facts.empty(tournament)
        self._new_shots, self._unscored = NewShots(), set(start.unscored if start else ())
        self._changed_cards: set[tuple[str, int]] = set()  # of players with shots, by id and round
        self._holed_at: dict[tuple[str, int, int, int], float] = {}  # by hole and strokes

    def unscored(self) -> frozenset[PlayersHole]:
        self.take_shots()
        return frozenset(self._unscored)

    def facts(self) -> Facts:
        """A copy that later claims do not touch."""
        self.take_shots()
        if self._wind_changed:
            self._facts.wind, self._wind_changed = _readings(self.wind), False
        return _copied(self._facts)

    def enter(self, claim: Claim) -> None:
        match claim:
            case ScoreClaim():  # these two first, since nearly all claims are of them
                self._enter_score(claim)
            case ShotClaim():
                self._enter_shot(claim)
            case WindClaim(time, course, kind, mph):
                _set(self.wind, (time, course, kind), mph)
                self._wind_changed = True
            case EventStatusClaim(status):
                self._facts.status = status
            case WinnerClaim(winner_id):
                self._facts.winner_id = winner_id
            case OfficialCutClaim(made_it):
                self._facts.official_cut = frozenset(made_it) if made_it else None
            case _:
                if (row := self.tournament.player_index.get(claim.player_id)) is not None:
                    self._enter_for_player(claim, row)

    def _enter_for_player(self, claim: _OfPlayer, row: int) -> None:
        facts = self._facts
        match claim:
            case RoundTotalClaim(_, number, strokes):
                if number <= self.tournament.rounds:  # a log may keep a broken feed's negative one
                    facts.round_strokes[row, number - 1] = max(strokes or 0, 0)
            case StrokesGainedClaim(_, number, gains):
                if number <= self.tournament.rounds:
                    facts.categories[row, number - 1] = gains or np.nan
            case PlayerStatusClaim(player_id, departure):
                _set(facts.exits, player_id, Exit(*departure, claim.at) if departure else None)
            case OddsClaim(player_id, odds):
                _set(facts.decimal_odds, player_id, odds)
            case RunningTotalClaim(player_id, number, total):
                _set(facts.running_totals, (player_id, number), total)
            case PlayoffClaim(player_id, hole, strokes):
                _set(facts.playoff, (player_id, hole), strokes)
                self._note_score((player_id, PLAYOFF, hole), strokes)
            case _:
                assert_never(claim)

    def _enter_score(self, claim: ScoreClaim) -> None:
        """It is held in range, since a log may keep one that a broken feed once sent."""
        player_id, number, hole, strokes, _, at, _ = claim
        tournament = self.tournament
        row = tournament.player_index.get(player_id)
        if row is None or number > tournament.rounds:
            return
        if strokes == PICKED_UP:  # a double bogey, beyond which Stableford takes no more points
            course = tournament.courses[tournament.tee_sheet.course[row, number - 1]]
            strokes = course.pars[hole - 1] + 2
        place = row, number - 1, hole - 1
        self._facts.strokes[place] = min(strokes or 0, MAX_STROKES)
        self._facts.at[place] = at if strokes else np.nan
        self._note_score((player_id, number, hole), strokes)

    def _enter_shot(self, claim: ShotClaim) -> None:
        player_id, number, hole, strokes, value, _, at, _ = claim
        number, tournament = number or PLAYOFF, self.tournament
        if number <= tournament.rounds and player_id in tournament.player_index:
            self._new_shots.add(player_id, number, hole, strokes, value)
            if value and value[0] == "holed":
                self._holed_at[player_id, number, hole, strokes] = at

    def take_shots(self) -> None:
        """Shots that were entered wait until the facts are asked for, or until this."""
        for hole in self._new_shots.move_to(self._facts.shots):
            self._score_by_shots(hole)
            self._changed_cards.add(hole[:2])
        # Whether a hole's only shot stands for a score depends on the rest of its card.
        for player_id, number in self._changed_cards:
            shots = self._facts.shots.get(player_id, NO_SHOTS).holes
            for each in range(1, HOLES + 1):
                if len(shots.get((number, each), ())) == 1:
                    self._score_by_shots((player_id, number, each))
        self._changed_cards.clear()

    def _note_score(self, hole: PlayersHole, strokes: int | None) -> None:
        if hole[0] in self._facts.shots:
            self._changed_cards.add(hole[:2])
        self._unscored.discard(hole)
        if not strokes:
            self._score_by_shots(hole)

    def _score_by_shots(self, key: PlayersHole) -> None:
        """Unless the hole has a score of its own."""
        facts, (player_id, number, hole) = self._facts, key
        place = self.tournament.player_index[player_id], number - 1, hole - 1
        stands = facts.playoff.get((player_id, hole)) if number == PLAYOFF else facts.strokes[place]
        if stands and key not in self._unscored:
            return
        record = facts.shots.get(player_id)
        strokes = record.score(number, hole) if record else None
        if strokes and not is_borne_out(self.tournament, facts, key):
            strokes = None
        (self._unscored.add if strokes else self._unscored.discard)(key)
        if number == PLAYOFF:
            _set(facts.playoff, (player_id, hole), strokes)
        elif strokes:
            facts.strokes[place] = strokes
            facts.at[place] = self._holed_at.get((*key, strokes), facts.at[place])
        else:
            facts.strokes[place], facts.at[place] = 0, np.nan


def _copied(facts: Facts) -> Facts:
    """What their arrays and dicts hold never changes, and so is shared."""
    return Facts(**{name: copy.copy(part) for name, part in vars(facts).items()})


def _readings(wind: dict[tuple[float, str | None, str], float]) -> tuple[Wind, ...]:
    # "observed" sorts after "forecast", and so replaces it.
    ordered = sorted(wind.items(), key=lambda each: (each[0][2], each[0][1] or ""))
    standing = {(time, course): Wind(time, mph, course) for (time, course, _), mph in ordered}
    return tuple(sorted(standing.values(), key=lambda reading: reading.time))


def _set(values: dict[Key, Value], key: Key, value: Value | None) -> None:
    if value is None:
        values.pop(key, None)
    else:
        values[key] = value
