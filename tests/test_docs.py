"""The guides' examples run and give what the guides say, and every link leads somewhere."""

import json
import os
import re
import subprocess
from contextlib import chdir
from datetime import UTC, date, datetime
from functools import cache
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from app.cli import cli
from tests.espn_schedule import Schedule
from tests.feed_bodies import Event
from tests.feeding import mock_espn
from tests.history_files import write_folder
from tests.open_meteo_site import mock_open_meteo
from tests.owgr_site import generated, mock_owgr, player
from tests.services import find_program
from tests.serving import KEY, Api, definition, server_thread

ROOT = Path(__file__).parents[1]
DOCS = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [*ROOT.glob("*.md"), ROOT / "examples" / "README.md", *DOCS]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```\n", re.DOTALL | re.MULTILINE)
SECRET = "whsec_" + "Z3VpZGVz" * 4
# These run until Ctrl-C, and have tests of their own. Here only their options are checked.
LASTING = {"serve", "worker", "follow", "demo"}
# To spare each `cutline` its imports, the shell hands it to this process. test_install.py installs.
SHELL = """
set -euo pipefail
exec 3>&1 4<&0 </dev/null
cutline() {
    printf '%s\\0' "$@" >.arguments; env -0 >.environment; echo >&3
    read -r <&4; cat .output
}
curl() { command curl --silent --show-error --fail --noproxy '*' "$@"; echo; }
pip() { :; }
make() { command make --dry-run --directory "$ROOT" "$@"; }
"""


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    where = {"data_dir": folder, "database_url": None, "redis_url": None}
    with server_thread(webhook_secret=SECRET, **where) as client:
        yield SimpleNamespace(client=client, folder=folder, url=str(client.base_url).rstrip("/"))


@pytest.fixture
def server(shared_server, monkeypatch, _own_settings):
    monkeypatch.setenv("CUTLINE_DATA_DIR", str(shared_server.folder))
    monkeypatch.setenv("CUTLINE_WEBHOOK_SECRET", SECRET)
    monkeypatch.setenv("CUTLINE_API_KEY", KEY)
    return shared_server


@pytest.fixture(autouse=True)
def _own_folder(tmp_path):
    with chdir(tmp_path):
        yield


def shell_environment():
    return dict(pair.split("=", 1) for pair in Path(".environment").read_text().split("\0")[:-1])


def run_command():
    arguments = Path(".arguments").read_text().split("\0")[:-1]
    arguments += ["--help"] * (arguments[0] in LASTING)
    done = CliRunner().invoke(cli, arguments, env=shell_environment(), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    Path(".output").write_text(done.stdout)


def run_shell(blocks):
    """Run them in one shell, and return each one's output."""
    find_program("curl", "curl")
    script = "".join(f"{{\n{code}}} >.block{number}\n" for number, code in enumerate(blocks))
    command = ["bash", "-c", f"ROOT='{ROOT}'{SHELL}{script}env -0 >.environment"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as shell:
        for _ in shell.stdout:
            run_command()
            os.write(shell.stdin.fileno(), b"\n")
    assert shell.returncode == 0
    return [Path(f".block{number}").read_text() for number in range(len(blocks))]


def shortened(reply, shown):
    """The part of a reply that a page shows. A simulated figure need only be close."""
    if isinstance(shown, dict):
        return {name: shortened(reply[name], each) for name, each in shown.items()}
    if isinstance(shown, list) and shown:
        return [shortened(*pair) for pair in zip(reply, shown, strict=False)]
    return pytest.approx(reply, abs=0.02) if isinstance(shown, float) else reply


def follow(page, server=None):
    """A `json` or `text` block just after a shell block is what its last command prints, and a
    comment after a `print` is what that prints.
    """
    text = (ROOT / page).read_text()
    if server:
        text = re.sub(r"http://127\.0\.0\.1:8000|https://golf\.example\.com", server.url, text)
        text = re.sub(r"\bspring\b", f"spring_{Path(page).stem}", text)
    blocks = list(FENCE.finditer(text))
    shell = [block for block in blocks if block[1] == "sh"]
    python = "".join(block[2] for block in blocks if block[1] == "python")
    assert shell or python
    for code in python, *(block[2] for block in shell):
        assert not re.search(r"://(?!127\.0\.0\.1:)", code), "An example may call only loopback"

    for block, output in zip(shell, run_shell([each[2] for each in shell]), strict=True):
        shown = FENCE.match(text, block.end() + 1)
        if shown and shown[1] == "json":
            reply = json.loads(output.strip().splitlines()[-1])
            assert shortened(reply, json.loads(shown[2])) == json.loads(shown[2])
        elif shown and shown[1] == "text":
            assert set(shown[2].splitlines()) <= set(output.splitlines())

    printed = []
    with patch.dict(os.environ, shell_environment()):
        exec(python, {"print": lambda *parts: printed.append(" ".join(map(str, parts)))})
    assert printed == re.findall(r"print\(.*\)  # (.*)", python)


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/guides/pools.md",
        "docs/guides/scores.md",
        "docs/guides/trading.md",
        "docs/guides/servers.md",
        "docs/reference/client.md",
    ],
)
def test_a_guide_to_the_server(page, server):
    follow(page, server)


def test_the_guide_to_embeds(server):
    Api(server.client, "spring_embed").put(**definition())
    follow("docs/guides/embed.md", server)
    assert Path("spring_embed.png").read_bytes().startswith(b"\x89PNG")


def test_the_guide_to_the_library(history):
    write_folder(history, Path("results"))
    follow("docs/guides/library.md")


def test_the_guide_to_following(monkeypatch):
    now = datetime.now(UTC)
    with mock_espn() as espn, mock_owgr() as owgr, mock_open_meteo() as meteo:
        for name, source in {"ESPN": espn, "OWGR": owgr, "OPEN_METEO": meteo}.items():
            monkeypatch.setenv(f"CUTLINE_{name}_URL", source.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        Schedule(espn, Event(start=now).play(1, 9))
        owgr.ranked = [player(1, "Arlo Heath")]
        owgr.add(generated(7, date(now.year - (now.month == 1), 1, 11)))
        follow("docs/guides/follow.md")


@cache
def parsed(page):
    return MarkdownIt().enable("table").parse(page.read_text())


def links(page):
    """Each file of this project that it links to, with any anchor."""
    for token in (each for block in parsed(page) for each in block.children or ()):
        target = urlsplit(token.attrs.get("href") or token.attrs.get("src") or "")
        if not target.scheme and (target.path or target.fragment):
            yield (page.parent / (target.path or page.name)).resolve(), target.fragment


def anchors(page):
    """As GitHub makes them from the headings."""
    for opening, heading in pairwise(parsed(page)):
        if opening.type == "heading_open":
            words = "".join(each.content for each in heading.children)
            yield re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.relative_to(ROOT)}: {file.name}#{anchor}"
        for page in PAGES
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_index_links_to_every_page():
    index = ROOT / "docs" / "README.md"
    assert set(DOCS) - {file for file, _ in links(index)} == {index}
    assert index in {file for file, _ in links(ROOT / "README.md")}


def test_every_path_that_a_page_names_exists():
    path = re.compile(r"`((?:app|cutline|sim_core|benchmarks|migrations|tests)/[\w/.-]*)`")
    named = {each for page in DOCS for each in path.findall(page.read_text())}
    assert "app/wiring.py" in named
    assert [each for each in named if not (ROOT / each).exists()] == []
