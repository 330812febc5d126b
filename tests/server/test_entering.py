"""Entering a served town from the page, and what the page shows of it afterwards."""

from datetime import datetime, timedelta
from itertools import pairwise

import httpx2
import pytest
from halting import FIRST_HALF, GO_ON, SECOND_HALF, served
from pages import press, say
from playwright.sync_api import expect
from stories import rows

from townsfolk import Town
from townsfolk.server.documents import Documents
from townsfolk.server.visit import Visit

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def village(tmp_path):
    town = Town.create(tmp_path / "village.db", "alderford", model="dummy")
    town.advance("2h")
    return town


def join_without_the_page(address):
    """Only the key's holder may, and only from the page's own site."""
    route, name = address.partition("?")[0] + "viewer/players", {"name": "Wren"}
    key = {"Cookie": f"townsfolk_token={address.partition('=')[2]}"}
    with httpx2.Client(trust_env=False) as http:
        return [
            http.post(route, json=name).status_code,
            http.post(route, json=name, headers=key | {"Origin": "http://localhost:9"}).status_code,
            http.post(route, json={"name": MARKUP}, headers=key).status_code,
        ]


@pytest.mark.browser
def test_a_visitor_enters_talks_trades_and_is_seen_afterwards(village, serve, visit):
    with served(village.path, speed=120) as address:
        assert join_without_the_page(address) == [401, 403, 400]
        page = visit(address)
        press(page, "Enter the town")
        say(page, "Your name", "Agnes")
        expect(page.get_by_role("alert")).to_contain_text("too like a resident's name")
        say(page, "Your name", "Robin")
        expect(page.locator('.tag.chosen[data-resident="Robin"]')).to_be_visible()
        press(page, "Show the whole town")
        page.locator('.sign[data-path="Forge"]').click()
        expect(page.get_by_role("group", name="Who is here")).to_contain_text("Brand Ashby")

        say(page, "What you say", MARKUP)
        heard = page.locator(".heard .line")
        expect(heard).to_have_text([f"Robin: {MARKUP}", f"Brand: {FIRST_HALF}…"])
        (village.path.parent / GO_ON).touch()
        talk = [f"Robin: {MARKUP}", f"Brand: {FIRST_HALF} {SECOND_HALF}"]
        expect(heard).to_have_text(talk)

        page.set_viewport_size({"width": 360, "height": 700})
        page.reload()
        expect(heard).to_have_text(talk)
        press(page, "Trade", "tab")
        page.get_by_label("Pay").select_option("1")
        press(page, "Buy tools")
        press(page, "Purse", "tab")
        expect(page.get_by_role("tabpanel")).to_contain_text("80 pence, 1 tool")
        expect(page.get_by_role("tabpanel")).to_contain_text("pence to Brand Ashby")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        press(page, "Leave")
        expect(page.locator(".incident").first).to_contain_text("Robin left the town")
        page.goto("about:blank")

    reply = rows(village, "utterances", speaker="Brand Ashby", listeners=["Robin"])[0]
    page = visit(f"{serve(village)}#time={reply['time']}&resident=Robin")
    expect(page.locator(".bubble:visible")).to_contain_text(SECOND_HALF)
    expect(page.locator(".conversation .line")).to_have_count(2)
    expect(page.get_by_role("heading", level=2)).to_have_text("Robin")
    press(page, "Present")
    expect(page.locator(".heading")).to_contain_text("not in town")
    expect(page.get_by_role("button", name="Enter the town")).to_have_count(0)


def test_the_chronicle_tells_each_public_deed_once_and_no_private_one(village):
    documents = Documents(Visit(village))
    village.advance("3d")
    first = documents.chronicle()
    village.advance("7d")
    told = first["happenings"] + documents.chronicle(**first["read"])["happenings"]
    deeds = [happening for happening in told if happening["kind"] == "deed"]
    assert {"election", "tax_set"} <= {deed["deed"] for deed in deeds}
    assert [deed["text"] for deed in deeds] == [news["text"] for news in village.society()["news"]]
    assert told == documents.chronicle()["happenings"]


def test_a_dormant_walker_is_given_a_road_even_in_the_middle_of_its_walk(village, monkeypatch):
    *_, walk = rows(village, "actions", manner="walk")
    documents = Documents(Visit(village))
    town = documents.town()

    def path_in(number):
        actions = documents.stretch(number)["actions"]
        theirs = (a for a in actions if (a["resident"], a["manner"]) == (walk["resident"], "walk"))
        return max(theirs, key=lambda action: action["id"])["path"]

    assert all(a["path"] for a in documents.stretch(0)["actions"] if a["manner"] == "walk")
    path = path_in(0)
    assert len(path) > 10
    assert all(abs(x - u) + abs(y - v) == 1 for (x, y), (u, v) in pairwise(path))
    assert all(town["ground"][y][x] != "#" for x, y in path)
    under_way = datetime.fromisoformat(walk["start"]) + timedelta(seconds=5) - town["start"]
    monkeypatch.setattr("townsfolk.server.timeline.STRETCH", under_way)
    assert path_in(1) == path
