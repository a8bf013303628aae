"""What a tournament's log folds into."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from app.tournaments.authorship import Fed, Stated
from app.tournaments.entry import Entry, Priors
from cutline.errors import NotFoundError
from cutline.inputs.claims import Claim, Register, record
from cutline.inputs.definition import Definition
from cutline.inputs.to_core import FactsBuilder, build_tournament
from sim_core.facts import Facts
from sim_core.tournament import Tournament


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


def not_found(tournament_id: str) -> NotFoundError:
    return NotFoundError(f"There is no tournament '{tournament_id}'; a PUT creates one")


class State:
    """Changed by `apply` alone, so equal logs give equal states."""

    def __init__(self, tournament_id: str) -> None:
        self.id = tournament_id
        self.seq = 0  # until the tournament is created
        self.written_at = 0.0
        self.definition = Definition()
        self.priors: Priors | None = None
        self.register: Register = {}
        self.webhook_ids: set[str] = set()
        self.stated = Stated()
        self.fed: dict[tuple[str, str], Fed] = {}  # by provider and source; replaced, never changed
        self._sheet: FactsBuilder | None = None

    @property
    def sheet(self) -> FactsBuilder:
        if self.priors is None:
            raise not_found(self.id)
        if self._sheet is None:
            self._sheet = FactsBuilder(build_tournament(self.definition, self.priors))
            for claim in self.standing_claims():
                self._sheet.enter(claim)
        return self._sheet

    def apply(self, entry: Entry) -> None:
        if entry.amendment or entry.stated:
            amendment = Definition.model_validate(entry.amendment or {})
            if not entry.feed:
                fields = set(entry.stated) or amendment.model_fields_set
                self.stated = self.stated.after(fields, self.definition, amendment)
            self.definition = self.definition.amended(amendment)
        if mark := entry.feed:
            kind = mark.provider, mark.source
            self.fed = self.fed | {kind: Fed.after(mark, self.fed.get(kind))}
        if entry.amendment or entry.priors:
            self.priors = entry.priors or self.priors
            self._sheet = None
        for claim in entry.claims:
            record(self.register, claim)
            if self._sheet:
                self._sheet.enter(claim)
        if entry.webhook_id:
            self.webhook_ids.add(entry.webhook_id)
        self.seq += 1
        self.written_at = entry.received_at

    def standing_claims(self) -> Iterator[Claim]:
        """Retractions aside."""
        return (each.claim for each in self.register.values() if each.claim.value is not None)

    def inputs(self) -> Inputs:
        sheet = self.sheet
        assert self.priors is not None  # or there would be no sheet
        return Inputs(
            self.id,
            self.seq,
            self.written_at,
            self.definition,
            self.priors,
            sheet.tournament,
            sheet.facts(),
        )

    def copy(self) -> Self:
        """A state to try hypothetical entries on."""
        twin = copy.copy(self)
        twin.register, twin.webhook_ids = dict(self.register), set(self.webhook_ids)
        twin._sheet = None
        return twin
