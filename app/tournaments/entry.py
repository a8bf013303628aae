"""One write, as the log stores it. Every later release must be able to read this JSON."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal, Self

import orjson
from pydantic import TypeAdapter

from cutline.inputs.claims import Claim
from sim_core.model import Model
from sim_core.tournament import CourseRecord, Skill


@dataclass(frozen=True)
class PlayerPrior:
    skill: Skill
    source: Literal["given", "rating", "newcomer"]
    parts: dict[str, float] = field(default_factory=dict)  # of `skill.mean`, if it has several


@dataclass(frozen=True)
class Priors:
    """What was looked up for a tournament, kept whole so that its prices never drift."""

    model: Model
    players: dict[str, PlayerPrior] = field(default_factory=dict)
    courses: dict[str, CourseRecord] = field(default_factory=dict)  # those that have a record
    known_as: dict[str, str] = field(default_factory=dict)  # the history's names for its courses
    as_of: date | None = None  # the day of the ratings


@dataclass(frozen=True)
class FeedMark:
    """The provider's body that an entry came from."""

    provider: str
    source: str  # which of its kinds of body
    official: bool  # that kind states who is out
    event_id: str | None
    digest: str
    holes: int  # played by the whole field
    ended: bool
    cut_basis: str


_PRIORS, _FEED_MARK = TypeAdapter(Priors), TypeAdapter(FeedMark)


@dataclass(frozen=True)
class Entry:
    """Only what the write changed. Its claims have all been judged new."""

    received_at: float  # Unix seconds
    amendment: dict[str, Any] | None = None  # fields of a `Definition`, as JSON
    priors: Priors | None = None
    claims: tuple[Claim, ...] = ()
    webhook_id: str | None = None
    feed: FeedMark | None = None
    stated: tuple[str, ...] = ()  # the fields of a PUT, where they are not those of `amendment`

    def to_json(self) -> str:
        parts = {
            "amendment": self.amendment,
            "priors": self.priors and orjson.Fragment(_PRIORS.dump_json(self.priors)),
            "claims": [tuple(claim) for claim in self.claims],
            "webhook_id": self.webhook_id,
            "feed": self.feed,
            "stated": self.stated,
        }
        present = {name: part for name, part in parts.items() if part}
        return orjson.dumps({"received_at": self.received_at, **present}).decode()

    @classmethod
    def from_json(cls, text: str) -> Self:
        parts = orjson.loads(text)
        if "priors" in parts:
            parts["priors"] = _PRIORS.validate_python(parts["priors"])
        if "feed" in parts:
            parts["feed"] = _FEED_MARK.validate_python(parts["feed"])
        parts["stated"] = tuple(parts.get("stated", ()))
        parts["claims"] = tuple(
            Claim(kind, tuple(key), tuple(value) if isinstance(value, list) else value, *rest)
            for kind, key, value, *rest in parts.get("claims", ())
        )
        return cls(**parts)
