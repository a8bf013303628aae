import re
from datetime import datetime

import numpy as np
import polars as pl
import pytest

import cutline
from tests.serving import definition, score

NAN = float("nan")


@pytest.fixture(params=["polars", "pandas", "pandas with NA"])
def frame(request):
    if request.param == "polars":
        return lambda rows: pl.DataFrame(rows, infer_schema_length=None)
    pandas = pytest.importorskip("pandas")
    if request.param == "pandas":
        return pandas.DataFrame
    return lambda rows: pandas.DataFrame(rows).convert_dtypes()


def board(*bodies):
    return cutline.forecast(*bodies).to_frame().rows()


def test_every_list_may_be_a_frame(frame, friday):
    tournament, batch = friday
    framed = tournament | {name: frame(tournament[name]) for name in ("players", "tee_times")}
    framed["courses"] = [each | {"holes": frame(each["holes"])} for each in tournament["courses"]]
    scores = frame([each | {"at": datetime.fromisoformat(each["at"])} for each in batch["scores"]])
    assert board(framed, batch | {"scores": scores}) == board(tournament, batch)
    assert board(framed, scores) == board(tournament, {"scores": batch["scores"]})


@pytest.mark.parametrize("prefix", ["", "skill_", "skill."])
def test_skills_may_be_flat_and_a_blank_is_left_out(frame, prefix):
    a, b = {"id": "a", "name": "A"}, {"id": "b", "name": "B"}
    flat = [a | {f"{prefix}mean": 1.5, f"{prefix}sd": NAN}, b | {"starting_strokes": -2}]
    nested = [a | {"skill": {"mean": 1.5}}, b | {"starting_strokes": -2}]
    expected = board(definition() | {"players": nested})
    assert board(definition() | {"players": frame(flat)}) == expected
    assert board(definition() | {"players": frame(nested)}) == expected


def test_a_hole_picked_up_has_blank_strokes(frame):
    scores = [score(), score(hole=2, strokes=None, picked_up=True)]
    tournament = definition(scoring="stableford")
    assert board(tournament, frame(scores)) == board(tournament, {"scores": scores})


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([score(), score(strokes=None)], "scores[1].strokes: Blank"),
        ([score(strokes=NAN)], "scores[0].strokes: Blank"),
        ([score(strokes=4.5)], "scores[0].strokes: "),
        ([score(), score(hole=None)], "scores[1].hole: "),
        ([score(putts=None)], "scores.putts: No such field"),
    ],
)
def test_a_bad_frame_of_scores_is_refused(frame, rows, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        cutline.forecast(definition(), frame(rows))


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"mean": NAN, "sd": 3}, "players[0].skill.mean: "),
        ({"mean": 1, "skill_mean": 2}, "players.skill_mean: Another column"),
    ],
)
def test_a_bad_skill_is_refused(frame, cells, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        cutline.forecast(definition() | {"players": frame([{"id": "a", "name": "A"} | cells])})


def test_numpys_scalars_are_taken_as_pythons():
    given = score(np.str_("p0"), np.int64(1), np.uint8(1), np.float32(3), picked_up=np.False_)
    expected = board(definition(), {"scores": [score(strokes=3)]})
    assert board(definition(sims=np.int32(500)), {"scores": [given]}) == expected
    with pytest.raises(ValueError, match="strokes: Input should be a number"):
        cutline.forecast(definition(), {"scores": [score(strokes=np.True_)]})
