from dataclasses import asdict

import httpx
import pytest

from app.research.in_running.parameter_file import shipped

PATH = "/v1/in-running"
LEVEL = {"home_score": 0, "away_score": 0}
GAME = {"pre_game": 0.5, "scores": [LEVEL | {"elapsed": 0.5}]}
OWN = asdict(shipped())


@pytest.fixture(scope="module")
def post(client):
    """Without the key."""
    with httpx.Client(base_url=client.base_url, trust_env=False) as stranger:
        yield lambda body: stranger.post(PATH, json=body)


def test_a_game_from_start_to_end(post):
    ahead = {"home_score": 60, "away_score": 42}
    scores = [
        LEVEL | {"elapsed": 0},
        ahead | {"quarter": 3, "seconds": 1600, "quarter_seconds": 2000},
        ahead | {"elapsed": 0.7},
        ahead | {"quarter": 3},
        ahead | {"quarter": 4},
    ]
    reply = post({"home_price": 4, "away_price": 1.25, "scores": scores}).json()
    start, timed, same, last_break, end = reply["forecasts"]
    assert reply["pre_game"] == pytest.approx(0.225)
    assert start["home_win"] == pytest.approx(0.225, abs=0.02)
    assert start["home_win_plus_10"] - start["home_win_minus_10"] == pytest.approx(0.2, abs=0.02)
    assert timed == pytest.approx(same)
    assert 0.5 < timed["home_win"] < last_break["home_win"] < 1
    assert last_break["away_win"] == 1 - last_break["home_win"]
    assert end == {"elapsed": 1, "lead": 18, "home_win": 1, "away_win": 0} | {
        "home_win_minus_10": 1,
        "home_win_plus_10": 1,
    }


def test_own_parameters(post):
    game = {"pre_game": 0.5, "scores": [{"elapsed": 0.75, "home_score": 1, "away_score": 0}]}
    reply = post(game | {"parameters": OWN | {"lead": 0.5, "home": 0}}).json()
    assert reply["forecasts"][0]["home_win"] == pytest.approx(0.84134, abs=1e-5)  # Φ(1)


def test_the_openapi_examples_work(client, post):
    body = client.get("/openapi.json").json()["paths"][PATH]["post"]["requestBody"]
    examples = body["content"]["application/json"]["examples"].values()
    assert [post(example["value"]).status_code for example in examples] == [200] * 3


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"pre_game": None, "home_price": 2}, "Give home_price and away_price, or else"),
        ({"home_price": 2, "away_price": 2}, "Give home_price and away_price, or else"),
        ({"pre_game": 55}, "pre_game: Input should be less than or equal to 1"),
        ({"scores": [LEVEL]}, "scores[0]: Give elapsed alone"),
        ({"scores": [LEVEL | {"quarter": 1, "seconds": 5}]}, "scores[0]: Give elapsed alone"),
        ({"scores": [LEVEL | {"quarter": 1, "seconds": 5, "quarter_seconds": 4}]}, "more than"),
        ({"scores": GAME["scores"] * 5001}, "at most 5000"),
        ({"parameters": OWN | {"price_exponent": 0}}, "price_exponent must be from 0.05 to 4"),
        ({"parameters": OWN | {"lead": -1}}, "lead must be above 0"),
        ({"parameters": OWN | {"led": 1}}, "parameters.led"),
    ],
)
def test_bad_input_is_explained(post, change, cause):
    response = post(GAME | change)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


def test_a_large_body_is_refused(post):
    assert post(GAME | {"scores": GAME["scores"] * 30_000}).status_code == 413
