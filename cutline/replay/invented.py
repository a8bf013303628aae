"""Names for the demo's players: easy to tell apart, and plainly nobody's."""

import random
from itertools import cycle, product

_FIRST = """Abel Anders Arlo Basil Bruno Caleb Cyrus Dario Eamon Emil Felix Gus Hugo Idris Ivo Jonas
    Jun Kenji Kofi Lars Leon Mateo Milo Nico Omar Otto Pablo Quinn Rafa Ravi Remy Silas Sven Teo
    Tomas Ugo Wes Yuto Zane"""
_STEMS = "Bogey Brassie Bunker Divot Dogleg Dormie Fescue Gimme Gorse Mashie Niblick Putter Stymie"
_ENDINGS = "by dale field ford ham ley more son ton well wick worth"


def invented_names(seed: int) -> list[str]:
    """156 of them, no two with one surname."""
    surnames = ["".join(parts) for parts in product(_STEMS.split(), _ENDINGS.split())]
    rng, first = random.Random(seed), _FIRST.split()
    rng.shuffle(surnames)
    rng.shuffle(first)
    return [f"{given} {surname}" for given, surname in zip(cycle(first), surnames)]
