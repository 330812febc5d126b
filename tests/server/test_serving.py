"""A served town against the clock: who is awake, a model that hangs, stopping and starting."""

import asyncio
import json
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

import pytest
from games import MARKET, briefly, eventually, heard, serving
from servers import Server
from stories import history, rows

from townsfolk.engine import rounds
from townsfolk.errors import StoppedError
from townsfolk.game import reports, views
from townsfolk.game.player import Player
from townsfolk.game.session import serve
from townsfolk.models.roster import Choice

HOUR = timedelta(hours=1)


@pytest.fixture
def market(make):
    town = make(MARKET)
    town.advance("1h")
    return town


def test_residents_wake_near_a_player_and_rest_when_it_has_gone(market, tmp_path):
    with serving(market.path, tmp_path, "--speed=600") as served:
        game = served.game

        def attention():
            return [game.resident(name)["attention"] for name in ("Joan", "Osbert", "Lambert")]

        assert attention() == ["dormant", "dormant", "frozen"]
        me = game.join("Robin", "Bakehouse")
        eventually(lambda: attention()[0] == "awake")
        assert me.say("Joan", "Good day!")
        assert attention()[1:] == ["dormant", "frozen"]
        frozen_at = game.resident("Lambert")["place"].partition("/")[0]
        assert me.go(frozen_at)["place"] == frozen_at
        eventually(lambda: any(event.get("who") == "Lambert Tull" for event in game.events()))
        assert me.leave()["accepted"]
        eventually(lambda: attention() == ["dormant", "dormant", "frozen"])

        def intents():
            return [event for event in game.events() if event["kind"] == "intent"]

        def last_manner():
            return [e for e in intents() if e["who"] == "Lambert Tull"][-1]["manner"]

        # Events are handed out only once they are saved.
        eventually(lambda: last_manner() == "frozen")
        assert "Osbert Quern" not in {event["who"] for event in intents()}
        assert served.stop(signal.SIGINT) == 0
    assert f"is saved at {market.time:%Y-%m-%d %H:%M}" in served.log.read_text("utf-8")
    stopped = market.time
    market.advance("1h")
    market.run(until=stopped + 3 * HOUR)
    assert market.stats()["conversations"] and rows(market, "utterances", speaker="Robin")
    assert history(market.fork(tmp_path / "copy.db")) == history(market)
    market.fork(tmp_path / "earlier.db", stopped - HOUR / 4).advance("1h")


def test_a_steered_residents_walk_ends_when_the_game_says(market, tmp_path):
    with serving(market.path, tmp_path, "--speed=120") as served:
        me = served.game.join("Robin", "Mill")
        eventually(lambda: served.game.resident("Osbert")["attention"] == "awake")
        # With no post to go back to, he would stay wherever he was found.
        served.game.report("hold", who="Osbert", place="Mill")
        with served.socket(token=served.game.token) as socket:

            def reported(place):
                """What Osbert means to do on being found there."""
                report = {"kind": "whereabouts", "who": "Osbert", "place": place}
                socket.send(json.dumps({"report": report}))
                cursor = heard(socket, "outcome")[-1]["cursor"]
                return [e for e in served.game.events(cursor) if e.get("who") == "Osbert Quern"][1]

            walk = reported("Green")
            setting_out, until = (datetime.fromisoformat(walk[at]) for at in ("time", "until"))
            assert (walk["kind"], walk["manner"], until - setting_out) == ("intent", "walk", HOUR)
            eventually(lambda: served.time > setting_out + HOUR / 20)
            assert me.look()["people"] == []
            assert reported(walk["place"])["manner"] != "walk"
            assert [person["name"] for person in me.look()["people"]] == ["Osbert Quern"]


def test_a_hanging_model_stops_neither_the_clock_nor_a_players_reply(make, tmp_path):
    town = make(MARKET + "".join(f"  - {{name: Idler {n}, persona: Idle {n}.}}\n" for n in "ABCD"))
    ending, speak = threading.Event(), threading.Event()

    def hang(asked):
        if "Is water wet" not in asked.question:
            (speak if "Good morning!" in str(asked.body) else ending).wait(120)

    with Server(hang) as model, ThreadPoolExecutor(1) as thread:
        # Ollama is sent four questions at once, and the town's own take up all four.
        options = "--speed=600", "--model=ollama:slow", f"--base-url={model.url('ollama')}"
        try:
            with serving(town.path, tmp_path, *options) as served:
                eventually(lambda: model.busy == 4)
                whisper = thread.submit(served.whisper, "Hold a feast at the Green at 5pm.")
                eventually(lambda: rows(town, "events", kind="whisper"))
                then = served.time
                eventually(lambda: served.time > then + HOUR / 4 and town.time > then + HOUR / 4)
                me = served.game.join("Robin", "Bakehouse")
                eventually(lambda: me.look()["people"])
                with served.socket(token=me.token) as socket:
                    asking = {"kind": "say", "to": "Joan", "text": "Good morning!"}
                    socket.send(json.dumps({"intent": asking}))
                    outcome = heard(socket, "outcome")[-1]
                    assert outcome["accepted"], outcome
                    speak.set()
                    assert heard(socket, "reply")[-1]["reply"] == outcome["reply"]
                    assert model.busy >= 4 and not whisper.done()
                    assert served.stop() == 0
                assert "goes on from this" in whisper.result().text
        finally:
            ending.set(), speak.set()
    town.advance("1h", model="dummy")
    assert len(rows(town, "memories", source="whispered")) == 1


def test_a_restart_makes_up_the_time_that_it_was_down_but_not_after_a_run(market):
    for pass_time in (lambda: market.advance("1m"), lambda: market.run(until=market.time + HOUR)):
        briefly(market, speed=3600)
        pass_time()
        before = market.time
        assert briefly(market, lambda game: game.sim.now) == before
    briefly(market, speed=3600)
    before = market.time
    time.sleep(0.5)
    assert briefly(market, lambda game: game.sim.now) >= before + HOUR / 2


def test_only_a_plain_copy_stands_in_for_a_served_world(market, tmp_path):
    token = briefly(market, lambda game: game.join("Robin", None, "k", "")["token"], speed=3600)
    time.sleep(0.1)
    briefly(market, speed=3600)
    time.sleep(0.1)
    forks = {"copy": {}, "other": {"seed": 7}, "past": {"at": market.time - timedelta(seconds=1)}}
    for name, how in forks.items():
        fork = market.fork(tmp_path / f"{name}.db", **how)
        forked, plain = fork.time, not how
        holder, now = briefly(fork, lambda game: (game.holder_of(token), game.sim.now))
        assert (holder == "Robin", now > forked) == (plain, plain)
        assert briefly(fork, lambda game: game.join("Robin", None, "k", ""))["accepted"]
        assert len(rows(fork, "deeds", kind="arrival")) == 1


def test_a_silent_player_leaves_unless_the_game_reports_where_it_is(market, monkeypatch):
    def an_hour_of_silence(game):
        for name in ("Robin", "Marian"):
            game.join(name, "Green", None, "")
        with monkeypatch.context() as patch:
            patch.setattr(time, "monotonic", lambda now=time.monotonic: now() + 3600)
            game.write("", None, "", lambda: reports.whereabouts(game, "Marian", "Mill"))
            game.look_after_players()
        return game.stage.players()

    assert briefly(market, an_hour_of_silence) == ["Marian"]


def test_no_cursor_is_given_out_that_a_crash_could_take_back(market):
    def look(game):
        game.join("Robin", "Green", None, "")
        game.feed.post("", "unsaved")
        saved = [event["cursor"] for to in ("", "Robin") for event in game.feed.read(to, 0)]
        return views.surroundings(game, "Robin")["cursor"], max(saved)

    given, last_saved = briefly(market, look)
    assert given == last_saved


def test_a_step_that_fails_half_way_is_not_saved_by_a_late_request(market, monkeypatch):
    def fail(sim, due):
        sim.journal.event("half_done")
        raise StoppedError("The embedder has gone.")

    @asynccontextmanager
    async def opened(session):
        game = session.game
        game.join("Robin", "Bakehouse", None, "")
        try:
            yield
        finally:
            with pytest.raises(StoppedError, match="stopping"):
                game.write("Robin", None, "", Player(game.stage, "Robin").leave)

    monkeypatch.setattr(rounds, "take", fail)
    with pytest.raises(StoppedError, match="embedder"):
        asyncio.run(serve(market.path, Choice(), 3600, print, opened))
    assert rows(market, "events", kind="player_entered")
    assert not rows(market, "events", kind="half_done")
