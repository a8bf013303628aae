"""Pictures, previews and who may frame what."""

import re
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image

from app.web.images import drawing
from tests.serving import Api, card, definition, score, server_thread, whole_round

AWKWARD = 'Åberg $x^$ <b>&"'


def picture(api, file_format="png", **choices):
    return api.client.get(f"{api.path}/image.{file_format}", params={"min_seq": api.seq, **choices})


def words(api, **choices):
    svg = ElementTree.fromstring(picture(api, "svg", **choices).raise_for_status().content)
    assert {each.tag.partition("}")[2] for each in svg.iter()}.isdisjoint({"script", "b", "text"})
    return svg.find(".//{*}description").text.split(" | ")


def tag(page, name):
    return re.search(f'"og:{name}" content="(.*)"', page.text)[1]


def test_each_view_says_what_the_snapshot_does_and_names_stay_text(api):
    players = definition()["players"]
    api.put(name=AWKWARD, players=[players[0] | {"name": AWKWARD}, *players[1:]])
    assert "The chart begins with the first scores." in words(api, view="chart")
    api.post(scores=[*card("p0", 1, -1), *whole_round()[18:]])
    win = f"{api.snapshot()['players'][0]['win']:.1%}"
    board = words(api)
    assert board[:3] == [
        AWKWARD,
        "Round 1 complete",
        "Not a forecast yet: most players are unrated",
    ]
    row = board.index(AWKWARD, 1)
    assert board[row - 1 : row + 4] == ["1", AWKWARD, "\N{MINUS SIGN}1", "F", win]
    chart = words(api, view="chart")
    assert chart[chart.index(AWKWARD, 1) + 1] == win
    assert {"Player 2", "+2", "Round 1"} <= set(words(api, player="p2"))


def test_a_picture_says_that_scores_before_play_are_starting_strokes(api):
    api.put(players=[{"id": f"p{n}", "name": f"P {n}", "starting_strokes": -n} for n in range(4)])
    api.snapshot()
    assert "Scores include starting strokes" in api.client.get(f"{api.path}/image.svg").text


def test_a_picture_has_its_size_and_theme(api):
    def drawn(**choices):
        return Image.open(BytesIO(picture(api, **choices).content))

    light, dark = drawn(), drawn(theme="dark", width=301, height=599)
    assert (light.size, light.getpixel((0, 0))) == ((1200, 630), (0xFC, 0xFB, 0xF7, 255))
    assert (dark.size, dark.getpixel((0, 0))) == ((301, 599), (0x13, 0x16, 0x14, 255))
    assert drawn(theme="transparent", width=400, height=200).getpixel((0, 0))[3] == 0


def test_a_picture_is_drawn_once_for_each_forecast(api, monkeypatch):
    drawn = []
    monkeypatch.setattr(drawing, "draw", lambda *given: drawn.append(given) or b"%d" % len(drawn))
    assert [picture(api, v=v).content for v in "ab"] == [b"1", b"1"]
    api.post(scores=[score()])
    assert picture(api).content == b"2"


@pytest.mark.parametrize(
    ("choices", "field"),
    [
        ({"width": 2161}, "width"),
        ({"height": 199}, "height"),
        ({"theme": "pink"}, "theme"),
        ({"view": "player"}, "player"),
        ({"player": "nobody"}, "player"),
        ({"colour": "dark"}, "colour"),
    ],
)
def test_a_picture_that_cannot_be_drawn_is_refused(api, choices, field):
    response = picture(api, **choices)
    assert (response.status_code, response.json()["field"]) == (422, field)


def test_a_link_previews_with_the_board_behind_a_prefix_too(api, client):
    api.put(name='"><script>')
    page = client.get(f"/t/{api.id}")
    assert tag(page, "title") == "&quot;&gt;&lt;script&gt;"
    assert client.get(tag(page, "image")).headers["content-type"] == "image/png"
    page = client.get(f"/t/{api.id}", headers={"X-Forwarded-Prefix": "/golf"})
    assert tag(page, "image") == f"{client.base_url}/golf{api.path}/image.png?v={api.seq}"


def test_only_an_embed_may_be_framed(api, client):
    pages = ["/", "/docs", "/static/embed/index.html", f"/t/{api.id}", "/p/a/b", "/embed/a/b"]
    for path in [*pages, api.path, "/metrics"]:
        assert "frame-ancestors 'none'" in client.get(path).headers["content-security-policy"]
    headers = client.get(f"/embed/{api.id}").headers
    assert "frame-ancestors" not in headers["content-security-policy"]
    assert "x-frame-options" not in headers


def test_where_reads_are_private_a_picture_needs_a_key_and_a_preview_says_nothing():
    with server_thread(private_reads=True) as client:
        ours, theirs = Api(client, "ours"), Api(client, "theirs")
        for api in ours, theirs:
            api.put(**definition())
        wanted = {"name": "Blog", "role": "embed", "tournaments": ["ours"]}
        key = client.post("/v1/keys", json=wanted).json()["key"]
        assert "skill" in client.get(ours.path).json()["players"][0]
        del client.headers["Authorization"]
        assert "skill" not in client.get(ours.path, params={"key": key}).json()["players"][0]
        assert picture(ours).status_code == 401
        assert picture(theirs, key=key).status_code == 403
        assert picture(ours, "svg", key=key).status_code == 200
        for path in "/t/", "/embed/":
            known, unknown = (client.get(path + each).text for each in ("ours", "absent"))
            assert known == unknown.replace("absent", "ours")


@pytest.mark.parametrize("private_reads", [False, True])
def test_an_address_for_publishing_is_refused_with_any_key_but_an_embeds(private_reads):
    with server_thread(private_reads=private_reads) as client:
        (api := Api(client)).put(**definition())
        keys = {
            role: client.post("/v1/keys", json={"name": "Blog", "role": role}).json()["key"]
            for role in ("embed", "read", "write")
        }
        assert client.get(f"{api.path}/image.svg").is_success  # a header is not published
        del client.headers["Authorization"]
        for path in f"/embed/{api.id}", f"{api.path}/image.svg":
            replies = [client.get(path, params={"key": key}) for key in keys.values()]
            assert [each.status_code for each in replies] == [200, 403, 403]
            assert "must not be in a public address" in replies[1].json()["detail"]
            assert ("x-frame-options" in replies[1].headers) == path.endswith(".svg")
