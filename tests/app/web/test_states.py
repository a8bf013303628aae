"""What the page says when there is less, or worse, than a live board to show."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from playwright.sync_api import expect

from app.platform.settings import Settings
from app.wiring import create_server
from tests.logs import fall_silent
from tests.services import free_port
from tests.serving import KEY, Api, card, definition, ready_client, score, server_thread


@contextmanager
def server_at(port):
    server = create_server(Settings(api_key=KEY, threads=1), "127.0.0.1", port)
    with server.in_background(), ready_client(server.url) as client:
        yield client


def test_from_no_tournament_to_one_through_a_restart_to_several(page):
    port, leader = free_port(), page.locator(".board tbody th a").first
    with server_at(port) as client:
        page.goto(str(client.base_url))
        expect(page.get_by_role("heading")).to_have_text(["No tournament yet"])
        expect(page.get_by_text("cutline follow").first).to_be_visible()
        api = Api(client, "first")
        api.put(**definition())
        api.post(scores=[score("p1", strokes=3)])
        expect(leader).to_have_text("Player 1")

    expect(page.get_by_role("status")).to_contain_text("Reconnecting")
    expect(leader).to_have_text("Player 1")
    with server_at(port) as client:
        Api(client, "first").post(scores=[score("p2", strokes=2)])
        expect(leader).to_have_text("Player 2")
        expect(page.get_by_role("status")).to_be_empty()

        Api(client).put(**definition(name="Second Open", tour="eur", start_date="2024-05-02"))
        page.reload()
        expect(page.get_by_role("main").get_by_role("link")).to_have_text(
            ["Test Open", "Second Open"]
        )
        expect(page.locator(".listing small").last).to_contain_text("DP World Tour · May 2, 2024")


def test_a_forecast_that_is_slow_to_come_is_explained(page, client, api):
    api.put(**definition())
    page.route_web_socket("**/live*", lambda _: None)
    page.goto(f"{client.base_url}/#/t/{api.id}")
    expect(page.get_by_role("main")).to_contain_text("while the simulator is compiled")


def test_each_stage_of_a_tournament_is_named(page, visit, api):
    def shows(stage, summary):
        expect(page.locator(".stage")).to_have_text(stage)
        expect(page.locator(".standfirst")).to_contain_text(summary)

    api.put(rounds=1)
    visit(api)
    shows("Not started", "not rated yet, so there is no favourite")
    expect(page.get_by_text("These chances are not a forecast yet")).to_be_visible()
    expect(page.locator(".unrated")).to_have_count(4)
    players = definition()["players"]
    api.put(players=[each | {"skill": {"mean": 0}} for each in players[:3]] + players[3:])
    shows("Not started", "is the favourite")
    expect(page.locator("tr:has(.unrated) th a")).to_have_text(["Player 3"])
    expect(page.get_by_text("These chances are not a forecast yet")).to_have_count(0)
    api.post(scores=[score("p1", strokes=3)])
    shows("Live · Round 1", "Player 1 leads by one")
    api.post(event={"status": "suspended"})
    shows("Round 1 suspended", "Player 1 leads by one")
    cards = [each for n in range(4) for each in card(f"p{n}", 1, to_par=-(n < 2))]
    api.post(scores=cards, event={"status": "live"})
    shows("Playoff", "are in a playoff")
    api.post(event={"status": "final", "winner_id": "p0"})
    shows("Final", "Player 0 won in a playoff")


def test_a_stale_feed_is_owned_up_to_until_it_is_gone(page, visit, api):
    api.post(scores=[score()])
    visit(api)
    expect(page.locator(".stage")).to_contain_text("Live")
    assert api.client.post(f"{api.path}/feeds/espn", content=b"{").is_client_error
    expect(page.get_by_role("status")).to_contain_text("The feed of scores is stale")
    expect(page.locator(".stage")).not_to_contain_text("Live")
    api.client.delete(f"{api.path}/feeds/espn").raise_for_status()
    expect(page.get_by_role("status")).to_be_empty()


def test_a_sender_who_falls_silent_is_noticed_until_a_score_comes_whatever_the_wind(page):
    with ThreadPoolExecutor(1) as apart:  # this thread's event loop is Playwright's
        apart.submit(fall_silent, "t", 45 * 60).result()
    with server_thread() as client:
        api, warning = Api(client, "t"), page.get_by_role("status")
        page.goto(f"{client.base_url}/#/t/t")
        expect(warning).to_contain_text("No scores for 45 minutes")
        api.post("wind", wind=[{"time": "2024-04-04T12:00:00Z", "mph": 20}])
        api.put(name="Windy Open")
        expect(page.get_by_role("heading", level=1)).to_have_text("Windy Open")
        expect(warning).to_contain_text("No scores for 45 minutes")
        api.post(scores=[score(hole=2)])
        expect(warning).to_be_empty()


def test_tee_times_that_pass_with_no_score_are_noticed(page, visit, api, monkeypatch):
    monkeypatch.setattr("app.forecasts.staleness.NO_NEWS_SECONDS", 0)
    api.put(tee_times=[{"player_id": "p0", "round": 1, "time": "2024-04-04T12:00:00Z"}])
    visit(api)
    expect(page.get_by_role("status")).to_contain_text("No scores yet, though tee times")


def test_a_deleted_tournament_leaves_the_page_to_the_next_with_its_id(page, visit, api):
    api.put(cut={"size": 2})
    visit(api)
    expect(page.locator(".board tbody tr th")).to_have_count(4)
    api.client.delete(api.path).raise_for_status()
    expect(page.get_by_role("alert")).to_contain_text("There is no tournament")
    api.put(**definition(name="Next Open"))
    expect(page.get_by_role("heading", level=1)).to_have_text("Next Open")
    assert "No cut" in page.locator(".kicker").text_content()


def test_a_wrong_address_says_what_is_wrong(page, visit, api, client):
    visit(Api(client, "nowhere"))
    expect(page.get_by_role("alert")).to_contain_text("nowhere")
    visit(api, "player?id=nobody")
    expect(page.get_by_role("alert")).to_contain_text("“nobody”, who is not in the field")
    page.goto(f"{client.base_url}/#/nonsense")
    expect(page.get_by_role("heading")).to_have_text(["No such page"])


def test_private_reads_ask_for_a_key_or_take_one_from_the_link(page):
    with server_thread(private_reads=True) as client:
        Api(client).put(**definition())
        key = client.post("/v1/keys", json={"name": "page"}).json()["key"]
        page.goto(str(client.base_url))
        page.get_by_label("Key").fill("wrong")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_have_text("That key was not accepted.")
        page.get_by_label("Key").fill(f" {key} ")
        page.keyboard.press("Enter")
        expect(page.locator(".board tbody tr")).to_have_count(4)

        page.get_by_role("button", name="Forget my key").click()
        expect(page.get_by_role("heading")).to_have_text(["This server needs a key"])
        page.goto(f"{client.base_url}/#/?key={key}")
        expect(page.locator(".board tbody tr")).to_have_count(4)
        assert key not in page.url


def test_the_page_puts_its_key_in_no_address(page):
    key, addresses = "a key/with (any) 100% sign=", []
    page.on("websocket", lambda socket: addresses.append(socket.url))
    page.on("request", lambda request: addresses.append(request.url))
    with server_thread(private_reads=True, previous_api_key=key) as client:
        Api(client).put(**definition())
        page.goto(str(client.base_url))
        page.get_by_label("Key").fill(key)
        page.keyboard.press("Enter")
        expect(page.locator(".board tbody tr")).to_have_count(4)
    assert any("/live?" in each for each in addresses)
    assert not [each for each in addresses if "key=" in each]


def test_a_cancelled_event_says_so_and_names_no_favourite(page, client, api, visit):
    api.post(scores=card("p0", 1, -3), event={"status": "cancelled"})
    visit(api)
    expect(page.locator(".stage")).to_have_text("Cancelled")
    expect(page.get_by_text("The event was cancelled, and has no result")).to_be_visible()
    assert "Cancelled" in client.get(f"{api.path}/image.svg").text
    page.goto(f"{client.base_url}/#/tournaments")
    expect(page.locator(".listing li", has_text=api.id)).to_contain_text("Cancelled")
