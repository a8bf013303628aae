"""Who has said what of a tournament, so that an operator's value can outrank a feed's."""

from dataclasses import dataclass, replace
from typing import Self, TypedDict

from app.tournaments.entry import FeedMark
from cutline.inputs.definition import Definition

_DIGESTS_KEPT = 256  # a body from longer ago than this shows less progress


@dataclass(frozen=True)
class Stated:
    """The parts of the definition that came from a PUT."""

    fields: frozenset[str] = frozenset()
    players: frozenset[str] = frozenset()  # added, changed or removed
    tee_times: frozenset[tuple[str, int]] = frozenset()

    def after(self, fields: set[str], before: Definition, amendment: Definition) -> Self:
        listed = amendment.players or before.players
        return replace(
            self,
            fields=self.fields | fields,
            players=self.players | {player.id for player in {*before.players} ^ {*listed}},
            tee_times=self.tee_times | {tee.card for tee in amendment.tee_times},
        )


class Held(TypedDict):
    """A tournament as it counts outside itself while a limited key's writes await approval.

    That is as it was before the first of them. The catalogue stores this as JSON.
    """

    seq: int  # 0 if such a key created it
    written_at: float
    before_play: int
    final: bool
    simulated: bool
    tour: str | None
    start_date: str | None


@dataclass(frozen=True)
class Fed:
    """What the log holds of one kind of body."""

    latest: FeedMark
    digests: tuple[str, ...]

    @classmethod
    def after(cls, mark: FeedMark, before: Self | None) -> Self:
        return cls(mark, (*(before.digests if before else ()), mark.digest)[-_DIGESTS_KEPT:])
