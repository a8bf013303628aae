"""Who can do what with each link, on a server whose reads are private."""

import re

import pytest
from typer.testing import CliRunner
from websockets.exceptions import ConnectionClosed

from app.auth.pool_secrets import new_pool_secret
from app.cli import cli
from app.platform.logs import SecretFreeFormatter
from app.reads.pools import limits
from tests.pooling import NOBODY, Pool, bearer, next_board, tournament
from tests.serving import score, server_thread

POOL = "/v1/tournaments/{tournament_id}/pools/{pool_id}"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("private")


@pytest.fixture(scope="module")
def client(folder):
    settings = {"database_url": None, "redis_url": None, "private_reads": True}
    with server_thread(data_dir=folder, **settings) as client:
        yield client


@pytest.fixture
def pool(client):
    return Pool(tournament(client))


def let_in(pool, secret):
    """Every operation that does not turn him away."""
    ids = {"tournament_id": pool.api.id, "pool_id": pool.id, "link": "none", "provider": "espn"}
    return {
        f"{method.upper()} {path}"
        for path, methods in pool.client.get("/openapi.json").json()["paths"].items()
        for method in methods
        for url in [re.sub(r"\{(\w+)\}", lambda found: ids.get(found[1], "1"), path)]
        for reply in [pool.client.request(method, url, json={}, headers=bearer(secret))]
        if reply.status_code not in (401, 403) and path not in ("/healthz", "/readyz")
    }


def closing_code(page):
    with pytest.raises(ConnectionClosed) as closed:
        next_board(page, lambda board: False)
    return closed.value.rcvd.code


def test_the_operators_link_makes_pools_and_nothing_else_until_it_is_revoked(
    pool, folder, monkeypatch
):
    monkeypatch.setenv("CUTLINE_DATA_DIR", str(folder))
    printed = CliRunner().invoke(cli, ["pool-link", "Pat", "--url", "https://golf.example/"])
    page, _, maker = printed.stdout.strip().partition("?maker=")
    assert page == "https://golf.example/#/pools/new"
    assert {each.rpartition("/")[2] for each in let_in(pool, maker)} == {
        "tournaments",
        "pool-options",
        "pools",
    }
    assert pool.client.get(f"{pool.api.path}/pools", headers=bearer(maker)).status_code == 403

    monkeypatch.setattr(limits, "MAKERS_POOLS", 2)
    his = Pool(pool.api, maker)
    refused = pool.client.post(f"{pool.api.path}/pools", json={}, headers=bearer(maker))
    assert refused.status_code == 409
    pool.client.delete(f"/v1/keys/{printed.stderr.split()[-1]}").raise_for_status()
    assert let_in(pool, maker) == set()
    assert his.read("overview", his.organiser)["you"]["role"] == "organiser"


def test_a_secret_opens_its_own_pool_and_no_other_route(pool):
    other = Pool(pool.api)
    _, anns = pool.entrant("Ann", "p0", "p1")
    pool.api.post(scores=[score()])
    assert let_in(pool, other.organiser) == set()
    opened = let_in(pool, anns)
    assert all(POOL in each for each in opened)
    assert {f"GET {POOL}/board", f"GET {POOL}/standings.csv"} <= opened
    assert not opened & {
        f"PUT {POOL}",
        f"DELETE {POOL}",
        f"PUT {POOL}/entries",
        f"GET {POOL}/links",
    }
    for missing in f"{pool.api.path}/pools/none", "/v1/tournaments/none/pools/none":
        for method in "GET", "PUT":
            reply = pool.client.request(method, missing, json={}, headers=bearer(pool.organiser))
            assert reply.status_code == 401
    for secret in NOBODY, other.invitation:
        with pool.watch(secret) as page:
            assert closing_code(page) == 4401


def test_an_entrant_changes_only_his_own_entry(pool):
    (ann, anns), (bo, _) = pool.entrant("Ann", "p0", "p1"), pool.entrant("Bo", "p0", "p2")
    body = {"name": "Anne", "players": ["p4", "p5"]}
    for secret in anns, pool.invitation:
        assert pool.ask(secret, "PUT", bo, json=body).status_code == 403
        assert pool.ask(secret, "DELETE", bo).status_code == 403
        assert pool.ask(secret, "POST", f"{bo}/link").status_code == 403
    assert pool.enter("Cy", "p0", "p1", secret=anns).status_code == 403
    pool.ask(anns, "PUT", ann, json=body).raise_for_status()
    assert pool.picks() == {"Anne": ["p4", "p5"], "Bo": ["p0", "p2"]}


def test_a_link_that_is_replaced_or_revoked_stops_at_once_on_open_pages_too(pool):
    ann, anns = pool.entrant("Ann", "p0", "p1")
    with pool.watch(pool.organiser) as page:
        assert page.subprotocol == "bearer"
        assert next_board(page)["hidden"] is False
        new = pool.ask(pool.organiser, "POST", "links/organiser").json()["secret"]
        assert closing_code(page) == 4401
    assert pool.ask(pool.organiser, "GET", "links").status_code == 401
    assert pool.ask(new, "GET", "links").json()["invitation"] == pool.invitation

    pool.ask(new, "DELETE", "links/invitation").raise_for_status()
    assert pool.enter("Bo", "p0", "p1").status_code == 401
    again = pool.ask(new, "POST", f"{ann}/link").json()["secret"]
    assert [pool.ask(each, "GET", "board").status_code for each in (anns, again)] == [401, 200]
    pool.client.delete(f"{pool.path}/links/organiser").raise_for_status()
    assert pool.ask(new, "GET", "board").status_code == 401


def test_only_hashes_of_private_secrets_are_stored_and_none_is_logged(pool, folder):
    _, anns = pool.entrant("Ann", "p0", "p1")
    stored = b"".join(path.read_bytes() for path in folder.glob("cutline.db*"))
    assert pool.id.encode() in stored
    assert not any(secret.encode() in stored for secret in (anns, pool.organiser))
    line = {"message": f"GET /{new_pool_secret()}"}
    assert SecretFreeFormatter(set()).process_log_record(line) == {"message": "GET /***"}


def test_a_chat_learns_nothing_of_a_private_pool(pool):
    real, unreal = (
        pool.client.get(f"/p/{pool.api.id}/{id_}", headers=bearer(NOBODY)).text.replace(id_, "")
        for id_ in (pool.id, "no-such-pool")
    )
    assert real == unreal
    assert 'og:title" content="A golf pool"' in real


def test_no_secret_is_stored_and_a_lost_link_does_not_end_the_invitation(pool, folder):
    _, anns = pool.entrant("Ann", "p0", "p1")
    stored = b"".join(each.read_bytes() for each in folder.glob("cutline.db*"))
    exported = pool.client.get(f"{pool.api.path}/log").content
    for kept in stored, exported:
        assert pool.id.encode() in kept
        assert not any(each.encode() in kept for each in (pool.organiser, pool.invitation, anns))

    new = pool.client.post(f"{pool.path}/links/organiser").json()["secret"]
    links = pool.ask(new, "GET", "links").json()
    assert (links["invitation"], links["has_invitation"]) == (None, True)
    assert pool.enter("Bo", "p0", "p1").is_success
    replaced = pool.ask(new, "POST", "links/invitation").json()["secret"]
    assert pool.ask(new, "GET", "links").json()["invitation"] == replaced
