import json
import socket

import pytest

from app.platform import limits
from tests.serving import KEY, score


@pytest.mark.parametrize(
    ("body", "field"),
    [
        (b"", "body"),
        (b"{", "body"),
        (b"null", "body"),
        (b"[]", "body"),
        (b'{"name": "\xff"}', "body"),
        (b'{"sims": ' + b"9" * 5000 + b"}", "body"),
        pytest.param(b"[" * 100_000, "body", id="nested"),
        pytest.param(json.dumps(dict.fromkeys(range(99))), "body", id="wide"),
        (b'{"sims": NaN}', "sims"),
        (b'{"sims": 1e999}', "sims"),
        (b'{"name": "\\ud800"}', "name"),
        (b'{"\\ud800": 1}', "body"),
        (b'{"scoring": "\\ud800"}', "scoring"),
        (b'{"start_date": "\\ud800"}', "start_date"),
        (b'{"start_date": NaN}', "start_date"),
        (
            b'{"players": [{"id": "a", "name": "A", "skill": {"mean": NaN}}]}',
            "players[0].skill.mean",
        ),
        (b'{"tee_times": [{"player_id": "p0", "round": 1, "time": 1e99}]}', "tee_times[0].time"),
    ],
)
def test_a_malformed_body_gets_problem_details(api, body, field):
    response = api.client.put(api.path, content=body)
    problem = response.json()
    assert response.headers["content-type"] == "application/problem+json"
    assert (response.status_code, problem["status"], problem["field"]) == (422, 422, field)
    assert problem["detail"].startswith(f"{field}: ")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_taken_as_editors_save_it_and_curl_sends_it(api, encoding):
    body = json.dumps({"name": "Åre Open"}, ensure_ascii=False).encode(encoding)
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert api.client.put(api.path, content=body, headers=form).json()["seq"] == 2
    assert api.snapshot(min_seq=2)["name"] == "Åre Open"


def test_a_body_declared_too_large_is_refused_before_it_is_sent(api):
    head = f"PUT {api.path} HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {KEY}\r\n"
    with socket.create_connection(("127.0.0.1", api.client.base_url.port), 10) as connection:
        connection.sendall(f"{head}Content-Length: {limits.BODY_BYTES + 1}\r\n\r\n".encode())
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_body_of_unstated_length_is_cut_off_at_the_limit(api, monkeypatch):
    monkeypatch.setattr(limits, "BODY_BYTES", 1000)
    body = json.dumps({"scores": [score()] * 100}).encode()
    response = api.client.post(f"{api.path}/scores", content=iter([body]))
    assert (response.status_code, response.json()["field"]) == (413, "body")


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/nowhere", 404),
        ("PATCH", "/v1/tournaments/t", 405),
        ("GET", "/v1/tournaments/a%00b/predictions", 422),
        ("GET", "/v1/tournaments/t/predictions?min_seq=x", 422),
    ],
)
def test_other_errors_are_problem_details_too(client, method, path, status):
    response = client.request(method, path)
    assert response.headers["content-type"] == "application/problem+json"
    assert response.status_code == response.json()["status"] == status


def test_the_docs_load_from_this_host_and_their_examples_work(client):
    assert "//" not in client.get("/docs").text
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    path = "/v1/tournaments/example"
    for method, route, name in [
        ("PUT", "", "Definition"),
        ("POST", "/scores", "Batch"),
        ("POST", "/wind", "WindBatch"),
    ]:
        client.request(method, path + route, json=schemas[name]["examples"][0]).raise_for_status()
    snapshot = client.get(f"{path}/predictions?min_seq=3").json()
    (example,) = schemas["Predictions"]["examples"]
    assert example.keys() == snapshot.keys()
    assert example["players"][0].keys() == snapshot["players"][0].keys()
