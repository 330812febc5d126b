"""Private words reach neither a replay, nor a report, nor another player."""

import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from games import MARKET, serving
from playwright.sync_api import expect
from stories import command, rows
from telltales import (
    ALICE_SAYS,
    ALICES,
    BOBS,
    BOTH_MODELS,
    CONFIDED,
    SECRETS,
    Telltale,
    live_on,
    play,
    says,
)

from townsfolk import Experiment, Report, Town

MARKS = (ALICES, BOBS, CONFIDED)


@pytest.fixture(scope="module")
def told(request, tmp_path_factory):
    """Tests only read it."""
    folder, model = tmp_path_factory.mktemp("told"), Telltale(getattr(request, "param", True))
    (folder / "town.yaml").write_text(SECRETS + "evaluate: {topics: [pondering]}\n", "utf-8")
    live_on(town := Town.create(folder / "world.db", folder / "town.yaml", model="dummy"), model)
    town.interview("Rafe", f"Do you like {BOBS} beans?", remember=True, model=model)
    town.whisper("Rafe", "The well is low.", model=model)
    return town


def marks_in(*paths):
    content = b"".join(path.read_bytes() for path in paths if path.is_file()).lower()
    return {mark for mark in MARKS if mark.encode() in content}


@BOTH_MODELS
def test_a_replay_repeats_nothing_private_unless_it_is_asked_to(told, tmp_path):
    site, before = tmp_path / "site", told.path.read_bytes()
    assert "give --export too" in command("view", told.path, "--with-private").stderr
    assert command("view", told.path, "--export", site, "--with-private").returncode == 0
    assert marks_in(*site.rglob("*")) == set(MARKS)
    done = command("view", told.path, "--export", site)
    assert done.returncode == 0 and "--with-private" in done.stderr
    assert marks_in(*site.rglob("*")) == set()
    assert told.path.read_bytes() == before
    assert "The well is low." in (site / "viewer/residents/3/stream.json").read_text("utf-8")
    bill = json.loads((site / "viewer/bill.json").read_bytes())
    assert (bill["calls"], bill["parent"]) == (told.stats()["calls"], None)


def test_an_untold_confidence_is_all_that_its_towns_replay_lacks(make, tmp_path):
    town = make(SECRETS.replace("trusts: [Sim Anvil]", ""))
    town.run("4h", model=Telltale(paraphrases=False))
    assert command("view", town.path, "--export", "site").returncode == 0
    assert marks_in(*(tmp_path / "site").rglob("*")) == set()
    streams = (tmp_path / "site").glob("viewer/residents/*/stream.json")
    shown = {m["id"] for path in streams for m in json.loads(path.read_bytes())["memories"]}
    [lacking] = [memory for memory in town.export("memories") if memory["id"] not in shown]
    assert CONFIDED in lacking["text"]


@pytest.mark.browser
def test_a_replay_plays_and_says_that_something_is_withheld(told, visit, tmp_path):
    assert command("view", told.path, "--export", "site").returncode == 0
    said = rows(told, "utterances", speaker="Alice")[0]
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        page = visit(f"http://127.0.0.1:{host.server_port}/#time={said['time']}")
        talk = page.locator(".conversation", has_text="Alice")
        expect(talk).to_contain_text("Private words are withheld.")
        expect(page.locator("footer")).to_contain_text("are withheld")
        page.evaluate("location.hash = 'time=2026-03-03T11:30:00&resident=Bess Oven'")
        expect(page.locator(".tree .reason").first).to_contain_text("Bess Oven is")
        host.shutdown()


def test_a_worlds_report_counts_everything_and_quotes_nothing_private(told, tmp_path):
    report = Report(told.path, "pondering")
    report.write_page(tmp_path / "report.html")
    report.write_tables(tmp_path / "tables")
    assert marks_in(*tmp_path.rglob("*")) == set()
    assert report.table("readings")[0]["value"] == len(told.trace("pondering")["knowers"]) / 4 > 0


def test_an_experiment_publishes_nothing_private(told, write, tmp_path):
    design = write(
        f"world: {told.path}\nfor: 1h\nseeds: 1\nconditions: [{{name: usual}}]\nmeasures:\n"
        "  - spread: pondering\n  - habit: pondering\n"
        "  - survey: [{name: mind, question: 'What is on your mind?'}, 'Why {mind}?']\n",
        "study.yaml",
    )
    report = Experiment(design, tmp_path / "out", model=Telltale(paraphrases=True)).run()
    assert len(report.table("answers")) == 8
    assert marks_in(*(tmp_path / "out/worlds").glob("*.answers"))
    assert marks_in(*(tmp_path / "out").glob("*"), *(tmp_path / "out/tables").glob("*")) == set()


def test_a_resident_is_not_shown_one_players_words_when_answering_another(make):
    town, model = make(SECRETS), Telltale(paraphrases=False)
    town.advance("2h", model=model)

    async def story(game):
        for name in ("Alice", "Bob"):
            game.join(name, "Green", None, name)
        await says(game, "Alice", "Bess", ALICE_SAYS)
        prying = "Whose sister has been ill with fever since the harvest?"
        return [await says(game, name, "Bess", prying) for name in ("Alice", "Bob")]

    to_alice, to_bob = play(town, model, story)
    assert ALICES in to_alice and ALICES not in to_bob


@pytest.fixture
def market(make, tmp_path):
    town = make(MARKET)
    town.advance("1h")
    with serving(town.path, tmp_path, "--speed=1") as served:
        yield served


def test_no_route_gives_a_player_anothers_talk(market):
    alice, bob = (market.game.join(name, "Bakehouse") for name in ("Alice", "Bob"))
    private = ALICE_SAYS, alice.say("Joan", ALICE_SAYS)

    def stretch(**headers):
        key = {"token": market.game.token}
        return market.http.get("/viewer/stretches/0.json", params=key, headers=headers).text

    given = [market.get(f"/v1/{route}", bob.token).text for route in ("me", "events", "town")]
    given += [stretch(), stretch(**{"Player-Token": bob.token})]
    assert not any(words in text for words in private for text in given)
    assert all(words in stretch(**{"Player-Token": alice.token}) for words in private)
    market.http.cookies.clear()
    for route in ("stretches/0.json", "residents/0/stream.json"):
        assert market.get(f"/viewer/{route}", bob.token, token=bob.token).status_code == 401


@pytest.mark.browser
def test_a_players_map_shows_its_own_talk_and_not_anothers(market, visit):
    page = visit(f"{market.game.address}/?token={market.game.token}")
    page.get_by_role("button", name="Enter the town").click()
    page.get_by_role("textbox", name="Your name").fill("Bob")
    page.keyboard.press("Enter")
    expect(page.locator('.tag.chosen[data-resident="Bob"]')).to_be_visible()
    market.game.report("whereabouts", who="Bob", place="Bakehouse")
    market.game.join("Alice", "Bakehouse").say("Joan", ALICE_SAYS)
    page.get_by_role("group", name="Who is here").get_by_role("button", name="Joan").click()
    page.get_by_role("textbox", name="What you say").fill(f"Any {BOBS} beans?")
    page.keyboard.press("Enter")
    # His own line, or the answer that takes its place within the second.
    expect(page.locator(".bubble:visible").first).to_be_visible()
    page.get_by_role("button", name="Look at the town").click()
    expect(page.locator(".conversation", has_text="Bob")).to_contain_text(BOBS)
    expect(page.locator(".conversation", has_text="Alice")).to_contain_text("withheld")
    assert ALICES not in page.content()
    page.goto("about:blank")
