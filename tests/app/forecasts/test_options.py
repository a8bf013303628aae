import pytest

from app.forecasts import limits
from app.tournaments import store
from tests.serving import Api, by_id, card, definition, score, whole_round


def test_any_earlier_snapshot_has_the_bytes_that_were_served(api, monkeypatch):
    monkeypatch.setattr(store, "CHECKPOINT_WRITES", 2)
    writes = [
        lambda: api.post(scores=card("p0", 1, -2)),
        lambda: api.post(scores=[score(strokes=7, revision=1)]),
        lambda: api.put(players=definition(6)["players"], sims=700, seed=5),
        lambda: api.post(scores=whole_round(6)[18:], event={"status": "final", "winner_id": "p0"}),
        lambda: api.put(name="Renamed"),
    ]
    served = {}
    for write in [api.post, *writes]:
        write()
        served[api.seq] = api.get().content, api.get(dead_heat=True).content
    for seq in (5, 1, 3, 6, 2, 4):
        assert (api.get(seq=seq).content, api.get(seq=seq, dead_heat=True).content) == served[seq]
    assert api.get(seq=7).status_code == 404


def test_options_add_to_a_snapshot_and_change_nothing_in_it(client):
    api = Api(client)
    api.put(**definition(8, cut={"size": 4}))
    plain, dressed = api.snapshot(), api.snapshot(odds_format="percent", standard_error=True)
    assert "odds" not in by_id(api.snapshot(standard_error=True))["p0"]
    for player in dressed["players"]:
        assert player.pop("odds")["win"] == pytest.approx(100 * player["win"])
        assert 0.01 < player.pop("standard_error")["make_cut"] < 0.03
    for line in dressed["cut_line"]:
        assert line.pop("odds") > 0 < line.pop("standard_error")
    assert dressed == plain


def test_remaking_a_costly_snapshot_needs_the_key(api, monkeypatch):
    monkeypatch.setattr(limits, "PAST_PLAYER_SIMS", 1000)
    api.post(scores=[score()])
    api.snapshot()
    path, anyone = f"{api.path}/predictions", {"Authorization": ""}
    assert api.client.get(path, params={"seq": 1}, headers=anyone).status_code == 401
    assert api.client.get(path, params={"seq": 2}, headers=anyone).status_code == 200
    assert api.get(seq=1).status_code == 200
