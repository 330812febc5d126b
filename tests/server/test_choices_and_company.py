"""Choices, groups, meetings, a game's actions and whole interviews, in a browser."""

import asyncio
import shutil
import threading
from pathlib import Path

import pytest
from pages import at, go_to, open_tab, press, say
from playwright.sync_api import expect
from stories import faithful, grouped, reader, rows

from townsfolk import Town
from townsfolk.models.base import LISTENER

pytestmark = pytest.mark.browser
ABOUT = "Should the old weir be taken down?"
NETHERBY = f"""\
name: Netherby
start: 2026-05-04 09:00
lore: [The old weir was built by monks.]
places: [{{name: Hall, about: meetings}}, {{name: Mill, about: grinding flour}}]
residents:
  - {{name: Ada Finch, work: Mill, persona: Chairs the council.}}
  - {{name: Ben Roake, work: Mill, memories: [Without the weir my wheel stops.]}}
  - {{name: Cora Bly, work: Mill, memories: [The weir flooded my kitchen.]}}
  - {{name: Dai Pugh, work: Mill, persona: An angler.}}
meetings:
  - {{at: 2026-05-04 12:00, place: Hall, chair: Ada Finch, about: "{ABOUT}", attend: everyone,
      vote: [take it down, keep it]}}
"""


@pytest.fixture(scope="module")
def _netherby(tmp_path_factory):
    folder, model = tmp_path_factory.mktemp("netherby"), faithful(reading=reader("news"))
    (folder / "town.yaml").write_text(NETHERBY, encoding="utf-8")
    town = Town.create(folder / "world.db", folder / "town.yaml", model="dummy")
    for name, find in {"Ada": "zeppelin", "Ben": "walrus", "Cora": "meteor", "Dai": "harp"}.items():
        town.whisper(name, f"Somebody found a {find}.", model=model)
    town.run("4h", model=model)
    return town


@pytest.fixture
def netherby(_netherby, tmp_path):
    return Town(shutil.copy(_netherby.path, tmp_path / "netherby.db"))


def test_a_vote_leads_to_each_voters_odds_and_the_memories_in_its_prompt(netherby, serve, glance):
    [meeting] = rows(netherby, "events", kind="meeting")
    lines = rows(netherby, "utterances", conversation=meeting["conversation"])
    vote = rows(netherby, "decisions", resident="Ben Roake", kind="vote")[-1]
    page = glance(serve(netherby) + at(meeting["time"]))
    held = page.locator(".conversation", has_text=f"A meeting, chaired by Ada Finch: {ABOUT}")
    expect(held.locator(".line [dir]")).to_have_text([line["text"] for line in lines])
    for option, count in meeting["tally"].items():
        side = page.locator(".vote").get_by_role("group", name=option)
        expect(side.locator("b")).to_have_text(str(count))
        expect(side.get_by_role("button")).to_have_count(count)

    press(page.get_by_role("group", name=vote["choice"]), "Ben")
    choice = page.locator(".choice").first
    expect(choice).to_contain_text(vote["question"])
    expect(choice.locator(".marked span")).to_have_text(vote["choice"])
    odds = [f"{vote['odds'][option]:.0%}" for option in vote["options"]]
    expect(choice.locator(".bars b")).to_have_text(odds)
    shown = netherby.why("Ben", decision=vote["id"])["because"]
    texts = [memory["text"] for memory in shown]
    assert {"Without the weir my wheel stops.", "The old weir was built by monks."} <= set(texts)
    expect(choice.locator(".prompted li > p")).to_have_text(texts)

    press(choice.locator("li", has_text="my wheel stops").first, "without it?")
    again = netherby.why("Ben", decision=vote["id"], without=shown[0]["id"])["with"]["odds"]
    expect(choice.get_by_role("status")).to_contain_text(f"{again[vote['choice']]:.0%} with it")
    go_to(page, lines[0]["time"], "Ben Roake")
    earlier = [d for d in rows(netherby, "decisions") if d["time"] <= lines[0]["time"]]
    count = sum(made["resident"] == "Ben Roake" for made in earlier)
    expect(page.locator(".picker")).to_contain_text(f"{count} choices")


def test_a_group_is_shown_with_all_who_joined_it(netherby, serve, glance):
    talks = grouped(netherby.export("utterances"), "conversation")
    began = rows(netherby, "events", kind="conversation")
    group = max(began, key=lambda e: len({line["speaker"] for line in talks[e["conversation"]]}))
    lines = talks[group["conversation"]]
    newcomer = next(line["speaker"] for line in lines if line["speaker"] not in group["residents"])
    page = glance(serve(netherby) + at(group["time"], newcomer))
    ours = [e for e in began if newcomer in e["residents"] and e["time"] == group["time"]]
    for _ in range(1 + sum(e["conversation"] < group["conversation"] for e in ours)):
        press(page, "Next conversation")
    press(page, "Back to the town")
    card = page.locator(".pinned")
    expect(card.locator("header")).to_contain_text(newcomer)
    expect(card.locator(".speaker")).to_have_text([f"{n['speaker'].split()[0]}:" for n in lines])


def test_a_conversation_jumped_to_stays_in_view_and_none_is_skipped(make, serve, glance):
    people = {"Ann": "Forge", "Bo": "Forge", "Cy": "Dairy", "Di": "Dairy"}
    residents = ", ".join(f"{{name: {name}, work: {work}}}" for name, work in people.items())
    town = make(f"start: 2026-03-02 09:00\nplaces: [Forge, Dairy]\nresidents: [{residents}]")
    model = faithful(reading=reader("news"))
    town.advance("1h")
    for name in people:
        town.whisper(name, f"Somebody found a walrus called {name}ton.", model=model)
    town.run("2h", model=model)
    began = rows(town, "events", kind="conversation")
    assert began[0]["time"] == began[1]["time"]
    page = glance(serve(town) + at(town.time.isoformat()))
    oldest = page.locator(".conversation", has_text=" and ".join(began[0]["residents"])).last
    oldest.locator(".moment").click()
    for talk in began[:3]:
        card = page.locator(".pinned")
        expect(card.locator("header .name")).to_have_text(talk["residents"])
        first = rows(town, "utterances", conversation=talk["conversation"])[0]
        expect(card.locator(".line").first).to_contain_text(first["text"])
        expect(card.locator("header")).to_be_in_viewport()
        press(page, "Next conversation")


def test_an_interview_is_a_whole_session(netherby, serve, glance):
    model, go_on = faithful(tone="supportive", regard="trust them more"), threading.Event()
    model.scripts["interview"], at_once = "I was thinking about the weir.", model.answer

    async def haltingly(prompt, seed):
        if prompt.task == "interview":
            LISTENER.get()("I was thinking ab")
            await asyncio.to_thread(go_on.wait, 60)
        return await at_once(prompt, seed)

    model.answer = haltingly
    address = serve(netherby, models={"model": model})
    page = glance(address + at(netherby.time.isoformat(), "Ben Roake"))
    panel = open_tab(page, "Ask")
    page.get_by_label("Interviewer’s name").fill("Priya")
    page.get_by_label("Interviewer’s role").fill("a reporter")
    page.get_by_label("Add a resident").select_option("Cora Bly")
    page.get_by_label("Show trust").check()
    say(page, "Question", "Take your time.")
    expect(panel.locator(".coming .line")).to_have_text(["Take your time.", "Ben: I was thinking…"])

    # An interview that hangs holds up no change.
    say(page, "Whisper", "The well is low.")
    expect(panel.locator(".whisper")).to_contain_text("Became a memory")
    go_on.set()
    expect(panel.locator(".answer .speaker")).to_have_text(["Ben:", "Cora:"])
    say(page, "Question", "Well done.")
    expect(panel.locator(".trust p")).to_have_text(["Ben: 1 → 2", "Cora: 1 → 2"])
    asked = [prompt.transcript() for prompt in model.prompts if prompt.task == "interview"][-1]
    assert "Priya, a reporter" in asked and "Take your time." in asked

    page.reload()
    expect(open_tab(page, "Ask").locator(".answer summary").last).to_contain_text("trust 2 ▲")
    page.get_by_text("Feedback on your questions").click()
    press(page, "Use the rubric first-session")
    press(page, "Give feedback")
    expect(panel.locator(".feedback")).to_contain_text("a model's opinion")
    with page.expect_download() as download:
        press(page, ".md", "link")
    assert "**Priya:** Well done." in Path(download.value.path()).read_text("utf-8")
    assert not rows(netherby, "events", kind="interview")

    press(page, "End")
    page.get_by_label("Let it be remembered").check()
    say(page, "Question", "Is the pike back?")
    expect(open_tab(page, "Memory")).to_contain_text('Priya asked me: "Is the pike back?"')
