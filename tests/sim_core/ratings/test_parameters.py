import subprocess
import sys
from datetime import date

import pytest
from pydantic import TypeAdapter

from sim_core.history import History
from sim_core.ratings.book import RatingBook
from sim_core.ratings.parameters import PARTS, RatingModel


def test_the_parameters_import_no_heavy_library():
    code = "import sys, sim_core.ratings.parameters; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"polars", "scipy", "numba"} & set(loaded)


def test_a_model_survives_json():
    model, adapter = RatingModel().without("ranking"), TypeAdapter(RatingModel)
    assert adapter.validate_json(adapter.dump_json(model)) == model


def test_parts_are_switched_off_in_any_order():
    one, other = PARTS[:2]
    model = RatingModel().without(one).without(other)
    assert model == RatingModel().without(other).without(one).without(one)
    assert [part for part in PARTS if not model.uses(part)] == [one, other]


def test_an_unknown_part_is_named():
    with pytest.raises(ValueError, match=r"no part 'luck'.*ranking"):
        RatingModel().without("luck")


@pytest.mark.parametrize("tour", ["pga", "never seen"])
def test_the_newcomer_is_the_one_that_an_empty_book_rates(tour):
    model = RatingModel()
    rated = RatingBook(History.empty(), model).rate(date(2024, 1, 4), ["p"], tour=tour)["p"].skill
    prior = model.newcomer(tour)
    assert (rated.mean, rated.sd, rated.mean_sd) == pytest.approx(
        (prior.mean, prior.sd, prior.mean_sd)
    )
    assert prior.mean < -1
