"""Small jobs on the page of a saved or running town, each of which once went wrong."""

import re
from datetime import timedelta

import pytest
from pages import Held, at, go_to, open_tab, press, say
from playwright.sync_api import expect
from stories import HAMLET, MARKET, rows, sociable
from typer.testing import CliRunner

from townsfolk.cli.app import app

pytestmark = pytest.mark.browser


def search_memory(page, words):
    panel = open_tab(page, "Memory")
    page.get_by_role("searchbox").fill(words)
    page.keyboard.press("Enter")
    expect(panel).to_contain_text("would bring them to mind")
    return panel.locator(".memory p")


def test_a_long_dormant_resident_is_shown_as_it_would_wake(make, serve, glance):
    town = make(MARKET)
    town.run("2h")
    town.advance("8d")
    page = glance(serve(town) + at(town.time.isoformat(), "Bess Oven"))
    recalled = [memory["text"] for memory in town.recall("Bess", "bread", 30)]
    assert set(recalled) - {memory["text"] for memory in town.export("memories")}
    expect(search_memory(page, "bread")).to_contain_text(recalled)
    expect(page.locator(".memory .moment").first).to_contain_text("Mar 2026")
    plan = open_tab(page, "Plan")
    expect(plan).to_contain_text("is dormant")
    expect(plan.locator(".entry.current")).to_contain_text(town.why("Bess")["activity"])


def test_asking_searching_and_recall_agree_at_the_very_second_of_a_memory(hamlet, serve, glance):
    sight, question = "The urn at Tea Room is on fire.", "Is the urn on fire?"
    [memory] = rows(hamlet, "memories", resident="Asha Noakes", text=sight)
    page = glance(serve(hamlet) + at("2026-03-02T11:07:59", "Asha Noakes"))
    for moment, known in (("2026-03-02T11:07:59", False), (memory["time"], True)):
        go_to(page, moment, "Asha Noakes")
        recalled = [one["text"] for one in hamlet.recall("Asha", question, at=moment)]
        expect(search_memory(page, question)).to_contain_text(recalled)
        panel = open_tab(page, "Ask")
        say(page, "Question", question)
        answer = panel.locator(".sitting + .transcript .answer", has_text=moment[11:16])
        assert (sight in answer.text_content(), sight in recalled) == (known, known)
    arguments = ["recall", str(hamlet.path), "Asha", question, "--at", "2026-03-02 11:07"]
    printed = CliRunner().invoke(app, arguments).output
    assert "Tea Room" in printed and sight not in printed


def test_a_thing_changed_and_changed_back_is_remembered_in_order(hamlet, serve, glance):
    page = glance(serve(hamlet) + "#place=Mill/millstone&time=2026-03-03T10:00:00")
    for typed, shown in (("It is now Broken.", "It is broken."), ("As usual", "It is as usual.")):
        say(page, "New state", typed)
        expect(page.locator(".sheet .card")).to_contain_text(shown)
        expect(page.get_by_role("button", name="Change")).to_be_enabled()
    hamlet.run("29h", model=sociable())
    hamlet.set_state("millstone", "broken")
    hamlet.run("1745m", model=sociable())
    seen = [m["text"] for m in rows(hamlet, "memories", resident="Cleo Wynn", source="seen")]
    states = [text.removeprefix("The millstone at Mill is ") for text in seen if "stone at" in text]
    assert states == ["broken.", "no longer broken.", "broken."]


def test_a_whisper_and_an_announcement_are_shown_once_and_confirmed(hamlet, serve, glance):
    page = glance(
        serve(hamlet, models={"model": sociable()}) + at("2026-03-02T12:00:00", "Cleo Wynn")
    )
    held, panel = Held(page, "whisper"), open_tab(page, "Ask")
    say(page, "Whisper", "The well is low.")
    open_tab(page, "Plan")
    expect(open_tab(page, "Ask").locator(".whisper")).to_have_text("“The well is low.”")
    say(page, "Whisper", "The well is low.")
    held.let_go()
    expect(panel.locator(".whisper")).to_have_text([re.compile("Became a memory")])
    assert len(rows(hamlet, "events", kind="whisper")) == 1

    press(page, "Back to the town")
    open_tab(page, "News")
    say(page, "Announcement", "It is so!")
    expect(panel.locator(".announced")).to_contain_text("Announced to 3 residents: “It is so!”")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_back_undoes_each_selection_and_leaves_the_clock_alone(hamlet, serve, glance):
    page = glance(serve(hamlet) + at("2026-03-02T12:00:00"))
    heading = page.get_by_role("heading", level=2)
    press(open_tab(page, "People"), "Cleo Wynn")
    press(open_tab(page, "About"), "Works at Mill")
    press(page, "Present")
    for shown in ("Cleo Wynn", "Hamlet"):
        # The address catches up with the clock a moment later, which can cancel a step back.
        page.wait_for_url(lambda address: "T12:00" not in address)
        page.go_back()
        expect(heading).to_contain_text(shown)
    page.wait_for_url(lambda address: "T12:00" not in address)
    page.go_forward()
    expect(heading).to_contain_text("Cleo Wynn")
    expect(page.locator(".map")).to_have_attribute("data-time", hamlet.time.isoformat())


def test_a_live_page_keeps_up_with_a_fast_run_and_says_when_that_ends(hamlet, serve, glance):
    viewing = glance(serve(hamlet) + at("2026-03-02T12:00:00"))
    page = glance(serve(hamlet, run="running"), reduced_motion="no-preference")
    expect(page).to_have_url(re.compile("#$"))
    page.reload()
    expect(page.locator(".to-present.there")).to_have_text("Live")
    # At 20 times real time, these 20 minutes would take far longer than the test waits.
    hamlet.run(until=hamlet.time + timedelta(minutes=20))
    expect(page.locator(".map")).to_have_attribute("data-time", hamlet.time.isoformat())

    advice = viewing.locator(".ending", has_text="Its run ended on Tue 3, 10:20").locator("code")
    expect(advice).to_have_text(f"townsfolk run --world {hamlet.path} --for 2d")
    expect(viewing.locator(".to-present")).to_have_text("Present")


def test_totals_are_of_those_in_town_and_nothing_unread_is_called_empty(hamlet, serve, glance):
    knowers = {one["resident"] for one in hamlet.trace("the poetry evening")["knowers"]}
    hamlet.remove("Bram Ødegård")
    hamlet.remove("Mill")
    hamlet.run("29h")
    page = glance(
        serve(hamlet) + at("2026-03-03T10:30:00"), viewport={"width": 1280, "height": 720}
    )
    routes = ("chronicle.json*", "topics.json", "acquaintances.json")
    held = [Held(page, route) for route in routes]
    page.reload()
    for tab, what in (("Talk", "what has happened"), ("Ties", "who knows"), ("News", "the topics")):
        expect(open_tab(page, tab)).to_contain_text(f"Reading {what}")
    for route in held:
        route.let_go()
    page.get_by_role("button", name="the poetry evening").first.click()
    expect(page.locator(".figure")).to_contain_text(f"{len(knowers - {'Bram Ødegård'})} of 2 know")
    expect(page.locator(".spread .knower").last).to_be_in_viewport(ratio=1)
    ties = open_tab(page, "Ties")
    expect(ties.locator(".figure")).to_contain_text("of 1 know each other")
    expect(ties.locator(".graph title")).to_have_text(["Asha Noakes", "Cleo Wynn"])

    closed = page.locator(".sign.closed")
    expect(closed).to_have_text(["closed for goodMill"])
    go_to(page, "2026-03-02T19:00:00")
    expect(closed).to_have_text(["closedTea Room"])
    closed.click()
    expect(page.locator(".sheet")).to_contain_text("Closed. Today it is open from 08:00 to 19:00.")


def test_anyone_can_be_found_and_any_script_read(make, serve, glance):
    names = [
        "Annabel Fry",
        "Joanna Roe",
        *(f"Anne{c} Hay" for c in "bcdfghjk"),
        "Ann Lee",
        "王小明",
    ]
    hebrew = "Asha אמרה לי שהבאר יבשה."
    town = make(HAMLET + "".join(f"  - {{name: {name}, home: Lodge}}\n" for name in names))
    town.whisper("Cleo", hebrew)
    page = glance(serve(town))
    found, field = page.locator("#found li"), page.get_by_role("combobox", name="Find")
    field.fill("Ann")
    expect(found.first).to_have_text("Ann Lee")
    expect(found.nth(10)).to_have_text("Joanna Roe")
    field.press("ArrowUp")
    expect(found.last).to_have_attribute("aria-selected", "true")
    expect(found.last).to_be_in_viewport()
    field.fill("miller")
    expect(found).to_have_text(["Cleo Wynn"])

    field.fill("")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send(
        "Input.imeSetComposition", {"text": "ann", "selectionStart": 3, "selectionEnd": 3}
    )
    field.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    keyboard.send("Input.insertText", {"text": "小明"})
    expect(field).to_have_value("小明")
    expect(page.locator(".incident [dir=rtl]")).to_have_text(hebrew)
    field.press("Enter")
    expect(page.get_by_role("heading", level=2)).to_contain_text("王小明")
