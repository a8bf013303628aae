"""Which of several reports of the same thing stands. Every kind of fact follows this one rule."""

import copy
from collections import ChainMap
from collections.abc import Hashable, Iterator, MutableMapping
from dataclasses import dataclass, field
from typing import Literal, Self, TypeVar

from cutline.inputs.claim_table import ClaimTable, Fact
from cutline.inputs.claims import Claim, ShotClaim, key_of

Kind = TypeVar("Kind", bound=Claim)
Verdict = Literal["new", "same", "lower_revision", "retry", "earlier"]


@dataclass
class Register:
    """The latest claim about each fact, retractions included."""

    _claims: MutableMapping[Fact, Claim] = field(default_factory=ClaimTable)
    # What was replaced at its own revision: each statement, and each with its time.
    _replaced: MutableMapping[object, None] = field(default_factory=dict, compare=False)

    def __len__(self) -> int:
        return len(self._claims)

    def get(self, kind: type[Kind], *key: Hashable) -> Kind | None:
        return self._claims.get((kind, key))  # type: ignore[arg-type, return-value]

    def rival(self, claim: Kind) -> Kind | None:
        """The latest claim about the same fact."""
        return self.get(type(claim), *key_of(claim))

    def has_any(self, kind: type[Claim]) -> bool:
        return any(type(claim) is kind for claim in self._claims.values())

    def standing(self) -> Iterator[Claim]:
        """Retractions aside."""
        return (claim for claim in self._claims.values() if claim.value is not None)

    def judge(self, claim: Claim, new_message: bool = False) -> Verdict:
        """The highest revision wins. At equal revision the later report does, unless it is a retry.

        A `new_message` has an id of its own, and so is no exact repeat of an earlier one.
        """
        rival = self.rival(claim)
        if rival is None or claim.revision > rival.revision:
            return "new"
        if claim.value == rival.value:
            return "same"
        if claim.revision < rival.revision:
            return "lower_revision"
        # Only the sender's own time tells a value that was sent again from one that has come back.
        if claim.timed and (statement := _statement(claim)) in self._replaced:
            repeated = not new_message and (statement, claim.at) in self._replaced
            if repeated or (rival.timed and claim.at < rival.at):
                return "retry"
        # A free drop repeats its stroke's number, and only their times put the two in order.
        if type(claim) is ShotClaim and claim.timed and rival.timed and claim.at < rival.at:
            return "earlier"
        return "new"

    def record(self, claim: Claim) -> Claim | None:
        """Make a claim that was judged new the standing one. Returns the one that it replaces."""
        fact = type(claim), key_of(claim)
        rival, self._claims[fact] = self._claims.get(fact), claim
        if rival and rival.revision == claim.revision:
            statement = _statement(rival)
            self._replaced[statement] = self._replaced[statement, rival.at] = None
        return rival

    def draft(self) -> Self:
        """One to try claims on. It is made at once, and holds while this one is unchanged."""
        if not self._claims:  # plain dicts are several times faster
            return type(self)({})
        return type(self)(ChainMap({}, self._claims), ChainMap({}, self._replaced))

    def copy(self) -> Self:
        return type(self)(copy.copy(self._claims), dict(self._replaced))


def _statement(claim: Claim) -> object:
    return type(claim), key_of(claim), claim.value, claim.revision
