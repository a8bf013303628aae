import time

import httpx
import pytest

from cutline import errors
from cutline.client import UnreachableError
from cutline.client.address import is_local
from tests.services import free_port
from tests.serving import score

EMPTY = 200, {}, b'{"tournaments": []}'


@pytest.mark.parametrize("signed", [False, True])
def test_a_retry_after_a_lost_reply_has_the_same_id_and_counts_once(
    connect, scripted, api, secret, signed
):
    def forward(request):
        url, headers = api.client.base_url.join(request.path), dict(request.headers)
        reply = httpx.post(url, content=request.body, headers=headers, trust_env=False)
        return reply.status_code, {}, reply.content

    scripted.answers += [lambda request: forward(request) and None, forward, forward]
    client = connect(scripted.url, **({"key": None, "webhook_secret": secret} if signed else {}))
    assert client.send_scores(api.id, {"scores": [score()]}).seq == 2
    assert client.send_scores(api.id, {"scores": [score(hole=2)]}).seq == 3
    first, retry, second = (request.headers["webhook-id"] for request in scripted.requests)
    assert first == retry != second


def test_a_webhook_id_of_the_users_own_counts_once(client, api):
    for hole in 1, 2:
        assert client.send_scores(api.id, {"scores": [score(hole=hole)]}, webhook_id="a").seq == 2


def test_a_malformed_secret_is_named(connect, server):
    with pytest.raises(errors.InvalidError, match="whsec_"):
        connect(server.base_url, webhook_secret="")


def test_a_busy_or_restarting_server_is_waited_for(connect, scripted):
    scripted.answers += [(429, {"Retry-After": "1"}, b""), (503, {}, b""), None, (502, {}, b"<p>")]
    scripted.answers.append(EMPTY)
    began = time.monotonic()
    assert connect(scripted.url).tournaments() == []
    assert time.monotonic() - began >= 1


@pytest.mark.parametrize(
    ("answer", "error", "attempts"),
    [
        ((503, {}, b""), errors.UnavailableError, 3),
        ((429, {"Retry-After": "600"}, b""), errors.TooManyError, 1),
        ((403, {}, b"<p>"), errors.ForbiddenError, 1),
        ((413, {}, b"[]"), errors.TooLargeError, 1),
        ((500, {}, b""), errors.CutlineError, 1),
    ],
)
def test_retries_end(connect, scripted, answer, error, attempts):
    scripted.answers += [answer] * 4
    with pytest.raises(error) as raised:
        connect(scripted.url, retries=2).tournaments()
    assert (raised.value.status, len(scripted.requests)) == (answer[0], attempts)


def test_a_slow_answer_times_out(connect, scripted):
    scripted.answers.append(lambda _: time.sleep(0.5))
    with pytest.raises(UnreachableError, match=r"(?i)time"):
        connect(scripted.url, timeout=0.05, retries=0).tournaments()


def test_another_kind_of_server_is_said_to_be_one(connect, scripted):
    scripted.answers.append((200, {}, b"<p>"))
    with pytest.raises(errors.CutlineError, match="is not what this version of Cutline gives"):
        connect(scripted.url).tournaments()


def test_a_server_never_reached_fails_at_once(connect):
    client = connect(f"http://127.0.0.1:{free_port()}", retries=10**6)
    for call in client.tournaments, client.poll("a").__next__, client.subscribe("a").__next__:
        with pytest.raises(UnreachableError, match=r"Cannot reach http.* `cutline serve` running"):
            call()


def test_a_proxy_in_the_environment_is_not_used_for_loopback(connect, scripted, api, monkeypatch):
    for name in "no_proxy", "NO_PROXY":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", scripted.url)
    scripted.answers.append(EMPTY)
    assert connect(api.client.base_url).tournaments()
    assert not scripted.requests


def test_only_loopback_is_local():
    assert all(is_local(f"http://{host}") for host in ("localhost", "127.0.1.1:80", "[::1]"))
    assert not any(is_local(f"http://{host}") for host in ("192.0.2.1", "localhost.invalid"))
