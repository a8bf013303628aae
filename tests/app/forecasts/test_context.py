import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

from app.platform import limits
from cutline.prices import markets
from tests.serving import Api, definition, score, server_thread


def test_a_full_queue_of_markets_refuses_more_and_the_live_forecast_carries_on(
    monkeypatch, tmp_path
):
    release = threading.Event()
    monkeypatch.setattr(limits, "WAITING", 3)
    monkeypatch.setattr(limits, "WAITING_SECONDS", 300)
    monkeypatch.setattr(markets, "top", lambda *_: {"released": release.wait(30)})
    with server_thread(data_dir=tmp_path) as client, ThreadPoolExecutor(4) as askers:
        api = Api(client)
        api.put(**definition())
        asked = [askers.submit(client.get, f"{api.path}/markets/top/{n}") for n in range(1, 5)]
        refused = next(as_completed(asked)).result()
        api.post(scores=[score()])
        live = api.snapshot()
        release.set()
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
        assert live["seq"] == 2
        assert [each.result().json().get("released") for each in asked].count(True) == 3
