import json
import time
from contextlib import ExitStack, closing, contextmanager

import pytest

from app.platform.settings import Settings
from app.wiring import create_server
from cutline import errors
from cutline.client import Heartbeat, watching
from tests.serving import KEY, Api, card, definition, ready_client, score


@contextmanager
def serving(port=0):
    server = create_server(Settings(api_key=KEY, threads=1), "127.0.0.1", port)
    with server.in_background(), ready_client(server.url) as client:
        yield Api(client, "spring")


def events(*messages):
    return b"".join(b"data: %s\n\n" % json.dumps(message).encode() for message in messages)


@pytest.mark.parametrize("how", ["subscribe", "poll"])
def test_it_resumes_after_a_restart(connect, how):
    def restart(_error):
        faults.append(_error)
        if len(faults) == 3:
            stack.enter_context(serving(url.port))

    def write_once_it_is_back(_heartbeat):
        """If it did not resume, the forecast that it holds would come again before this one."""
        if faults:
            with ready_client(str(url)) as server:
                Api(server, "spring").post(scores=[score()])

    faults, options = [], {"compact": True} if how == "subscribe" else {"seconds": 0.01}
    with ExitStack() as stack:
        with serving() as api:
            api.put(**definition())
            url = api.client.base_url
            client = connect(url)
            forecasts = getattr(client, how)(
                "spring", on_disconnect=restart, on_heartbeat=write_once_it_is_back, **options
            )
            assert next(forecasts)["seq"] == 1
        with closing(forecasts):
            resumed = next(forecasts)
        assert (resumed["seq"], resumed) == (2, client.predictions("spring"))


def test_changes_are_applied_to_a_copy_that_the_user_cannot_spoil(client, api):
    api.put(name="Line\u2028separator")
    api.snapshot()
    with closing(client.subscribe(api.id, compact=True, dead_heat=True)) as forecasts:
        for scores in card("p3", 1, -2), [score("p2", hole=2, strokes=1)], [score("p2")]:
            forecast = next(forecasts)
            assert forecast == client.predictions(api.id, dead_heat=True)
            forecast["players"].pop()["name"] = "Spoilt"
            api.post(scores=scores)
        assert next(forecasts) == client.predictions(api.id, dead_heat=True)


def test_a_subscription_may_take_some_players_and_fewer_decimals(client, api):
    with closing(client.subscribe(api.id, players=["p1"], decimals=2)) as forecasts:
        (player,) = next(forecasts)["players"]
    assert (player["id"], player["win"]) == ("p1", round(player["win"], 2))


@pytest.mark.parametrize("how", ["subscribe", "poll"])
def test_a_lasting_refusal_is_raised(client, how):
    with pytest.raises(errors.NotFoundError, match="There is no tournament"):
        next(getattr(client, how)("nowhere"))


def test_silence_half_a_message_and_a_busy_server_are_outlasted(
    connect, scripted, api, monkeypatch, caplog
):
    def fall_silent(request):
        request.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + events(first, beat) + b'data: {"pla')
        time.sleep(1)
        request.server.silence_ended = True

    monkeypatch.setattr(watching, "SILENT_SECONDS", 0.2)
    first, beats = api.snapshot(), []
    beat = {"type": "heartbeat", "log_seq": 2, "data_age": 47, "stale": True}
    changes = {"type": "changes", "since": 1, "seq": 2, "changes": {}}
    scripted.answers += [fall_silent, (429, {}, b""), (500, {}, b""), (200, {}, events(changes))]
    scripted.answers.append((401, {}, b""))
    forecasts = connect(scripted.url).subscribe("a", compact=True, on_heartbeat=beats.append)
    assert [next(forecasts)["seq"], next(forecasts)["seq"]] == [1, 2]
    assert not hasattr(scripted, "silence_ended")
    with pytest.raises(errors.UnauthorizedError):
        next(forecasts)
    assert beats == [Heartbeat(log_seq=2, data_age=47, stale=True)]
    queries = [request.path.partition("?compact=true")[2] for request in scripted.requests]
    assert queries == ["", "&since=1", "&since=1", "&since=1", "&since=2"]
    assert caplog.text.count("Will try again") == 4


def test_a_poll_yields_nothing_until_the_forecast_changes(client, api):
    def write_at_the_third(heartbeat):
        beats.append(heartbeat)
        if len(beats) == 3:
            api.post(scores=[score()])
            api.snapshot()

    beats = []
    with closing(client.poll(api.id, 0, on_heartbeat=write_at_the_third)) as forecasts:
        assert [next(forecasts)["seq"], next(forecasts)["seq"]] == [1, 2]
    assert [(beat.log_seq, beat.stale) for beat in beats] == [(1, False)] * 3 + [(2, False)]
