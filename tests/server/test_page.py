"""A saved town in a browser."""

import io
import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from pages import at, open_tab, say
from PIL import Image, ImageStat
from playwright.sync_api import expect
from stories import HAMLET, Scripted, doing, rows, sociable

pytestmark = pytest.mark.browser
MARKUP = "<img src=x onerror=alert(1)>"


def picture(page):
    return Image.open(io.BytesIO(page.locator(".map").screenshot())).convert("RGB")


def test_a_link_shows_its_moment_with_the_words_being_spoken(hamlet, serve, visit):
    line = rows(hamlet, "utterances")[1]
    page = visit(serve(hamlet) + at(line["time"], line["speaker"]))
    expect(page.locator(".bubble:visible")).to_contain_text(line["text"])
    expect(page.get_by_role("heading", level=2)).to_contain_text(line["speaker"])
    page.get_by_role("button", name="Back to the town").click()
    expect(page.locator(".conversation").first.locator(".line")).to_have_count(2)
    expect(page).to_have_url(re.compile(f"#time={line['time']}$"))


def test_someone_walking_is_drawn_on_the_way(hamlet, serve, visit):
    walk = rows(hamlet, "actions", manner="walk")[0]
    page = visit(serve(hamlet) + at(walk["start"]))
    tag, seen = page.locator(f'.tag[data-resident="{walk["resident"]}"]'), set()
    for seconds in (20, 22, 24):
        moment = (datetime.fromisoformat(walk["start"]) + timedelta(seconds=seconds)).isoformat()
        page.evaluate("hash => location.hash = hash", at(moment))
        expect(page.locator(".map")).to_have_attribute("data-time", moment)
        seen.add(tuple(tag.bounding_box().values()))
    assert len(seen) == 3, "it moves even in the half of a tile's time"


def test_the_map_shows_night_and_fire(hamlet, serve, visit):
    page = visit(serve(hamlet) + at("2026-03-02T11:06:00"))

    def look(moment):
        page.evaluate("hash => location.hash = hash", at(moment))
        expect(page.locator(".map")).to_have_attribute("data-time", moment)
        seen = picture(page)
        flame = sum(
            n for n, (r, g, b) in seen.getcolors(2**24) if r > 240 and 115 < g < 150 and b < 60
        )
        return sum(ImageStat.Stat(seen).mean), flame

    day, calm = look("2026-03-02T11:06:00")
    _, burning = look("2026-03-02T11:07:30")
    expect(page.locator(".alarm")).to_contain_text("on fire")
    night, _ = look("2026-03-03T01:00:00")
    assert burning > calm + 10
    assert night < 0.7 * day


def test_memories_are_scored_as_recall_scores_them(hamlet, serve, visit):
    page = visit(serve(hamlet) + at(hamlet.time.isoformat(), "Asha Noakes"))
    panel = open_tab(page, "Memory")
    page.get_by_role("searchbox").fill("poetry evening")
    page.keyboard.press("Enter")
    expect(panel).to_contain_text("would bring them to mind")
    for n, memory in enumerate(hamlet.recall("Asha", "poetry evening", 5)):
        shown = panel.locator(".memory").nth(n)
        expect(shown.locator("p")).to_have_text(memory["text"])
        scores = [f"{memory[term]:.2f}" for term in ("recency", "importance", "relevance")]
        expect(shown.locator("dd")).to_have_text(scores)


def test_a_mind_is_shown_as_it_was(hamlet, serve, visit):
    insight = rows(hamlet, "memories", kind="reflection", resident="Asha Noakes")[0]
    evidence = rows(hamlet, "memories", id=insight["evidence"][0])[0]
    page = visit(serve(hamlet) + at("2026-03-02T06:10:00", "Asha Noakes"))
    expect(open_tab(page, "Insights")).to_contain_text("has not reflected yet")
    page.evaluate("hash => location.hash = hash", at(insight["time"], "Asha Noakes"))
    tree = page.locator(".tree > li", has_text=insight["text"]).first
    expect(tree.locator("li .reason").first).to_contain_text(evidence["text"])
    page.evaluate("hash => location.hash = hash", at("2026-03-02T11:10:00", "Asha Noakes"))
    about = open_tab(page, "About")
    expect(about).to_contain_text("Runs the Tea Room. Chatty.")
    expect(about.locator(".knower")).to_contain_text(["Bram Ødegård"])
    reaction = rows(hamlet, "events", kind="reaction", resident="Asha Noakes")[0]
    change = open_tab(page, "Plan").locator(".revised", has_text=reaction["activity"])
    change.get_by_role("button", name="why?").click()
    expect(page.get_by_role("tabpanel").locator(".tree li li")).to_contain_text(["on fire"])


def test_the_town_shows_its_ties_its_news_and_its_bill(hamlet, serve, visit):
    knowers = hamlet.trace("the poetry evening")["knowers"]
    page = visit(serve(hamlet) + at("2026-03-02T06:00:00"))
    expect(open_tab(page, "Ties")).to_contain_text("0 have talked")
    news = open_tab(page, "News")
    news.get_by_role("button", name="the poetry evening").first.click()
    expect(news).to_contain_text("1 of 3 know")
    page.get_by_role("button", name="Present").click()
    expect(news).to_contain_text(f"{len(knowers)} of 3 know")
    expect(news.locator(".spread li li").first).to_contain_text(knowers[1]["words"])
    pairs = {frozenset(talk["residents"]) for talk in rows(hamlet, "events", kind="conversation")}
    expect(open_tab(page, "Ties").locator("line.talked")).to_have_count(len(pairs))
    expect(open_tab(page, "Cost").locator("dd").first).to_have_text(f"{hamlet.stats()['calls']:,}")


def test_a_whisper_agrees_with_the_records_and_a_later_resume(hamlet, serve, visit):
    words = "Hold a picnic at the Mill on March 3 at 2pm."
    page = visit(
        serve(hamlet, models={"model": sociable()}) + at("2026-03-02T09:00:00", "Cleo Wynn")
    )
    panel = open_tab(page, "Ask")
    say(page, "Whisper", words)
    expect(panel.locator(".whisper")).to_contain_text("at Mill, from 2026-03-03 14:00")
    expect(page.locator(".map")).to_have_attribute("data-time", "2026-03-03T10:00:00")
    [memory] = rows(hamlet, "memories", resident="Cleo Wynn", source="whispered")
    assert (memory["time"], "picnic" in memory["text"]) == ("2026-03-03T10:00:00", True)
    expect(open_tab(page, "Memory")).to_contain_text(memory["text"])
    planned = open_tab(page, "Plan").locator(".revised", has_text="14:00").inner_text()

    hamlet.run("34h", model=sociable())
    action = doing(hamlet, "Cleo Wynn", "2026-03-03T14:30:00")
    assert action["manner"] == "attend" and action["activity"] in planned
    end = hamlet.time.replace(tzinfo=UTC).timestamp()
    expect(page.get_by_role("slider")).to_have_attribute("max", f"{end:.0f}")
    page.evaluate("hash => location.hash = hash", at("2026-03-03T14:30:00", "Cleo Wynn"))
    expect(open_tab(page, "Why?").locator(".tree").first).to_contain_text(memory["text"])


def test_an_interview_in_the_past_knows_only_the_past(hamlet, serve, visit):
    model = Scripted(interview="I have heard of nothing at all.")
    page = visit(serve(hamlet, models={"model": model}) + at("2026-03-02T08:00:00", "Asha Noakes"))
    panel = open_tab(page, "Ask")
    expect(panel).to_contain_text("Asha is software")
    say(page, "Question", "How is the urn in the Tea Room?")
    expect(panel.locator(".answer summary")).to_contain_text("Mon 2, 08:00")
    assert "on fire" not in panel.locator(".answer details").text_content()
    page.get_by_role("button", name="Present").click()
    say(page, "Question", "Was the urn in the Tea Room on fire?")
    expect(panel.locator(".answer details").nth(1)).to_contain_text("on fire")


def test_everything_can_be_done_by_keyboard_on_a_dark_phone(hamlet, serve, visit):
    phone = {"viewport": {"width": 360, "height": 700}, "color_scheme": "dark"}
    page = visit(serve(hamlet) + at("2026-03-02T12:00:00"), **phone)
    page.keyboard.type("/millstone\n")
    expect(page.get_by_role("heading", level=2)).to_have_text("Millstone")
    say(page, "New state", "cracked")
    expect(page.locator(".alarm", has_text="cracked")).to_be_visible()
    assert rows(hamlet, "events", kind="object_state", object="Mill/millstone", state="cracked")
    page.get_by_role("slider").press("PageDown")
    expect(page.locator(".map")).to_have_attribute("data-time", "2026-03-03T09:00:00")
    page.keyboard.type("/bram\n")
    expect(page.get_by_role("heading", level=2)).to_contain_text("Bram Ødegård")
    page.get_by_role("tab", selected=True).press("ArrowRight")
    expect(page.get_by_role("tab", name="Choices")).to_be_focused()
    page.keyboard.press("Escape")
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate("getComputedStyle(document.documentElement).backgroundColor") < "rgb(5"


def test_markup_in_names_memories_and_speech_stays_text(make, serve, visit):
    town = make(HAMLET.replace("Bram Ødegård", f'"{MARKUP}"').replace("Hamlet", f'"{MARKUP}"'))
    town.run("10h", model=sociable())
    town.whisper(MARKUP, f"You like {MARKUP}.")
    line = rows(town, "utterances", speaker=MARKUP)[0]
    page = visit(serve(town) + at(line["time"]))
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(page.locator(".bubble:visible")).to_contain_text("<img" + line["text"])
    page.get_by_role("button", name="Present").click()
    expect(page.locator(".incident", has_text="whisper")).to_contain_text(
        f"{MARKUP} heard a whisper: “You like {MARKUP}.”"
    )
    expect(open_tab(page, "Ties").locator("title")).to_contain_text([MARKUP])
    open_tab(page, "People").get_by_role("button", name=MARKUP).first.click()
    expect(page.get_by_role("heading", level=2)).to_contain_text(MARKUP)
    expect(open_tab(page, "Memory")).to_contain_text(f"like {MARKUP}")
    assert page.locator("img[src=x]").count() == 0


def test_a_world_that_has_not_begun_says_so(make, serve, visit):
    page = visit(serve(make()))
    expect(page.locator(".notice")).to_contain_text("Nothing has happened yet")
    expect(page.get_by_role("tabpanel")).to_contain_text("Nobody has spoken yet")
    page.locator(".tag").first.click(force=True)
    expect(page.get_by_role("tabpanel")).to_contain_text("has done nothing yet")


def test_a_map_with_its_own_art_is_shown_in_it(make, write, serve, visit, tmp_path):
    plum = (120, 40, 140)
    Image.new("RGB", (8, 8), plum).save(tmp_path / "tiles.png")
    square = {"width": 12, "height": 12}
    tileset = {"name": "t", "firstgid": 1, "image": "tiles.png", "columns": 1, "tilecount": 1}
    shop = {"name": "Shop", "x": 16, "y": 16, "width": 48, "height": 48}
    tiled = {"tilewidth": 8, "tileheight": 8}
    layers = [
        {"type": "tilelayer", "name": "ground", "data": [1] * 144, **square},
        {"type": "objectgroup", "name": "places", "objects": [shop]},
    ]
    write(json.dumps(square | tiled | {"tilesets": [tileset | tiled], "layers": layers}), "m.tmj")
    town = make("map: m.tmj\nstart: 2026-03-02 12:00\nresidents: [Al]")
    seen = picture(visit(serve(town)))
    assert max(seen.getcolors(2**24))[1] == plum


def test_residents_are_shown_only_while_they_live_in_the_town(hamlet, write, serve, visit):
    page = visit(serve(hamlet) + at("2026-03-02T12:00:00"))
    hamlet.add(write("name,work\nDov Amsel,Mill\n", "more.csv"))
    hamlet.remove("Cleo Wynn")
    hamlet.run("29h")
    later = visit(page.url.partition("#")[0] + at("2026-03-03T10:30:00"))
    expect(later.locator(".incident", has_text="Cleo Wynn left town")).to_be_visible()
    names = ["Asha Noakes", "Bram Ødegård"]
    expect(open_tab(later, "People").locator("b")).to_have_text([*names, "Dov Amsel"])
    expect(later.locator('.tag[data-resident="Cleo Wynn"]')).to_have_count(0)
    # The first page finds the new house by itself, and keeps its moment.
    expect(page.locator(".sign", has_text="Dov Amsel")).to_have_count(1)
    expect(open_tab(page, "People").locator("b")).to_have_text([*names, "Cleo Wynn"])
