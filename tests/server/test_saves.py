"""Pause, speed, save and load, as a game meets them."""

import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from games import A_LOAF, MARKET, briefly, eventually, heard, serving
from stories import history, rows

from townsfolk import InputError, Town

HOUR = timedelta(hours=1)


@pytest.fixture(scope="module")
def market(tmp_path_factory):
    folder = tmp_path_factory.mktemp("market")
    (folder / "town.yaml").write_text(MARKET, encoding="utf-8")
    town = Town.create(folder / "world.db", folder / "town.yaml", model="dummy")
    town.advance("1h")
    return town


@pytest.fixture(scope="module")
def served(market, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    town = market.fork(folder / "world.db")
    with serving(town.path, folder, "--speed=0.01") as served:
        served.town, served.saves = town, folder / "world.db.saves"
        yield served


def test_a_pause_holds_the_clock_but_not_a_reply(served):
    game, me = served.game, served.game.join("Idler", "Bakehouse")
    began = served.time
    assert game.clock(speed=600)["speed"] == 600
    eventually(lambda: served.time > began + HOUR / 60)
    paused = game.clock(paused=True)
    assert me.say("Joan", "Good day!")
    time.sleep(0.2)
    assert game.town().items() >= {"time": paused["time"], "paused": True, "speed": 600}.items()
    game.clock(paused=False, speed=0.01)
    time.sleep(0.1)
    assert game.town()["time"] == paused["time"], "the pause is not made up"


def test_a_load_forgets_the_future_and_keeps_tokens_and_cursors(served):
    game, me = served.game, served.game.join("Robin", "Bakehouse")
    saved, before = game.save("slot 1"), me.look()
    assert [path.name for path in served.saves.glob("*slot 1*")] == ["slot 1.db"]
    assert game.saves()[0].items() <= saved.items()
    again, late = game.join("Robin"), game.join("Latecomer", "Mill")
    assert me.intend(key="loaf", **A_LOAF)["accepted"] and me.say("Joan", "I saw a walrus.")
    game.clock(speed=3600)
    eventually(lambda: served.time > datetime.fromisoformat(saved["time"]) + HOUR / 10)
    cursor = game.clock(paused=True)["cursor"]
    with served.socket(token=me.token) as socket:
        heard(socket, "ready")
        assert game.load("slot 1")["time"] == saved["time"] == game.town()["time"]
        assert heard(socket, "loaded")[-1]["name"] == "slot 1"
    assert game.town()["paused"]
    assert "loaded" in [event["kind"] for event in game.events(cursor)]
    assert me.look()["inventory"] == again.look()["inventory"] == before["inventory"]
    assert late.look()["place"] == "Mill"
    assert "walrus" not in str(history(served.town))
    assert me.intend(key="loaf", **A_LOAF)["cursor"] > cursor
    assert me.look()["inventory"]["bread"] == 1 and me.say("Joan", "Good day!")
    game.clock(paused=False, speed=0.01)


def test_a_save_or_a_load_that_is_sent_again_is_not_done_again(served):
    game, me = served.game, served.game.join("Echo", "Bakehouse")

    def save_and_load():
        sent = [("/v1/saves", {"name": "once"}, "s"), ("/v1/saves/once/load", None, "l")]
        return [served.post(path, game.token, body, key).json() for path, body, key in sent]

    first = save_and_load()
    assert me.intend(**A_LOAF)["accepted"]
    assert save_and_load() == first and me.look()["inventory"]["bread"] == 1
    assert served.post("/v1/saves", game.token, {"name": "other"}, "s").status_code == 409
    assert served.post("/v1/clock", game.token, {"paused": True}, "l").status_code == 409
    game.load("once")
    assert "bread" not in me.look()["inventory"]
    game.delete_save("once")
    assert "once" not in [save["name"] for save in game.saves()]


def test_only_the_game_rules_time_and_bad_input_changes_nothing(served):
    key, me = served.game.token, served.game.join("Snoop", "Green")
    for path in ("clock", "saves", "saves/any/load"):
        assert served.post(f"/v1/{path}", me.token, {}).status_code == 403
        assert served.http.post(f"/v1/{path}", json={}).status_code == 401
    assert served.get("/v1/saves", me.token).status_code == 403
    for odd in ({"speed": 0}, {"speed": 1e9}, {"speed": True}, {"paused": "yes"}, {"pause": True}):
        assert served.post("/v1/clock", key, odd).status_code == 422
    files = sorted(served.saves.parent.rglob("*"))
    names = ["", "..", "../world", "/tmp/x", "a/b", "a\\b", "C:x", ".x", "x\n", "nul", "é" * 51, 7]
    for name in names:
        refused = served.post("/v1/saves", key, {"name": name})
        assert refused.status_code == 422 and refused.json()["error"].startswith("name: ")
    for name in ("..%2Fworld", "..%5Cworld", "%2E%2E", "missing"):
        assert served.post(f"/v1/saves/{name}/load", key, None).status_code in (404, 422)
    assert sorted(served.saves.parent.rglob("*")) == files


def test_a_damaged_or_foreign_file_is_refused_and_the_town_goes_on(served):
    game, me = served.game, served.game.join("Steady", "Bakehouse")
    whole = Path(game.save("whole")["file"]).read_bytes()
    spoilt = {
        "half": whole[: len(whole) // 2],
        "holed": whole[:-40960] + bytes(40960),
        "notes": b"Buy milk.",
    }
    for name, content in spoilt.items():
        (served.saves / f"{name}.db").write_bytes(content)
        with pytest.raises(InputError, match=rf"{name}\.db: this"):
            game.load(name)
    with closing(sqlite3.connect(game.save("garbled")["file"])) as garbled, garbled:
        garbled.execute("UPDATE scenario SET json = '{'")
    with pytest.raises(InputError, match=r"garbled\.db: this file is damaged"):
        game.load("garbled")
    with pytest.raises(InputError, match="left as it is"):
        game.save("notes")
    assert {"whole", "notes"} & {save["name"] for save in game.saves()} == {"whole"}
    assert game.save("half") and me.say("Joan", "Still there?")


def test_a_save_that_is_served_makes_up_no_time_unless_asked(served, tmp_path):
    game, me = served.game, served.game.join("Sleeper", "Green")
    game.clock(paused=True, speed=3600)
    saved = game.save("slot")
    game.clock(paused=False, speed=0.01)
    slot, asked = (Town(shutil.copy(saved["file"], tmp_path / name)) for name in ("a.sav", "b.sav"))
    then = datetime.fromisoformat(saved["time"])
    time.sleep(0.1)

    def look(game):
        return game.sim.now, game.holder_of(me.token), "Sleeper" in game.stage.players()

    assert briefly(slot, look, speed=3600) == (then, "Sleeper", True)
    time.sleep(0.1)
    then = slot.time
    assert briefly(slot, look)[0] == then
    assert (
        briefly(asked, look, catch_up=True)[0] >= datetime.fromisoformat(saved["time"]) + HOUR / 10
    )


def test_forgetting_a_player_reaches_the_saves_beside_the_world(served, market, tmp_path):
    served.game.join("Tattler", "Bakehouse").say("Joan", "The password is swordfish.")
    town = market.fork(tmp_path / "world.db")
    (folder := tmp_path / "world.db.saves").mkdir()
    save = Town(shutil.copy(served.game.save("told")["file"], folder))
    assert "swordfish" in str(history(save))
    assert town.forget("Tattler")["saves"] == 1
    assert "swordfish" not in str(history(save))


# It dies, as if killed, half way through the pages of its nth copy.
_DYING = """
import asyncio, contextlib, itertools, os, pathlib, sys
from townsfolk.game.session import serve
from townsfolk.models.roster import Choice
from townsfolk.store import sqlite

world, doing = pathlib.Path(sys.argv[1]), sys.argv[2]
copies = itertools.count(1)

def copy_pages(source, target):
    fatal = next(copies) == 2
    source.rollback()
    sqlite._pragma(target, "cache_size = 2")
    def progress(_, left, pages):
        if fatal and 0 < left < pages / 2:
            os._exit(9)
    sqlite._driver(source).backup(sqlite._driver(target), pages=1, progress=progress)

@contextlib.asynccontextmanager
async def opened(session):
    session.save("slot", None)
    session.game.join("Robin", "Green", None, "")
    sqlite.copy_pages = copy_pages
    if doing == "save":
        session.save("slot", None)
    loading = asyncio.create_task(session.load("slot", None))
    loading.add_done_callback(lambda _: os._exit(1))
    yield

asyncio.run(serve(world, Choice(), 0.01, print, opened))
"""


@pytest.mark.parametrize("doing", ["save", "load"])
def test_a_kill_half_way_loses_neither_the_world_nor_the_save(market, tmp_path, doing):
    town = market.fork(tmp_path / "world.db")
    assert subprocess.run([sys.executable, "-c", _DYING, town.path, doing]).returncode == 9
    save = Town(tmp_path / "world.db.saves" / "slot.db")
    assert rows(town, "events", kind="player_entered")
    assert not rows(save, "events", kind="player_entered")
    for each in (town, save):
        each.advance("10m")
        assert sqlite3.connect(each.path).execute("PRAGMA integrity_check").fetchone() == ("ok",)
