import csv
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.serving import KEY, Api, card, definition

HOSTILE = '=<img src=x onerror="alert(1)">'
NAME = "The pool\N{RIGHT SINGLE QUOTATION MARK}s name"
ORGANISERS = "Your organiser\N{RIGHT SINGLE QUOTATION MARK}s link"
GOLFERS = [
    "Scottie Scheffler",
    "Ludvig Åberg",
    "Tom Kim",
    "Si Woo Kim",
    "Shane Lowry",
    "Max Homa",
    "Adam Scott",
    "Jason Day",
]
SHEET = f"""Name\tPick 1\tPick 2
Ann\tschefler\tKim
Bo\taberg\tKim
Cy\tLowry\tLowry
{HOSTILE}\tHoma, Max\tDay
"""


@pytest.fixture
def event(client):
    """Of two rounds, with its golfers' skill in the order of their names."""
    api = Api(client)
    players = [
        {"id": f"p{n}", "name": name, "skill": {"mean": 2 - n / 2}}
        for n, name in enumerate(GOLFERS)
    ]
    api.put(**definition(rounds=2) | {"players": players})
    return api


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 320, "height": 640})
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def open_elsewhere(page, url):
    """As on another device."""
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    page.goto("about:blank")
    page.goto(url)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def link(page, label):
    return page.get_by_role("textbox", name=label).input_value()


def is_accessible(page):
    found = Axe().run(page)
    assert not found.violations_count, found.generate_report()


def is_sound(page):
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.locator("img").count() == 0


def make(event, **pool):
    made = event.client.post(f"{event.path}/pools", json={"name": "Office", **pool})
    made = made.raise_for_status().json()
    return made | {"page": f"{event.client.base_url}/#/t/{event.id}/pool/{made['id']}"}


def play_round(event, round, golfers=range(8)):
    """The first named is 4 under, and each is a stroke ahead of the next."""
    event.post(scores=[each for n in golfers for each in card(f"p{n}", round, n - 3)])


def test_a_pool_from_its_making_to_its_payouts(phone, client, event):
    page = phone
    page.goto(f"{client.base_url}/#/pools?t={event.id}&maker={KEY}")
    page.get_by_label(NAME).fill("Office")
    assert KEY not in page.url
    presets = event.read("pool-options")["presets"]
    for preset in [*presets[1:], presets[0]]:  # each is put in words, and can be made as it stands
        page.get_by_role("radio", name=preset["name"]).first.check()
        expect(page.locator(".rules")).to_contain_text("Pick 4 golfers")
        expect(page.locator(".rules")).not_to_contain_text(re.compile("undefined|null|NaN"))
        expect(page.locator("form:valid")).to_have_count(1)
    page.get_by_text("Change the picks").click()
    page.get_by_label("Golfers are picked from").select_option("free")
    page.get_by_label("Golfers in an entry").fill("2")
    page.get_by_label("How many of them count").fill("1")
    page.get_by_label("Tiebreak").select_option("best_golfer")
    page.get_by_label("Playing for").select_option("pot")
    expect(page.locator(".rules")).to_contain_text("1st gets 60%, 2nd gets 30% and 3rd gets 10%.")
    is_sound(page)
    press(page, "Make the pool")
    organiser, invitation = link(page, ORGANISERS), link(page, "Invitation link")

    press(page, "Add a sheet")
    page.get_by_label("paste them here").fill(SHEET)
    press(page, "Read what I pasted")
    expect(page.get_by_text("3 entries to fix")).to_be_visible()
    expect(page.get_by_role("button", name="Save the entries")).to_be_disabled()
    is_sound(page)
    press(page.get_by_role("group", name="Ann"), "Tom Kim")
    page.get_by_role("button", name="Do the same for 1 more").click()
    page.reload()  # which loses no fix
    second = page.get_by_role("group", name="Cy").get_by_role("combobox", name="Golfer 2")
    second.fill("adam scott")
    second.press("Enter")
    expect(page.get_by_text("Saving adds 4 entries.")).to_be_visible()
    press(page, "Save the entries")
    expect(page.locator(".listing li", has_text="Bo")).to_contain_text("Ludvig Åberg, Tom Kim")

    open_elsewhere(page, invitation)
    expect(page.locator(".entrants li")).to_have_count(4)
    expect(page.get_by_role("main")).not_to_contain_text("Scheffler")
    assert "invite" not in page.url
    follow(page, "Pick my golfers")
    page.get_by_label("Your name").fill("ann")
    page.get_by_label("Find a golfer").fill("aberg")
    page.get_by_role("checkbox").click()
    page.get_by_role("checkbox", name="Adam Scott").check()
    press(page, "Save entry")
    expect(page.get_by_role("alert")).to_have_text(re.compile("^ann has an entry already"))
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(2)
    is_sound(page)
    page.get_by_label("Your name").fill("Di")
    press(page, "Save entry")
    open_elsewhere(page, link(page, "Your private link"))
    follow(page, "See or change my picks")
    press(page, "Change my picks")
    press(page, "Drop Ludvig Åberg")
    page.get_by_role("checkbox", name="Si Woo Kim").check()
    press(page, "Save entry")
    expect(page.locator(".own-entry li")).to_have_text(["Adam Scott", "Si Woo Kim"])

    play_round(event, 1)
    follow(page, "See the standings")
    rows = page.locator(".standings tbody")
    expect(rows.locator("th")).to_have_text(["Ann", "Bo", "Di", "Cy", HOSTILE])
    expect(rows.nth(2).locator(".dropped")).to_contain_text("Scott +3")
    (pool,) = event.read("pools")["pools"]
    chances = {each["name"]: each for each in event.read(f"pools/{pool['id']}")["entries"]}
    chance = f"{100 * chances['Di']['win']['probability']:.1f}%"
    expect(page.locator(".mine dd").nth(2)).to_have_text(chance)
    expect(page.locator(".plot canvas")).to_be_visible()
    page.emulate_media(color_scheme="dark")
    is_sound(page)
    is_accessible(page)
    follow(page, "My golfers, and what I need")
    expect(page.locator(".needs")).to_contain_text("Si Woo Kim to play well")
    expect(page.locator(".needs")).to_contain_text("Scottie Scheffler to slip up")
    is_sound(page)
    follow(page, "Golfers")
    expect(page.get_by_role("row", name="Tom Kim").locator(".total")).to_have_text("2")

    open_elsewhere(page, organiser)
    follow(page, "Organise")
    press(page, "Change Cy")
    press(page, "Drop Adam Scott")
    page.get_by_role("checkbox", name="Jason Day").check()
    press(page, "Save entry")
    expect(page.get_by_text("Cy is saved.")).to_be_visible()
    follow(page, "Standings")
    follow(page, "See what changed")
    expect(page.locator(".changes p")).to_have_text(["Out: Adam Scott.", "In: Jason Day."])

    follow(page, "Standings")
    play_round(event, 2)
    event.post(event={"status": "final"})
    expect(page.locator(".standfirst")).to_have_text("Ann won.")
    paid = rows.locator("tr:first-child td:last-child")
    expect(paid).to_have_text(["30", "15", "5", "\N{EN DASH}", "\N{EN DASH}"])
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    lines = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert "Ann" in lines[1]
    assert f"'{HOSTILE}" in lines[-1]


def test_an_entry_from_tiers_set_by_hand_and_the_replacement_of_a_golfer_who_withdrew(phone, event):
    page, pool = phone, make(event, tiers=[{"size": 2}, {}], ties="winning_score")
    page.goto(f"{pool['page']}/organise?part=settings&organiser={pool['organiser']}")
    page.get_by_label("Jason Day").select_option("Tier 1")
    press(page, "Save the rules")
    expect(page.get_by_text("The rules are saved.")).to_be_visible()
    follow(page, "My picks")
    first = page.get_by_role("group", name="Tier 1")
    expect(first.locator(".choice > span")).to_have_text([*GOLFERS[:2], "Jason Day"])
    page.get_by_label("Your name").fill("Ann")
    page.get_by_label("winning score").select_option("12 under par")
    for name in "Scottie Scheffler", "Jason Day":  # the second takes the place of the first
        first.get_by_role("checkbox", name=name).check()
    press(page, "Save entry")
    expect(page.get_by_role("alert")).to_have_text("Pick 1 more golfer from Tier 2.")
    page.get_by_role("checkbox", name="Max Homa").check()
    press(page, "Save entry")
    expect(page.get_by_text("Ann: you are in")).to_be_visible()
    (entry,) = event.read(f"pools/{pool['id']}/entries")["entries"]
    assert (entry["players"], entry["winning_score"]) == (["p7", "p5"], -12)

    event.post(statuses=[{"player_id": "p5", "status": "wd"}])
    page.goto(f"{pool['page']}/organise?part=entries")
    expect(page.locator(".listing li")).to_contain_text("Max Homa withdrew")
    press(page, "Pick a replacement")
    expect(page.get_by_role("checkbox", name="Max Homa")).to_be_disabled()
    page.get_by_role("checkbox", name="Tom Kim").check()
    press(page, "Save entry")
    expect(page.locator(".listing .note")).to_have_text("Jason Day, Tom Kim")


def test_picks_under_a_cap_outlast_a_lost_reply(phone, event):
    salaries = {"p0": 900, "p1": 700, "p2": 100}
    page, pool = phone, make(event, picks=2, salary_cap=1500, salaries=salaries)
    page.goto(f"{pool['page']}/enter?invite={pool['invitation']}.")  # as a chat may pass it on
    page.get_by_label("Your name").fill("Ann")
    for name in GOLFERS[:2]:
        page.get_by_role("checkbox", name=name).check()
    expect(page.locator(".save-bar")).to_contain_text("100 over")
    press(page, "Drop Ludvig Åberg")
    page.get_by_role("checkbox", name="Max Homa").check()
    expect(page.locator(".save-bar")).to_contain_text("500 left")
    page.route("**/entries", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "Save entry")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    press(page, "Save entry")
    expect(page.locator(".own-entry li")).to_have_text(["Scottie Scheffler", "Max Homa"])


def test_a_replaced_link_stops_working_and_does_not_displace_the_new_one(phone, event):
    page, pool = phone, make(event, picks=2)
    old = f"{pool['page']}/organise?organiser={pool['organiser']}"
    page.goto(old)
    box = page.get_by_role("textbox", name=ORGANISERS)
    press(page, "Replace my link")
    expect(box).not_to_have_value(re.compile(pool["organiser"]))
    new = box.input_value()
    press(page, f"Copy: {ORGANISERS}")
    page.context.grant_permissions(["clipboard-read"])
    assert page.evaluate("navigator.clipboard.readText()") == new
    page.goto(old)
    page.wait_for_url(lambda url: "organiser=" not in url)
    expect(box).to_have_value(new)
    open_elsewhere(page, old)
    expect(page.get_by_role("alert")).to_contain_text("no longer works")
    expect(page.get_by_role("link", name="Organise")).to_have_count(0)


def test_a_large_pool_is_paged_and_searched_and_my_entry_stays_in_view(phone, visit, event):
    entries = [{"id": f"entry {n}", "players": [f"p{n % 8}"]} for n in range(120)]
    page, _ = phone, make(event, entries=entries)
    play_round(event, 1)
    visit(event, "pools")
    follow(page, "Office")
    rows = page.locator(".standings tbody")
    expect(rows).to_have_count(50)
    for _ in range(2):
        press(page, "Next")
        expect(page.locator(".pages")).not_to_contain_text("1 to 50")
    expect(rows).to_have_count(20)
    page.get_by_label("Find an entry").fill("y 119")
    expect(rows).to_have_count(1)
    follow(page, "entry 119")
    page.get_by_label("This is my entry").check()
    follow(page, "Standings")
    page.reload()
    expect(page.locator(".mine h2")).to_have_text("entry 119")
    expect(page.locator(".mine dd").first).to_have_text("T106")


def test_an_invitation_that_cannot_be_shown_can_be_replaced(phone, event):
    page, pool = phone, make(event, picks=1)
    page.goto(f"{pool['page']}/organise?key={KEY}")
    expect(page.get_by_text("It still works, but cannot be shown here")).to_be_visible()
    press(page, "Replace the invitation")
    open_elsewhere(page, link(page, "Invitation link"))
    follow(page, "Pick my golfers")
    expect(page.get_by_label("Your name")).to_be_visible()


def test_the_pool_of_a_cancelled_event_pays_nobody(phone, visit, event):
    make(event, entry_fee=10, entries=[{"id": f"e{n}", "players": [f"p{n}"]} for n in range(3)])
    play_round(event, 1)
    event.post(event={"status": "cancelled"})
    visit(event, "pools")
    follow(phone, "Office")
    expect(phone.get_by_text("The tournament was cancelled, so nobody has won.")).to_be_visible()
    (listed,) = event.read("pools")["pools"]
    pool = event.read(f"pools/{listed['id']}")
    assert (pool["final"], pool["unclaimed"]) == (True, 30)
    paid = {(each["win"]["probability"], each["final_payout"]) for each in pool["entries"]}
    assert paid == {(0, 0)}


def test_an_unrated_field_is_not_put_in_tiers_unasked(phone, client):
    api = Api(client)
    api.put(**definition() | {"players": [{"id": name, "name": name} for name in "ABCDEFGH"]})
    phone.goto(f"{client.base_url}/#/pools?t={api.id}&key={KEY}")
    expect(phone.get_by_text("Most of this field is not rated yet")).to_be_visible()
    expect(phone.get_by_role("radio", name="Pick 4, best 2 count")).to_be_checked()
