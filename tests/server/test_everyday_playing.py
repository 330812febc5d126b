"""Small jobs of a player's on the page, in one served town."""

import asyncio
import threading
from contextlib import asynccontextmanager, suppress

import pytest
from games import eventually
from pages import open_tab, press, say
from playwright.sync_api import expect
from quests import choosing
from stories import rows

from townsfolk import Client, Town
from townsfolk.game.session import serve
from townsfolk.models.roster import Choice
from townsfolk.server.api.serving import opened
from townsfolk.server.listener import Listener, listen
from townsfolk.server.visit import Visit

pytestmark = pytest.mark.browser
WHARF = """\
name: Wharf
start: 2026-03-02 09:00
settings: {sight: 3}
society:
  money: pence
  prices: {bread: 5, nails: 4}
  players_bring: {pence: 100, nails: 10}
places:
  - {name: Green, about: strolling, outdoor: true}
  - {name: Bakehouse, about: baking}
  - {name: Forge, about: ironwork}
residents:
  - {name: Joan Crumb, work: Bakehouse, inventory: {pence: 9, bread: 90}, sells: [bread],
      buys: [nails]}
  - {name: Brand Ashby, work: Forge, persona: The blacksmith., inventory: {pence: 0},
      buys: [nails]}
  - {name: Dr. Ward, work: Bakehouse}
actions:
  - {name: shoe_horse, about: Shoe a horse, who: [Brand Ashby], takes: {owner: person}, timeout: 5h}
"""


@pytest.fixture(scope="module")
def wharf(tmp_path_factory):
    """The town, its page's address, and the game's side of it. It is served from a thread."""
    folder, ready, stops = tmp_path_factory.mktemp("wharf"), threading.Event(), []
    (folder / "town.yaml").write_text(WHARF, encoding="utf-8")
    town = Town.create(folder / "world.db", folder / "town.yaml", model="dummy")
    town.advance("30m")
    listener = Listener(listen(port=0).socket, "a-key-for-this-test")

    @asynccontextmanager
    async def doors(session):
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        stops.append(lambda: loop.call_soon_threadsafe(task.cancel))
        async with opened(session, Visit(town, run="running", served=True), listener):
            ready.set()
            yield

    def keep_serving():
        choice = Choice(model=choosing("shoe_horse", "Wat"))
        with suppress(asyncio.CancelledError):
            asyncio.run(serve(town.path, choice, 10, print, doors))

    (thread := threading.Thread(target=keep_serving, daemon=True)).start()
    assert ready.wait(60)
    with Client(listener.address) as game:
        yield town, listener.address, game
    stops[0]()
    thread.join()


def enter(page, name):
    press(page, "Enter the town")
    say(page, "Your name", name)
    expect(page.get_by_role("heading", level=2)).to_have_text(name)


def turn_to(page, name):
    press(page.get_by_role("group", name="Who is here"), name)


def test_any_real_name_may_enter_unless_it_is_in_town(wharf, glance):
    _, address, game = wharf
    other, page = game.join("O’Brien", "Green"), glance(address)
    press(page, "Enter the town")
    for name, refusal in (("o’brien", "is in town already"), ("Dr. Ward", "too like a resident")):
        say(page, "Your name", name)
        expect(page.get_by_role("alert")).to_contain_text(refusal)
    page.keyboard.press("Escape")
    other.leave()
    for name in ("O’Brien", "Dr. Who", "राम"):
        enter(page, name)
        press(page, "Leave")


def test_a_purchase_is_made_once_with_the_one_who_was_chosen(wharf, glance):
    town, address, game = wharf
    enter(page := glance(address), "Robin")
    game.report("whereabouts", who="Robin", place="Bakehouse")
    turn_to(page, "Joan Crumb")
    trade, purse = open_tab(page, "Trade"), page.locator(".heading p")
    expect(trade.locator(".deal", has_text="Sell")).to_contain_text("5 pence each · wants 1")

    box = page.get_by_role("button", name="Buy bread").bounding_box()
    page.mouse.move(box["x"] + 9, box["y"] + 9)
    for click in (1, 2):
        page.mouse.down(click_count=click), page.mouse.up(click_count=click)
        expect(purse).not_to_contain_text("100 pence")
    page.route("**/v1/me/intents", lambda sent: (sent.fetch(), sent.abort()), times=1)
    with page.expect_response("**/v1/me/intents"):
        press(page, "Buy bread")
    open_tab(page, "Purse")
    expect(trade).to_contain_text("2 bread")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert game.resident("Joan")["inventory"]["bread"] == 88
    assert [fault for fault in page.faults if "ERR_FAILED" in fault] == page.faults
    page.faults.clear()

    open_tab(page, "Trade")
    (wren := game.join("Wren", "Bakehouse")).intend("say", to="Robin", text="Good day!")
    expect(page.locator(".upshot")).to_contain_text("Good day!")
    expect(page.get_by_role("button", name="Buy bread")).to_be_visible()
    turn_to(page, "Wren")
    open_tab(page, "Talk")
    (line := page.get_by_role("textbox", name="What you say")).fill("Joan overcharges.")
    wren.leave()
    expect(trade).to_contain_text("Wren has left.")
    line.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("this was not said")
    expect(line).to_have_value("Joan overcharges.")
    assert not rows(town, "utterances", speaker="Robin")
    turn_to(page, "Everyone")
    say(page, "What you say", "Good morning, all.")
    [greeting] = eventually(lambda: rows(town, "utterances", speaker="Robin"))
    assert sorted(greeting["listeners"]) == ["Dr. Ward", "Joan Crumb"]
    press(page, "Leave")


def test_a_player_finds_the_smith_and_sees_what_he_sets_out_to_do(wharf, glance):
    town, address, game = wharf
    enter(page := glance(address, reduced_motion="no-preference"), "Wat")
    panel = open_tab(page, "Go")
    page.get_by_role("searchbox").fill("smith")
    expect(panel.locator("li")).to_have_text(["Brand AshbyThe blacksmith.at Forge"])
    game.clock(speed=60)
    expect(page.get_by_label("Speed")).to_have_value("60")
    press(panel, "Brand Ashby")
    expect(page.get_by_role("button", name="Brand Ashby", pressed=True)).to_be_visible()
    game.clock(speed=10)
    expect(open_tab(page, "Trade")).to_contain_text("Give to Brand")
    expect(panel).not_to_contain_text("Brand buys")

    game.report("happening", place="Forge", text="A horse has thrown a shoe.", importance=8)
    attempt = page.locator(".attempts", has_text="Brand Ashby sets out to shoe horse (owner: Wat)")
    attempt.get_by_role("button", name="Done", exact=True).first.click()
    press(page, "Leave")
    expect(page.locator(".incident", has_text="✅")).to_contain_text("Ashby managed to shoe horse")
    assert rows(town, "events", kind="outcome", done=True)

    page.reload()
    expect(page.locator(".to-present.there")).to_have_text("Live")
