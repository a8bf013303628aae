"""What a tournament's log folds into."""

import copy
from collections.abc import Callable
from typing import Self

from app.tournaments.authorship import Fed, Held, Stated
from app.tournaments.entry import Entry
from app.tournaments.news import is_news
from cutline.errors import NotFoundError
from cutline.inputs.adjustments import Adjustments
from cutline.inputs.claims import CardClaim, EventStatusClaim
from cutline.inputs.corrections import Corrected, corrects
from cutline.inputs.definition import Definition
from cutline.inputs.priors import Priors
from cutline.inputs.register import Register
from cutline.inputs.to_core import FactsBuilder, Inputs, build_tournament
from cutline.inputs.trading import Suspension
from sim_core.tournament import Tournament

_STEP_CLAIMS = 500


def not_found(tournament_id: str) -> NotFoundError:
    return NotFoundError(f"There is no tournament '{tournament_id}'; a PUT creates one")


class State:
    """Changed by `apply` alone, so equal logs give equal states."""

    def __init__(self, tournament_id: str, generation: int = 0) -> None:
        self.id, self.generation = tournament_id, generation
        self.seq = 0  # until the tournament is created
        self.created_at = self.written_at = 0.0
        self.news_at: float | None = None
        self.before_play = 0  # the latest write after which no score stood
        self.definition = Definition()
        self.priors: Priors | None = None
        self.register = Register()
        self.webhook_ids: set[str] = set()
        self.stated = Stated()
        self.fed: dict[tuple[str, str], Fed] = {}  # by provider and source; replaced, never changed
        self.held: Held | None = None
        self.suspension: Suspension | None = None
        self.adjustments = Adjustments()
        self.corrected = Corrected()
        self._scores = 0  # that stand, totals included
        self._builder: FactsBuilder | None = None

    @property
    def begun(self) -> bool:
        return self._scores > 0

    @property
    def final(self) -> bool:
        status = self.register.get(EventStatusClaim)
        return status is not None and status.value == "final"

    @property
    def is_built(self) -> bool:
        """If so, `inputs` is quick."""
        return self._builder is not None

    @property
    def cancelled(self) -> bool:
        status = self.register.get(EventStatusClaim)
        return status is not None and status.value == "cancelled"

    @property
    def over(self) -> bool:
        return self.final or self.cancelled

    @property
    def builder(self) -> FactsBuilder:
        return self._builder or self.build()

    def build(self, between_steps: Callable[[], None] | None = None) -> FactsBuilder:
        """Enter every standing claim afresh. With shots that takes long enough to need pauses."""
        if self.priors is None:
            raise not_found(self.id)
        builder = FactsBuilder(build_tournament(self.definition, self.priors))
        for count, claim in enumerate(self.register.standing(), 1):
            builder.enter(claim)
            if between_steps and count % _STEP_CLAIMS == 0:
                builder.take_shots()
                between_steps()
        self._builder = builder
        return builder

    @property
    def tournament(self) -> Tournament:
        return self.builder.tournament

    def apply(self, entry: Entry) -> None:
        if entry.limited or entry.approves:
            self.held = None if entry.approves else self.held or self._held_before(entry)
        if entry.amendment or entry.stated:
            amendment = Definition.model_validate(entry.amendment or {})
            if not entry.feed:
                fields = set(entry.stated) or amendment.model_fields_set
                self.stated = self.stated.after(fields, self.definition, amendment)
            before, self.definition = self.definition, self.definition.amended(amendment)
            self.adjustments = self.adjustments.amended(before, self.definition)
        if mark := entry.feed:
            kind = mark.provider, mark.source
            self.fed = self.fed | {kind: Fed.after(mark, self.fed.get(kind))}
        if entry.amendment or entry.priors:
            self.priors = entry.priors or self.priors
            self._builder = None
        wrong = []
        for claim in entry.claims:
            replaced = self.register.record(claim)
            if replaced and corrects(claim, replaced):
                wrong.append(replaced)
            if isinstance(claim, CardClaim):
                self._scores += bool(claim.value) - bool(replaced and replaced.value)
            if is_news(claim, replaced):
                self.news_at = entry.received_at
            if self._builder:
                self._builder.enter(claim)
        if entry.webhook_id:
            self.webhook_ids.add(entry.webhook_id)
        self.seq += 1
        self.written_at = entry.received_at
        if wrong:
            self.corrected = self.corrected.after(self.seq, wrong)
        if markets := entry.markets:
            suspension = Suspension(self.seq, entry.received_at, markets.reason)
            self.suspension = suspension if markets.suspended else None
        if entry.adjustment:
            self.adjustments = self.adjustments.after(entry.adjustment, self.seq, entry.received_at)
        if self.seq == 1:
            self.created_at = entry.received_at
        if not self.begun:
            self.before_play = self.seq

    def _held_before(self, entry: Entry) -> Held:
        stated = self.definition if self.seq else Definition.model_validate(entry.amendment)
        return Held(
            seq=self.seq,
            written_at=self.written_at,
            before_play=self.before_play,
            final=self.final,
            simulated=stated.simulated,
            tour=stated.tour,
            start_date=stated.start_date.isoformat() if stated.start_date else None,
        )

    def inputs(self) -> Inputs:
        facts = self.builder.facts()
        assert self.priors is not None  # or there would be no builder
        return Inputs(
            self.id,
            self.seq,
            self.written_at,
            self.definition,
            self.priors,
            self.tournament,
            self.adjustments.applied_to(facts) if self.adjustments.standing else facts,
            self.generation,
            self.created_at,
            self.news_at,
            self.builder.unscored(),
            assumed_pars=self._feed_made_the_course()
            and (self.definition.scoring == "stableford" or not facts.strokes.any()),
            suspension=self.suspension,
            adjustments=self.adjustments,
            corrected=self.corrected,
        )

    def _feed_made_the_course(self) -> bool:
        """A feed that knows the course names it."""
        named = any(course.name for course in self.definition.courses)
        return bool(self.fed) and not named and "courses" not in self.stated.fields

    def copy(self) -> Self:
        """One that later entries of this one do not touch."""
        other = copy.copy(self)
        other.register, other.webhook_ids = self.register.copy(), set(self.webhook_ids)
        other._builder = None
        return other
