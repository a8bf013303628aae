"""What the cards say of two ids: that they have the same card, or cannot be one player."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property

import polars as pl

from cutline.history.sources import MANY_NAMES
from cutline.matching.likeness import family_name
from cutline.matching.name import parsed
from cutline.matching.spelling import same_name, unrelated
from cutline.names import SERVED
from sim_core.history import History

_DAYS_APART = 3  # sources may disagree on a start by this much
_RELATED_ROUNDS, _UNRELATED_ROUNDS = 2, 4  # that must agree, where the names do not
# No PGA Tour player's median round before 2022 is ten strokes from his median since.
_STROKES_APART, _ROUNDS_FOR_MEDIAN = 12, 4
_PAIRS_AT_ONCE = 200  # of events, whose fields are joined
_PASSES = 8  # over the cards, each for its share of the events, to spare memory

_PAIR = ["event_id", "event_id_b"]
_Pairs = list[tuple[str, str, int]]  # two ids, and the rounds of their identical cards


class Evidence:
    def __init__(
        self, history: History, names: Mapping[str, str], sources: Mapping[str, str]
    ) -> None:
        """`names` and `sources` are by id."""
        self._names, self._cards = names, history.cards
        self._played = _played(history.cards)
        together = _together(history, self._played, sources)
        named = self._named(together)
        pairs = [together.clear(), *together.sort(_PAIR).iter_slices(_PAIRS_AT_ONCE)]
        copies = pl.concat(_copies(some, named) for some in pairs)
        self._same_cards: dict[str, Counter[str]] = defaultdict(Counter)
        for one, other, _ in self._identical(copies, named):
            self._same_cards[one][other] += 1
            self._same_cards[other][one] += 1
        self._clashes: dict[str, set[str]] = defaultdict(set)
        for one, other in (
            together.filter("overlap").join(copies, on=_PAIR, how="anti")[_PAIR].rows()
        ):
            self._clashes[one].add(other)
            self._clashes[other].add(one)

    def same_cards(self, id_: str) -> Mapping[str, int]:
        """How often each other id has his card in another copy of an event."""
        return self._same_cards.get(id_, {})

    def met(self, one: str, other: str) -> bool:
        """Whether they played in one event."""
        return not self._events(one).isdisjoint(self._events(other))

    def two_people(self, one: str, other: str) -> bool:
        """Whether they played in one event, or in two at once, or score nothing alike."""
        usual = self._usual_rounds
        if one in usual and other in usual and abs(usual[one] - usual[other]) > _STROKES_APART:
            return True
        theirs = self._events(other)
        return any(
            each in theirs or not theirs.isdisjoint(self._clashes.get(each, ()))
            for each in self._events(one)
        )

    def _events(self, id_: str) -> set[str]:
        rows, events = self._careers
        return set(events[rows[id_]].to_list()) if id_ in rows else set()

    @cached_property
    def _usual_rounds(self) -> dict[str, float]:
        total = pl.col("total")
        usual = self._cards.group_by("player_id").agg(total.median(), rounds=total.count())
        return dict(usual.filter(pl.col("rounds") >= _ROUNDS_FOR_MEDIAN).drop("rounds").rows())

    @cached_property
    def _careers(self) -> tuple[dict[str, int], pl.Series]:
        ids, events = self._played.group_by("player_id").agg("event_id").get_columns()
        return {id_: row for row, id_ in enumerate(ids)}, events

    def _named(self, together: pl.DataFrame) -> pl.DataFrame:
        ids = pl.concat(together.select(_PAIR).get_columns()).unique().implode()
        played = self._played.filter(pl.col("event_id").is_in(ids))
        names = {id_: self._names.get(id_) for id_ in played["player_id"].unique()}
        spellings = pl.DataFrame(
            [
                (id_, parsed(n).letters if n else id_, family_name(n) if n else id_)
                for id_, n in names.items()
            ],
            dict.fromkeys(["player_id", "letters", "family"], pl.String),
            orient="row",
        ).with_columns(pl.col("letters", "family").hash())
        return played.join(spellings, on="player_id")

    def _identical(self, copies: pl.DataFrame, named: pl.DataFrame) -> _Pairs:
        """In each pair of copies, those whose names agree, then those whom nobody else can be."""
        rows = _joined(copies, named, "card")
        a, b = [*_PAIR, "player_id"], [*_PAIR, "player_id_b"]
        same = (pl.col("letters") == pl.col("letters_b")) | (
            pl.col("player_id") == pl.col("player_id_b")
        )
        found = rows.filter(same).filter(pl.len().over(a) == 1, pl.len().over(b) == 1)
        # One whose name is in both copies is nobody else, even if his cards differ.
        in_both = pl.concat(
            [_joined(copies, named, "letters").select(*a, b[-1]), found.select(*a, b[-1])]
        )
        rest = rows.join(in_both, on=a, how="anti").join(in_both, on=b, how="anti")
        columns = "player_id", "player_id_b", "rounds"
        pairs = found.filter(pl.col("player_id") != pl.col("player_id_b")).select(columns).rows()
        for group in rest.partition_by(_PAIR):
            left: _Pairs = group.select(columns).rows()
            for agree in self._agree, self._may_agree:
                sure = _only_partners([pair for pair in left if agree(*pair)])
                ids = {id_ for pair in sure for id_ in pair[:2]}
                left = [pair for pair in left if ids.isdisjoint(pair[:2])]
                pairs += sure
        return pairs

    def _agree(self, one: str, other: str, _rounds: int) -> bool:
        return same_name(self._names.get(one, one), self._names.get(other, other))

    def _may_agree(self, one: str, other: str, rounds: int) -> bool:
        """As Tom Kim and Joohyung Kim do."""
        strangers = unrelated(self._names.get(one, one), self._names.get(other, other))
        return rounds >= (_UNRELATED_ROUNDS if strangers else _RELATED_ROUNDS)


def _played(cards: pl.DataFrame) -> pl.DataFrame:
    """A row for each player of each event, with a number for his card, and his last round."""
    # The sum tells cards apart as their hashes do, in any order of rows.
    card = (pl.col("round").cast(pl.UInt32) * 1000 + pl.col("total").cast(pl.UInt32)).hash()
    rounds = cards.lazy().select("event_id", "player_id", "round", "total")
    group = cards["event_id"].hash() % _PASSES
    return pl.concat(
        rounds.filter(group == each)
        .drop_nulls()
        .group_by("event_id", "player_id")
        .agg(card=(card // 16).sum(), rounds=pl.col("round").max())
        .collect()
        for each in range(_PASSES)
    )


def _together(history: History, played: pl.DataFrame, sources: Mapping[str, str]) -> pl.DataFrame:
    """Each pair of events of different sources that start within a few days of each other."""
    source = pl.col("player_id").replace_strict(sources, default=None, return_dtype=pl.String)
    events = (
        played.group_by("event_id")
        .agg(pl.col("player_id").min(), size=pl.len(), days=pl.col("rounds").max())
        .join(
            history.events.select("event_id", day=pl.col("start_date").cast(pl.Int32)),
            on="event_id",
        )
        .select(
            "event_id",
            "size",
            "day",
            last_day=pl.col("day") + pl.col("days") - 1,
            source=pl.when(pl.col("event_id").str.starts_with(SERVED))
            .then("event_id")
            .otherwise(source),
        )
    )
    day = pl.col("day")
    return (
        events.with_columns(
            near=pl.int_ranges(day - _DAYS_APART, day + _DAYS_APART + 1, dtype=pl.Int32)
        )
        .explode("near")
        .join(events.with_columns(near=day), on="near", suffix="_b")
        .filter(pl.col("source") < pl.col("source_b"))
        .select(
            *_PAIR,
            smaller=pl.min_horizontal("size", "size_b"),
            overlap=(day <= pl.col("last_day_b")) & (pl.col("day_b") <= pl.col("last_day")),
        )
    )


def _joined(pairs: pl.DataFrame, named: pl.DataFrame, on: str) -> pl.DataFrame:
    """A row for each two players, one of each event, who have the same value of a column."""
    ones, others = (named.filter(pl.col("event_id").is_in(pairs[c].implode())) for c in _PAIR)
    others = others.rename({"event_id": "event_id_b"})
    return pairs.join(ones, on="event_id").join(others, on=["event_id_b", on], suffix="_b")


def _copies(together: pl.DataFrame, named: pl.DataFrame) -> pl.DataFrame:
    """The pairs that share most of their players. One source may give points for strokes."""
    same_card = pl.col("card") == pl.col("card_b")
    shared = pl.col("player_id").n_unique()
    return (
        _joined(together, named, "family")
        .filter((pl.col("letters") == pl.col("letters_b")) | (same_card & (pl.col("rounds") > 1)))
        .group_by(*_PAIR, "smaller")
        .agg(shared=shared, same_cards=same_card.sum())
        .filter(
            2 * pl.col("shared") > pl.col("smaller"),
            (pl.col("shared") >= MANY_NAMES) | (pl.col("same_cards") > 1),
        )
        .select(_PAIR)
    )


def _only_partners(pairs: _Pairs) -> _Pairs:
    uses = Counter(id_ for pair in pairs for id_ in pair[:2])
    return [pair for pair in pairs if uses[pair[0]] == uses[pair[1]] == 1]
