from cutline.inputs.claims import OddsClaim
from cutline.inputs.register import Register


def test_many_values_for_one_key_are_not_each_compared_with_all_before():
    comparisons = []

    class Price(float):
        __hash__ = float.__hash__

        def __eq__(self, other):
            comparisons.append(other)
            return super().__eq__(other)

    draft = (register := Register()).draft()
    for n in range(2000):
        claim = OddsClaim("p1", Price(2 + n), 0, 0.0)
        assert draft.judge(claim) == "new"
        draft.record(claim)
    assert len(comparisons) < 3 * 2000
    assert (draft.get(OddsClaim, "p1").value, len(register)) == (2001, 0)
