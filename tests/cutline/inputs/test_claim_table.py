import copy
import tracemalloc
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from cutline import limits
from cutline.inputs.claim_table import ClaimTable
from cutline.inputs.claims import FEED_REVISION, PICKED_UP, OddsClaim, ScoreClaim, key_of

_PLAYER = st.sampled_from(["p1", "p2"])
_ENDING = st.sampled_from([FEED_REVISION, 0, limits.REVISION]), st.floats(-4e9, 8e9), st.booleans()
_STROKES = st.sampled_from([None, PICKED_UP, -3, 0, 1, 4, 2**63])
_CLAIMS = st.tuples(
    _PLAYER, st.integers(1, 2), st.sampled_from([0, 1, 2, 18, 19]), _STROKES, *_ENDING
).map(ScoreClaim._make) | st.tuples(_PLAYER, st.floats(1, 99), *_ENDING).map(OddsClaim._make)


def _fact(claim):
    return type(claim), key_of(claim)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(_CLAIMS, max_size=30))
def test_it_holds_what_a_dict_would_and_a_copy_stays_as_it_was(claims):
    table, plain, copies = ClaimTable(), {}, []
    for claim in claims:
        assert repr(table.get(_fact(claim))) == repr(plain.get(_fact(claim)))
        copies.append((copy.copy(table), dict(plain)))
        table[_fact(claim)] = plain[_fact(claim)] = claim
    for packed, expected in [*copies, (table, plain)]:
        assert (dict(packed), len(packed)) == (expected, len(expected))
        assert sorted(map(repr, packed.values())) == sorted(map(repr, expected.values()))


def test_a_score_takes_under_fifty_bytes():
    tracemalloc.start()
    table = ClaimTable()
    for player, number, hole in product(range(100), (1, 2), range(1, 19)):
        claim = ScoreClaim(f"p{player}", number, hole, 4, 0, 1.7e9 + hole)
        table[_fact(claim)] = claim
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert used < 50 * len(table)
