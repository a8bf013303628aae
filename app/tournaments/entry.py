"""One write, as the log stores it. Every later release must be able to read this JSON."""

from dataclasses import dataclass
from typing import Any, Self

import orjson
from pydantic import TypeAdapter

from cutline.inputs.adjustments import Change
from cutline.inputs.claims import EVENT_PARTS, FEED_REVISION, NAMES, Claim, key_of
from cutline.inputs.priors import Priors
from cutline.inputs.trading import MarketsChange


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
    cancelled: bool = False  # a notice has said so since this body


_PRIORS, _FEED_MARK, _CHANGE = TypeAdapter(Priors), TypeAdapter(FeedMark), TypeAdapter(Change)
_KINDS = {name: kind for kind, name in NAMES.items()}
_EVENT_KINDS = {part: kind for kind, part in EVENT_PARTS.items()}


@dataclass(slots=True)  # a frozen one is several times slower to make, and a restart makes them all
class Entry:
    """Only what the write changed. Its claims have all been judged new."""

    received_at: float  # Unix seconds
    amendment: dict[str, Any] | None = None  # fields of a `Definition`, as JSON
    priors: Priors | None = None
    claims: tuple[Claim, ...] = ()
    webhook_id: str | None = None
    feed: FeedMark | None = None
    stated: tuple[str, ...] = ()  # the fields of a PUT, where they are not those of `amendment`
    limited: bool = False  # made with a key that is limited to some tournaments
    approves: bool = False  # every such write before it
    markets: MarketsChange | None = None
    adjustment: Change | None = None

    def to_json(self) -> str:
        parts = {
            "amendment": self.amendment,
            "priors": self.priors and orjson.Fragment(_PRIORS.dump_json(self.priors)),
            "claims": [_stored(claim) for claim in self.claims],
            "webhook_id": self.webhook_id,
            "feed": self.feed,
            "stated": self.stated,
            "limited": self.limited,
            "approves": self.approves,
            "markets": self.markets and self.markets.model_dump(),
            "adjustment": self.adjustment and _CHANGE.dump_python(self.adjustment, mode="json"),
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
        if "markets" in parts:
            parts["markets"] = MarketsChange.model_validate(parts["markets"])
        if "adjustment" in parts:
            parts["adjustment"] = _CHANGE.validate_python(parts["adjustment"])
        if "stated" in parts:
            parts["stated"] = tuple(parts["stated"])
        received_at = parts["received_at"]
        parts["claims"] = tuple([_claim(received_at, stored) for stored in parts.get("claims", ())])
        return cls(**parts)


def _stored(claim: Claim) -> tuple[object, ...]:
    part = EVENT_PARTS.get(type(claim))
    key = (part,) if part else key_of(claim)
    return NAMES[type(claim)], key, claim.value, claim.revision, claim.at


def _claim(received_at: float, stored: list[Any]) -> Claim:
    name, key, value, revision, at = stored
    kind = _EVENT_KINDS[key.pop()] if name == "event" else _KINDS[name]
    timed = at != received_at and revision != FEED_REVISION
    key += tuple(value) if type(value) is list else value, revision, at, timed
    return kind._make(key)
