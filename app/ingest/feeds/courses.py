"""Who played which course, told from the pars that each card gives away. A few cards lie."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from app.ingest.feeds.event import ASSUMED_PAR, Card, Entrant
from cutline import limits
from cutline.inputs.definition import CourseSpec, HoleSpec
from sim_core.tournament import HOLES

_LEAST_SHARE = 0.1  # of the cards: pars that fewer show are errors, and not another course
_MOST_EXCESS = 4  # a course's par is within this of 72

Pars = Mapping[int, int]


def pars_of(course: CourseSpec) -> dict[int, int]:
    return {number: hole.par for number, hole in enumerate(course.holes, 1)}


def inferred_pars(players: Iterable[Entrant]) -> list[Pars]:
    """Each course's pars by majority, as far as its holes have been played. The host is first."""
    cards = [(n, card.pars) for player in players for n, card in player.cards.items() if card.pars]
    patterns = Counter(tuple(pars.items()) for _, pars in cards)
    layouts: list[dict[int, int]] = []
    support: Counter[int] = Counter()
    for pattern in sorted(patterns, key=lambda each: (-patterns[each] * len(each), each)):
        for index, layout in enumerate([*layouts, {}]):
            if all(layout.get(hole, par) == par for hole, par in pattern):
                if not layout and len(layouts) < 4 * limits.COURSES:
                    layouts.append(layout)
                layout.update(pattern)
                support[index] += patterns[pattern]
                break
    least = max(2, _LEAST_SHARE * len(cards))
    real = [each for index, each in enumerate(layouts) if support[index] >= least] or layouts[:1]
    votes = [Counter[tuple[int, int]]() for _ in real]
    for pattern, count in patterns.items():
        votes[_closest(real, dict(pattern))[0]].update(dict.fromkeys(pattern, count))
    found: list[Pars] = [dict(pair for pair, _ in reversed(each.most_common())) for each in votes]
    last = max((number for number, _ in cards), default=0)
    if last > len(found) > 1:  # the rotation is over, and everyone is on the host
        hosts = Counter(_closest(found, pars)[0] for number, pars in cards if number == last)
        found.insert(0, found.pop(hosts.most_common(1)[0][0]))
    return found or [{}]


def pars_from_totals(players: Iterable[Entrant]) -> Pars:
    """Where no card shows a hole: as few pars changed from the assumed as give the round's par.

    Otherwise a round's strokes and its score to par could not both be right.
    """
    cards = (card for player in players for card in player.cards.values())
    pars = Counter(card.total - card.score for card in cards if card.total)
    excess = max(sorted(pars), key=pars.__getitem__, default=0) - HOLES * ASSUMED_PAR
    if abs(excess) > _MOST_EXCESS:
        return {}
    return {HOLES - n: ASSUMED_PAR + (1 if excess > 0 else -1) for n in range(abs(excess))}


def courses_from(layouts: Sequence[Pars]) -> list[CourseSpec]:
    return [
        CourseSpec(
            id="host" if len(layouts) == 1 else f"course-{number}",
            holes=[HoleSpec(par=pars.get(hole, ASSUMED_PAR)) for hole in range(1, HOLES + 1)],
        )
        for number, pars in enumerate(layouts, 1)
    ]


def successors(before: Sequence[CourseSpec], after: Sequence[CourseSpec]) -> dict[str, str]:
    """By id, the course of `after` that each of `before` has become."""
    ids, layouts = [course.id for course in after], [pars_of(course) for course in after]
    return {
        old.id: old.id if old.name and old.id in ids else ids[_closest(layouts, pars_of(old))[0]]
        for old in before
    }


def rotation(
    layouts: Mapping[str, Pars], cards: Mapping[int, Card], standing: Mapping[int, str]
) -> dict[int, str]:
    """One player's course by round, where it can be told. He plays each once, then the host."""
    ids, placed = list(layouts), {}
    for number, card in cards.items():
        if card.pars:
            fits = [ids[index] for index in _closest(list(layouts.values()), card.pars)]
        elif card.total:
            fits = [id_ for id_ in ids if sum(layouts[id_].values()) == card.total - card.score]
        else:
            continue
        if standing.get(number) in fits:
            placed[number] = standing[number]
        elif len(fits) == 1:
            placed[number] = fits[0]
    placed = {n: id_ for n, id_ in standing.items() if n in cards and cards[n].thru} | placed
    unplayed = [id_ for id_ in ids if id_ not in placed.values()]
    unknown = [number for number in range(1, len(ids) + 1) if number not in placed]
    for number in unknown if placed else ():
        if standing.get(number) in unplayed:
            unplayed.remove(placed.setdefault(number, standing[number]))
        elif unplayed:
            placed[number] = unplayed.pop(0)
    return placed


def _closest(layouts: Sequence[Pars], pars: Pars) -> list[int]:
    if exact := [index for index, layout in enumerate(layouts) if pars.items() <= layout.items()]:
        return exact
    agreed = [len(pars.items() & layout.items()) for layout in layouts]
    return [index for index, count in enumerate(agreed) if count == max(agreed)]
