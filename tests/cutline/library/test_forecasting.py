import gc
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import polars as pl
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import cutline
from tests.serving import Api, card, definition, score


def untimed(batch):
    scores = [{name: each[name] for name in each.keys() - {"at"}} for each in batch["scores"]]
    return batch | {"scores": scores}


def event(rounds_played, **fields):
    tournament, batch = cutline.simulated_event(3, players=24, rounds_played=rounds_played)
    return tournament | {"sims": 1000} | fields, batch


TIED = [each for n in range(4) for each in card(f"p{n}", 1, n // 2)]
CASES = {
    "scheduled": lambda: event(0),
    "before the cut": lambda: event(1.5),
    "after the cut": lambda: event(3.5),
    "final": lambda: event(4),
    "untimed": lambda: (event(1.5)[0], untimed(event(1.5)[1])),
    "untimed, no tee times": lambda: (event(1.5, tee_times=[])[0], untimed(event(1.5)[1])),
    "stableford": lambda: event(1.5, scoring="stableford"),
    "playoff": lambda: (
        definition(rounds=1),
        {"scores": TIED, "playoff": [{"player_id": "p0", "hole": 1, "strokes": 3}]},
    ),
    "revisions": lambda: (
        definition(),
        {"scores": [score(strokes=2, revision=1), score(), score("p1"), score("p1", strokes=None)]},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_prices_are_the_services(server, case):
    (tournament, batch), api = CASES[case](), Api(server)
    api.put(**tournament)
    api.post(**batch)
    found = cutline.forecast(tournament, batch or None, threads=2)
    assert found.status == api.snapshot()["status"]
    assert found.gaps().to_dicts() == api.snapshot()["gaps"]
    for shared in False, True:
        served = api.snapshot(dead_heat=shared)["players"]
        assert found.to_frame(dead_heat=shared).to_dicts() == served


def test_wind_counts_as_in_the_service(server, friday):
    api, wind = Api(server), [{"time": "2023-11-17T19:00:00Z", "mph": 35}]
    api.put(**friday[0])
    api.post(**friday[1])
    calm = api.snapshot()["players"]
    api.post("wind", wind=wind)
    for given in wind, {"wind": wind}, pl.DataFrame(wind):
        found = cutline.forecast(*friday, wind=given).to_frame().to_dicts()
        assert found == api.snapshot()["players"] != calm


def test_the_clock_matters_only_beside_other_times_and_now_holds_it(friday):
    def prices(tournament, now):
        return cutline.forecast(tournament, untimed(friday[1]), now=now).to_frame().rows()

    early, late = "2023-11-17T15:00:00Z", "2025-06-01T03:04:05.678Z"
    assert prices(friday[0], early) == prices(friday[0], early) != prices(friday[0], late)
    no_times = friday[0] | {"tee_times": []}
    assert prices(no_times, early) == prices(no_times, late) == prices(no_times, None)


def test_a_model_may_be_a_value_or_a_file(friday, tmp_path):
    usual = cutline.load_model()
    model = replace(usual, conditions=replace(usual.conditions, per_mph=1.0))
    cutline.save_model(model, str(tmp_path / "model.json"))
    wind = [{"time": "2023-11-17T19:00:00Z", "mph": 35}]
    default, value, file = (
        cutline.forecast(*friday, wind=wind, model=each).to_frame().rows()
        for each in (None, model, str(tmp_path / "model.json"))
    )
    assert default != value == file


def test_columns_keep_their_types_when_all_are_null(friday):
    gone = [{"player_id": f"p{n}", "status": "wd"} for n in range(4)]
    board = cutline.forecast(definition(), {"statuses": gone}).to_frame()
    assert board["position"].null_count() == 4
    assert board.schema == cutline.forecast(*friday).to_frame().schema


def test_the_users_blas_threads_are_restored():
    with threadpool_limits(2), ThreadPoolExecutor(4) as pool:
        before = threadpool_info()
        list(pool.map(cutline.forecast, [definition()] * 8))
        assert threadpool_info() == before


@pytest.mark.parametrize("running", [False, True])
def test_the_collector_is_left_as_it_was_even_after_a_refusal(running):
    (gc.enable if running else gc.disable)()
    try:
        with pytest.raises(ValueError, match="not in the field"):
            cutline.forecast(definition(), {"scores": [score("p9")]})
        assert gc.isenabled() == running
    finally:
        gc.enable()


ONE = {"id": "p0", "name": "One"}


@pytest.mark.parametrize(
    ("fields", "batch"),
    [
        ({"scoring": "Stableford"}, {}),
        ({"players": [ONE, ONE]}, {}),
        ({"players": [ONE | {"skill": {"mean": "1", "sd": 0}}]}, {}),
        ({"cut": {"size": 2, "after_round": 4}}, {}),
        ({"nmae": "x"}, {}),
        ({}, {"scores": [score("p9")]}),
        ({}, {"scores": [score(round=5)]}),
        ({}, {"scores": [score(at="2199-01-01T00:00:00Z")]}),
    ],
)
def test_a_refusal_is_in_the_services_words(server, fields, batch):
    path = Api(server).path
    reply = server.put(path, json=definition() | fields)
    problem = (server.post(f"{path}/scores", json=batch) if batch else reply).json()
    with pytest.raises(cutline.InvalidError) as raised:
        cutline.forecast(definition() | fields, batch)
    assert (str(raised.value), raised.value.field) == (problem["detail"], problem["field"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"tournament": []}, "tournament: Input should be a dict, not list"),
        ({"tournament": {}}, "name: Required"),
        (
            {"tournament": definition() | {"players": [ONE | {"skill": {"mean": float("nan")}}]}},
            "players[0].skill.mean: Input should be",
        ),
        ({"batch": [score()]}, "batch: Input should be a dict"),
        ({"wind": 20}, "wind: "),
        ({"threads": 0}, "threads: "),
        ({"now": "today"}, "now: "),
        ({"model": 3}, "model: "),
        ({"history": {}}, "history: "),
    ],
)
def test_nonsense_is_refused_by_name(arguments, message):
    with pytest.raises(ValueError, match=f"^{re.escape(message)}"):
        cutline.forecast(**{"tournament": definition()} | arguments)
