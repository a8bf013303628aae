"""A pool as the server holds it. These never change, so readers and writers can share one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from pydantic import BaseModel, ConfigDict

from cutline.inputs.pool import PoolDefinition, PoolEntry
from cutline.names import searchable
from cutline.pools.drafts import entry_id
from cutline.replies.pool_pages import Source
from cutline.replies.pools import SavedPool


class StoredEntry(BaseModel):
    """It is stored and exported as this JSON, so every release must read it."""

    model_config = ConfigDict(frozen=True)

    entry: PoolEntry
    place: int  # its order in the pool
    source: Source = "sheet"
    digest: str | None = None  # of its entrant's secret
    changed_at: float | None = None  # by the organiser, after the lock

    def but(self, **fields: object) -> "StoredEntry":
        """Unlike `model_copy`, it carries over nothing that was worked out."""
        held = {name: getattr(self, name) for name in StoredEntry.model_fields}
        return StoredEntry.model_validate(held | fields)

    @cached_property
    def name_key(self) -> str:
        return name_key(self.entry)

    @cached_property
    def searchable_name(self) -> str:
        return searchable(self.entry.name or self.entry.id)


def name_key(entry: PoolEntry) -> str:
    """The same for two entries that a reader of the standings could not tell apart."""
    return entry_id(entry.name or entry.id)


def has_same_picks(one: PoolEntry, other: PoolEntry) -> bool:
    """In any order, and with the same guess."""
    return (set(one.players), one.winning_score) == (set(other.players), other.winning_score)


@dataclass(frozen=True)
class StoredPool:
    tournament_id: str
    id: str
    made_at: float  # tells it from a deleted pool that had its id
    rules: PoolDefinition = field(default_factory=PoolDefinition)  # with no entries
    entries: Mapping[str, StoredEntry] = field(default_factory=dict)  # by id, in order of place
    revision: int = -1  # it rises with every write, and is -1 until the first
    version: str = ""  # it changes with the rules and entries
    changes: int = 0  # how many the organiser has made since the lock
    locked_at: float | None = None  # once it is set, it stays
    maker_digest: str | None = None  # of the key that made it, if that can do nothing else
    organiser_digest: str | None = None
    invitation_digest: str | None = None
    masked_invitation: str | None = None  # see `links`

    @property
    def key(self) -> tuple[str, str]:
        return self.tournament_id, self.id

    @property
    def locked(self) -> bool:
        return self.locked_at is not None

    @property
    def is_new(self) -> bool:
        return self.revision < 0

    def summary(self) -> SavedPool:
        name, entries = self.rules.name, len(self.entries)
        return {"id": self.id, "name": name, "entries": entries, "version": self.version}

    @cached_property
    def definition(self) -> PoolDefinition:
        entries = [each.entry for each in self.entries.values()]
        return self.rules.model_copy(update={"entries": entries})

    @cached_property
    def entrants(self) -> dict[str, str]:
        """Each entry's id, by the digest of its entrant's secret."""
        return {each.digest: id_ for id_, each in self.entries.items() if each.digest}
