import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from app.ingest.replay.sender import play as play_steps
from cutline.client import Client
from cutline.model_file import load_model
from cutline.replay import script
from sim_core.generate import simulated_event
from sim_core.live.schedule import DAY, HOUR
from tests.services import find_program
from tests.serving import KEY, Api

_START = 1.7e9


@pytest.fixture(scope="package")  # while Playwright runs, no other test could start an event loop
def browser():
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        if os.environ.get("TEST_BROWSER") == "firefox":
            # Mozilla's own build. Firefox 157 works with Playwright 1.61, but not with 1.66.
            path = find_program("firefox", "firefox")
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=path)
        else:  # the shell is the same engine without the browser around it, at half the cost
            path = shutil.which("chromium-headless-shell") or find_program("chromium", "chromium")
            yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """It fails its test by an error in a script, a breach of the policy, or a call elsewhere."""
    faults = []

    def logged(message):
        about_the_network = message.text.startswith(("Failed to load", "WebSocket connection"))
        if message.type == "error" and not about_the_network:
            faults.append(message.text)

    with browser.new_context(viewport={"width": 1280, "height": 800}, timezone_id="UTC") as context:
        page = context.new_page()
        page.on("console", logged)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
        yield page
    assert not faults


@pytest.fixture
def visit(page, client):
    """Open a view of a tournament."""
    return lambda api, view="": page.goto(f"{client.base_url}/#/t/{api.id}/{view}")


@pytest.fixture(scope="module")
def play(client):
    """Play a generated event of 30 players for so many days, or to its end."""

    def play(days=9.0, name=lambda player_id: f"Player {player_id}", title="Test Open"):
        api, (tournament, facts) = Api(client), simulated_event(load_model(), 1, 30, _START)
        names = {player.id: name(player.id) for player in tournament.players}
        api.put(name=title, sims=500, **script.opening(tournament, names, with_skills=True))
        steps = script.steps(tournament, facts, _START, every=2 * HOUR)
        steps = [step for step in steps if step.time <= _START + days * DAY]
        with Client(str(client.base_url), KEY) as sender:
            *_, api.seq = play_steps(sender, api.id, steps, None)
        return api

    return play


@pytest.fixture(scope="module")
def friday(play):
    return play(days=1.33)
