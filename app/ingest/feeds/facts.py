"""The claims that a body makes, less those that the log has or the operator has overruled."""

from collections.abc import Collection, Iterator
from datetime import UTC, datetime, time
from statistics import median

from app.ingest.feeds.cuts import ShownCut
from app.ingest.feeds.event import ASSUMED_PAR, FEW_VANISH, Card, Entrant, FeedEvent
from app.ingest.feeds.field import PlacedField
from app.ingest.feeds.order import through_the_cut
from app.tournaments.state import State
from cutline.inputs.claims import (
    FEED_REVISION,
    NAMES,
    PICKED_UP,
    Claim,
    Departure,
    EventStatusClaim,
    OddsClaim,
    OfficialCutClaim,
    PlayerClaim,
    PlayerStatusClaim,
    PlayoffClaim,
    RoundTotalClaim,
    RunningTotalClaim,
    ScoreClaim,
    Strokes,
    WinnerClaim,
    key_of,
)
from cutline.inputs.definition import Definition
from cutline.inputs.ignored import Ignored
from cutline.inputs.judging import as_ignored
from sim_core.live.schedule import DAY, HOLE_SECONDS
from sim_core.rules.totals import total_fault
from sim_core.tournament import HOLES

_LIVE_HOLES = 2  # more than this at once, on one card, is a catch-up
_LIVE_SECONDS = 3 * DAY  # since its tee time; no suspension lasts longer


class Changes:
    """`watching` says that the feed was read moments ago, so that what is new has just happened."""

    def __init__(self, state: State, after: Definition, now: float, watching: bool) -> None:
        self.claims: list[Claim] = []
        self.ignored: list[Ignored] = []
        self._state, self._after, self._now, self._watching = state, after, now, watching
        self._register = state.register
        self._by_feed = FEED_REVISION, now  # the revision and time of a claim
        self._tees = {tee.card: tee for tee in after.tee_times}
        self._pars = {each.id: [hole.par for hole in each.holes] for each in after.courses}
        self._host = self._pars[after.courses[0].id]
        self._usual_starts = _usual_starts(after, now)

    def add_scores(self, field: PlacedField) -> None:
        """A hole that the body leaves out is never retracted."""
        for id_, player in field.entrants.items():
            for number, card in player.cards.items():
                if card.thru and number <= self._after.rounds:
                    self._holes(id_, number, card)
                    if card.thru > len(card.strokes) and self._after.scoring == "stroke":
                        self._total(id_, number, card)
            for hole, strokes in enumerate(player.playoff, 1):
                self._say(PlayoffClaim(id_, hole, strokes, *self._by_feed))

    def add_statuses(self, field: PlacedField, leads: bool, unread: Collection[str]) -> None:
        for id_, player in field.entrants.items():
            status, said = self._register.get(PlayerStatusClaim, id_), self._exit(player)
            standing = status.value if status else None
            plays_on = standing and player.rounds_done >= (standing[1] or HOLES)
            if (
                leads
                or (not standing and not self._was_cut(id_, player))
                or (plays_on and not said)
            ):
                self._say(PlayerStatusClaim(id_, said, *self._by_feed))
        if leads and field.same_ids:
            vanished = [id_ for id_ in self._replaced(field) if id_ not in unread]
            if len(vanished) <= max(1, FEW_VANISH * len(field.entrants)):
                for id_ in vanished:
                    self._say(PlayerStatusClaim(id_, ("dns", 1), *self._by_feed))

    def add_result(
        self, event: FeedEvent, field: PlacedField, shown: ShownCut | None, leads: bool
    ) -> None:
        ids = {player.id: id_ for id_, player in field.entrants.items()}
        cut, made_it = self._after.cut, None
        if shown and cut and cut.after_round == shown.after_round:
            # Whoever could not be matched must not be cut for it.
            unmatched = {each.id for each in field.players} - field.entrants.keys()
            known = field.same_ids or not unmatched
            through = {ids[id_] for id_ in shown.made_it if id_ in ids}
            through |= event.unread.keys() & through_the_cut(self._state)
            made_it = tuple(sorted(through)) if known else None
        if leads or not _stands(self._register.get(OfficialCutClaim)):
            self._say(OfficialCutClaim(made_it or None, *self._by_feed))
        self.add_event_status(event)
        winner = self._register.get(WinnerClaim)
        if event.winner_id in ids and (leads or not _stands(winner)):
            # A named winner beats any score, so it would outrank an operator's correction.
            needed = not event.won_outright and event.last_full_round <= self._after.rounds
            if needed or (winner and not (_stands(winner) and _is_operators(winner))):
                named = ids[event.winner_id] if needed else None
                self._say_of_the_end(event, WinnerClaim(named, *self._by_feed))

    def add_event_status(self, event: FeedEvent) -> None:
        status = event.phase if event.phase in ("suspended", "cancelled", "final") else None
        self._say_of_the_end(event, EventStatusClaim(status, *self._by_feed))

    def _say_of_the_end(self, event: FeedEvent, claim: EventStatusClaim | WinnerClaim) -> None:
        """An operator who stopped or resumed play said nothing of its end, which was to come.

        So the first news of the end takes the fact over, and the feed can correct it afterwards.
        """
        standing, marks = self._register.rival(claim), [f.latest for f in self._state.fed.values()]
        told = any(mark.ended or (mark.cancelled and event.phase == "cancelled") for mark in marks)
        ends = event.phase in ("cancelled", "final") and not told
        if ends and standing and standing.value in (None, "suspended"):
            self.claims.append(claim)
        else:
            self._say(claim)

    def keep_points(self) -> None:
        """Stableford's strokes were worked out from points, so they move when a par does."""
        before = self._state.definition.courses
        if self._after.scoring != "stableford" or not before or before == self._after.courses:
            return
        restated = {key_of(claim) for claim in self.claims}
        for claim in self._register.standing():
            if not isinstance(claim, ScoreClaim) or not isinstance(claim.value, int):
                continue
            if claim.revision == FEED_REVISION and key_of(claim) not in restated:
                hole = claim.hole - 1
                strokes = claim.value - before[0].holes[hole].par + self._host[hole]
                self._say(claim._replace(value=max(strokes, 1)))

    def _holes(self, id_: str, number: int, card: Card) -> None:
        strokes: dict[int, Strokes] = {**card.strokes}
        if self._after.scoring == "stableford":
            pars = self._pars_of(id_, number)
            strokes = {hole: _on_par(each, pars[hole - 1]) for hole, each in card.strokes.items()}
        new, latest = strokes, 0.0
        if register := self._register:
            new = {}
            for hole, value in strokes.items():
                if (standing := register.get(ScoreClaim, id_, number, hole)) is None:
                    new[hole] = value
                elif standing.value != value:
                    self._say(ScoreClaim(id_, number, hole, value, FEED_REVISION, standing.at))
                elif not new:
                    latest = standing.at
        if not new:
            return
        tee, now = self._tees.get((id_, number)), self._now
        start = tee.time.timestamp() if tee and tee.time else self._usual_starts[number]
        first = (tee and tee.start_hole) or next(iter(strokes))
        if self._watching and len(new) <= _LIVE_HOLES and now - start < _LIVE_SECONDS:
            start = now - ((next(reversed(new)) - first) % HOLES + 1) * HOLE_SECONDS
        for hole, value in new.items():
            at = start + ((hole - first) % HOLES + 1) * HOLE_SECONDS
            at = now if at > now else latest if at < latest else at  # min and max cost 4 ms a body
            self.claims.append(ScoreClaim(id_, number, hole, value, FEED_REVISION, at))

    def _total(self, id_: str, number: int, card: Card) -> None:
        """Only where it says more than the holes do. The operator's holes replace its own."""
        register, tee = self._register, self._tees.get((id_, number))
        first = (tee and tee.start_hole) or 1
        covered = {(first - 1 + nth) % HOLES + 1 for nth in range(card.thru)}
        logged = {h: said for h in covered if (said := register.get(ScoreClaim, id_, number, h))}
        if covered <= logged.keys() | card.strokes.keys():
            return
        known = card.strokes | {
            hole: claim.value
            for hole, claim in logged.items()
            if isinstance(claim.value, int) and (_is_operators(claim) or hole not in card.strokes)
        }
        overruled = sum(known[hole] - each for hole, each in card.strokes.items())
        pars, to_par = self._pars_of(id_, number), card.score + overruled
        by_par = sum(pars[hole - 1] for hole in covered) + to_par
        strokes = card.total + overruled if card.total else by_par
        whole = RoundTotalClaim(id_, number, strokes, *self._by_feed)
        running = RunningTotalClaim(id_, number, (card.thru, to_par), *self._by_feed)
        standing, claim = register.rival(running), whole if card.total else running
        fault = total_fault(strokes, known.values(), card.thru)
        if _is_operators(standing) and not card.strokes:
            fault = "It may count a hole that the operator has corrected"
        if fault:
            self.ignored.append(as_ignored(NAMES[type(claim)], claim, fault, register.rival(claim)))
        elif card.total and strokes == by_par:
            self._say(whole)
        elif not (standing and standing.value) or card.thru >= standing.value[0]:
            self._say(running)
            if card.total:  # on a course of another par, so only its score to par is of use
                self._say(whole._replace(value=None))

    def _exit(self, player: Entrant) -> Departure | None:
        """A withdrawal from a round that does not count is none."""
        if not player.left:
            return None
        if player.rounds_done < self._after.rounds:
            return player.left, player.rounds_done + 1
        in_wiped_round = player.left == "wd" and max(player.cards) > self._after.rounds
        return None if in_wiped_round else (player.left, None)

    def _was_cut(self, id_: str, player: Entrant) -> bool:
        """He finished the cut's round, and is not among those shown to have made it."""
        cut, official = self._after.cut, self._register.get(OfficialCutClaim)
        if not (cut and official and official.value):
            return False
        return player.rounds_done == cut.after_round and id_ not in official.value

    def _replaced(self, field: PlacedField) -> Iterator[str]:
        """Those who have left the body without hitting a shot, as when an alternate gets in."""
        if missing := {each.id for each in field.players} - field.entrants.keys():
            spoken_of = {
                claim.player_id
                for claim in self._register.standing()
                if isinstance(claim, PlayerClaim) and not isinstance(claim, OddsClaim)
            }
            yield from sorted(missing - spoken_of - self._state.stated.players)

    def _pars_of(self, id_: str, number: int) -> list[int]:
        tee = self._tees.get((id_, number))
        return self._pars[tee.course] if tee and tee.course else self._host

    def _say(self, claim: Claim) -> None:
        standing = self._register.rival(claim)
        if claim.value == (standing and standing.value):
            return
        if _is_operators(standing):
            reason = "The operator's value stands"
            self.ignored.append(as_ignored(NAMES[type(claim)], claim, reason, standing))
        else:
            self.claims.append(claim)


def _stands(claim: Claim | None) -> bool:
    return claim is not None and claim.value is not None


def _is_operators(claim: Claim | None) -> bool:
    return claim is not None and claim.revision > FEED_REVISION


def _on_par(strokes: int, par: int) -> Strokes:
    """Points do not tell a double bogey from worse."""
    return PICKED_UP if strokes - ASSUMED_PAR >= 2 else max(1, strokes - ASSUMED_PAR + par)


def _usual_starts(definition: Definition, now: float) -> dict[int, float]:
    """For a card with no tee time: the middle of its round's, else a day from the next round's."""
    times: dict[int, list[float]] = {}
    for tee in definition.tee_times:
        if tee.time:
            times.setdefault(tee.round, []).append(tee.time.timestamp())
    day = definition.start_date
    first = datetime.combine(day, time(15), UTC).timestamp() if day else now
    middles = {number: median(each) for number, each in times.items()} or {1: first}
    nearest = {n: min(middles, key=lambda m: abs(m - n)) for n in range(1, definition.rounds + 1)}
    return {number: middles[near] + (number - near) * DAY for number, near in nearest.items()}
