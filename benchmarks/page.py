"""Time the page in Chromium: its first paint of 156 players, and its frames under updates.

    python benchmarks/page.py

It needs `chromium` on PATH. Each load is in a new profile, so nothing is cached.
"""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright
from service import SCORES, new_tournament, server

from app.replay.script import Json
from app.replay.sender import Sender

LOADS = 9
UPDATES_A_SECOND = 10
SECONDS = 20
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


def load(browser: Browser, url: str, screen: str) -> tuple[Page, float]:
    page = browser.new_page(viewport=SCREENS[screen])
    page.add_init_script(WATCH_FOR_BOARD)
    page.goto(url)
    return page, page.evaluate("painted")


def post_steadily(sender: Sender, scores: list[Json]) -> None:
    began = time.monotonic()
    for count, score in enumerate(scores):
        time.sleep(max(0, began + count / UPDATES_A_SECOND - time.monotonic()))
        sender.post({"scores": [score]})


def measure(browser: Browser, url: str, screen: str) -> None:
    with new_tournament(url) as (sender, path), ThreadPoolExecutor() as pool:
        for first in range(0, PLAYED, 50):
            sender.predictions(sender.post({"scores": SCORES[first : first + 50]})["seq"])
        board, paints = f"{url}/#/t/{path.rpartition('/')[2]}", []
        for _ in range(LOADS):
            page, milliseconds = load(browser, board, screen)
            paints.append(milliseconds)
            page.close()
        page, _ = load(browser, board, screen)
        posting = pool.submit(post_steadily, sender, SCORES[PLAYED:][: SECONDS * UPDATES_A_SECOND])
        frames, updates = page.evaluate(WATCH_FRAMES, SECONDS)
        posting.result()
        page.close()
    gaps = np.diff(frames)
    print(
        f"{screen}: first paint {np.median(paints):.0f} ms (slowest {max(paints):.0f}); "
        f"{updates / SECONDS:.1f} updates and {len(gaps) / SECONDS:.0f} frames a second; "
        f"between frames, p99 {np.percentile(gaps, 99):.0f} ms and at most {gaps.max():.0f}"
    )


def main() -> None:
    with server() as (url, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium") or "chromium")
        for screen in SCREENS:
            measure(browser, url, screen)


if __name__ == "__main__":
    main()
