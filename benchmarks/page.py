"""The page in Chromium. Each load is in a new profile, so nothing is cached."""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.bench import report
from benchmarks.events import Play

LOADS = 9
UPDATES_A_SECOND = 10
SECONDS = 10
PLAYED = 2000  # scores, before timing: the first afternoon, when every price is moving
SCREENS = {"desk": {"width": 1280, "height": 900}, "phone": {"width": 375, "height": 700}}

# A task that is queued in a frame runs once that frame is painted.
WATCH_FOR_BOARD = """window.painted = new Promise((resolve) => {
    const look = () => document.querySelectorAll(".board tbody th").length === 156
        ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look);
    requestAnimationFrame(look);
})"""
WATCH_FRAMES = """(seconds) => new Promise((resolve) => {
    const [frames, began] = [[], performance.now()];
    let updates = 0;
    new MutationObserver(() => updates++).observe(
        document.querySelector(".board"), { subtree: true, characterData: true, childList: true });
    const note = (now) => {
        frames.push(now);
        now < began + 1000 * seconds ? requestAnimationFrame(note) : resolve([frames, updates]);
    };
    requestAnimationFrame(note);
})"""


@contextmanager
def chromium():
    """None if it is not installed."""
    if path := shutil.which("chromium") or shutil.which("chromium-headless-shell"):
        with sync_playwright() as playwright:
            yield playwright.chromium.launch(executable_path=path)
    else:
        report("Not timed", "chromium is not on PATH")
        yield None


def paint_and_frames(bench):
    """The board of 156 players: its first paint, and its frames under ten scores a second."""
    with bench.server() as server, chromium() as browser:
        for screen in SCREENS if browser else ():
            play = Play(server.client, bench.event())
            for _ in range(PLAYED // 50):
                play.skip(50)
            _measure(browser, play, screen)


def _measure(browser, play, screen):
    paints = []
    for _ in range(LOADS):
        page, milliseconds = _load(browser, play, screen)
        paints.append(milliseconds)
        page.close()
    report(f"First paint, {screen}", f"p50 {np.median(paints):.0f} ms, most {max(paints):.0f}")
    page, _ = _load(browser, play, screen)
    with ThreadPoolExecutor() as pool:
        posting = pool.submit(_post_steadily, play)
        frames, updates = page.evaluate(WATCH_FRAMES, SECONDS)
        posting.result()
    page.close()
    gaps = np.diff(frames)
    report(
        f"Each second, {screen}",
        f"{updates / SECONDS:.1f} updates, {len(gaps) / SECONDS:.0f} frames",
        f"between frames, p99 {np.percentile(gaps, 99):.0f} ms and most {gaps.max():.0f}",
    )


def _load(browser, play, screen):
    page = browser.new_page(viewport=SCREENS[screen])
    page.add_init_script(WATCH_FOR_BOARD)
    page.goto(str(play.client.base_url.join(f"/#/t/{play.id}")))
    return page, page.evaluate("painted")


def _post_steadily(play):
    began = time.monotonic()
    for count, score in enumerate(islice(play.scores(), SECONDS * UPDATES_A_SECOND)):
        time.sleep(max(0, began + count / UPDATES_A_SECOND - time.monotonic()))
        play.post(scores=[score])
