"""Each view of the page, from asking for it until it is drawn with all that it fetched."""

import random
import time
from itertools import islice

import numpy as np

from benchmarks.bench import report, spread
from benchmarks.events import FRIDAY, Play
from benchmarks.page import SCREENS, chromium

OPENINGS, SCORES = 3, 30
FIELDS = {156: 1000, 1500: 10_000}  # players, and entries in the pool
VIEWS = (
    *("story", "course", "groups", "matchup", "what-if", "value", "settlement", "adjust"),
    *("pool/big", "player?id=p1", ""),
)

COUNT_FETCHES = """{
    const plain = fetch;
    window.fetching = 0;
    window.fetch = (...given) => (fetching++, plain(...given).finally(() => fetching--));
}"""
# The page is idle between a reply and the fetch that it leads to, so one idle frame is no proof.
OPEN = """(address) => new Promise((resolve) => {
    const began = performance.now();
    let [idleSince, idleFrames] = [0, 0];
    location.hash = address;
    const look = () => {
        if (fetching || document.querySelector(".waiting")) idleFrames = 0;
        else if (!idleFrames++) idleSince = performance.now();
        idleFrames > 5 ? resolve((idleSince - began) / 1000) : requestAnimationFrame(later);
    };
    const later = () => setTimeout(look);  // once the frame is painted
    requestAnimationFrame(later);
})"""
WATCH_BOARD = """void (window.changed = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
        observer.disconnect();
        resolve((performance.timeOrigin + performance.now()) / 1000);
    });
    const changes = { subtree: true, characterData: true, childList: true };
    observer.observe(document.querySelector(".board"), changes);
}))"""


def every_view(bench):
    """Each view just after a score on Friday, and a score's POST to the board's change."""
    with chromium() as browser:
        for players, entries in FIELDS.items() if browser else ():
            with bench.server() as server, browser.new_page(viewport=SCREENS["desk"]) as page:
                play = _with_pool_and_book(server.client, bench.event(players), entries)
                page.add_init_script(COUNT_FETCHES)
                page.goto(str(server.client.base_url.join("/#/tournaments")))
                for view in VIEWS:
                    times = [_open(page, play, view) for _ in range(OPENINGS)]
                    first, later = 1000 * times[0], 1000 * np.median(times[1:])
                    report(
                        f"{view or 'board'}, {players:,} players",
                        f"{first:.0f} ms at first, then {later:.0f}",
                    )
                times = [_to_board(page, play, score) for score in islice(play.scores(), SCORES)]
                report(f"A score to the board, {players:,} players", spread(times))


def _with_pool_and_book(client, event, entries):
    play, draw = Play(client, event), random.Random(0)
    ids = [player["id"] for player in event.definition["players"]]
    listed = [{"id": str(n), "players": draw.sample(ids[:80], 6)} for n in range(entries)]
    client.put(f"{play.path}/pools/big", json={"count": 4, "entries": listed}).raise_for_status()
    for hour in range(1, FRIDAY + 1):
        play.skip(hours=hour)
    prices = [{"market": "win", "player": id_, "odds": draw.randint(8, 500)} for id_ in ids]
    client.put(f"{play.path}/books/one", json={"prices": prices}).raise_for_status()
    return play


def _open(page, play, view):
    page.evaluate(OPEN, f"#/t/{play.id}/embed")
    play.skip(1)
    return page.evaluate(OPEN, f"#/t/{play.id}/{view}")


def _to_board(page, play, score):
    page.wait_for_timeout(300)
    page.evaluate(WATCH_BOARD)
    began = time.time()
    play.post(scores=[score])
    return page.evaluate("changed") - began
