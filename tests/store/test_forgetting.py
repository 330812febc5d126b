"""`forget`: a player's words go, with all that was made from them, and nothing else does."""

import gzip
import json
import re
import shutil
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest
import quests
from games import serving
from servers import Server
from stories import command, history, rows
from telltales import (
    ALICE_SAYS,
    ALICES,
    BOB_SAYS,
    BOBS,
    BOTH_MODELS,
    SECRETS,
    Telltale,
    does,
    live_on,
    play,
    says,
    two_visitors,
)

from townsfolk import InputError, StoppedError, Town
from townsfolk.store import file, past, tables


@pytest.fixture(scope="module")
def told(request, tmp_path_factory):
    folder, model = tmp_path_factory.mktemp("told"), Telltale(getattr(request, "param", True))
    (folder / "town.yaml").write_text(SECRETS, encoding="utf-8")
    live_on(town := Town.create(folder / "world.db", folder / "town.yaml", model="dummy"), model)
    town.interview("Bess", "What is on your mind?", remember=True, model=model)
    return town, model


@pytest.fixture
def town(told, tmp_path):
    return Town(shutil.copy(told[0].path, tmp_path / "world.db"))


@pytest.fixture
def model(told):
    return told[1]


def holding(town, mark):
    """The tables that hold it, once they are unpacked."""
    with file.reading(town.path) as connection:
        read = {
            name: connection.execute(table.select()).all()
            for name, table in tables.metadata.tables.items()
        }
    read["calls"] = list(town.export("calls"))
    return {name for name, found in read.items() if mark in repr(list(map(_whole, found)))}


def _whole(row):
    return row if isinstance(row, dict) else tuple(row)


def on_disk(town):
    return b"".join(path.read_bytes() for path in town.path.parent.glob(f"*{town.path.name}*"))


def stored(town):
    """Each prompt, state, thought and vector as the file has it, where no word can be found."""
    columns = {"calls": "packed_prompt", "states": "json", "memories": "vector"}
    columns["agenda"] = "details"
    with closing(sqlite3.connect(town.path)) as database:
        return {
            value
            for table, column in columns.items()
            for (value,) in database.execute(f"SELECT {column} FROM {table}")
            if len(value) > 40
        }


@BOTH_MODELS
def test_nothing_that_was_made_from_a_players_words_is_left_in_the_file(town):
    everywhere = "actions agenda calls decisions events feed memories remembered states utterances"
    assert holding(town, ALICES) == set(everywhere.split())
    second_hand = {m["resident"] for m in town.export("memories") if ALICES in m["text"]}
    assert len(second_hand) > 2
    before = stored(town)
    erased = json.loads(command("forget", town.path, "alice", "--json").stdout)
    assert erased["player"] == "Alice" and min(erased[n] for n in ("lines", "memories", "calls"))
    assert holding(town, ALICES) == holding(town, "sister") == set()
    raw = on_disk(town)
    assert ALICES.encode() not in raw
    assert (gone := before - stored(town)) and not any(value in raw for value in gone)
    with closing(sqlite3.connect(town.path)) as database:
        assert database.execute("SELECT * FROM receipts WHERE sender = 'Alice'").fetchall() == []
    assert town.forget("Alice") == dict.fromkeys(erased, 0) | {"player": "Alice"}


@BOTH_MODELS
def test_other_peoples_things_the_books_and_the_bill_are_kept(town):
    before, books, bill = history(town), town.society(), town.stats()["by_task"]
    town.forget("Alice")
    after = history(town)
    assert (after["deeds"], town.society()) == (before["deeds"], books)
    assert [r["inventory"] for r in after["residents"]] == [
        r["inventory"] for r in before["residents"]
    ]
    assert town.stats()["by_task"] == bill
    bobs = [u for u in before["utterances"] if "Bob" in (u["speaker"], *u["listeners"])]
    assert bobs[0]["text"] == BOB_SAYS and all(line in after["utterances"] for line in bobs)
    assert BOB_SAYS in rows(town, "memories", teller="Bob")[0]["text"]
    assert sum(BOB_SAYS in call["prompt"] for call in after["calls"]) >= 2
    # With a model that repeats all that it is shown, the marked memories are the ones to go.
    kept = {memory["id"] for memory in after["memories"]}
    unmarked = [m for m in before["memories"] if ALICES not in m["text"]]
    # So is all else that came of the same talk or the same reflection, or rests on what went.
    talks = {u["conversation"] for u in before["utterances"] if ALICES in u["text"]}
    thoughts = {(m["resident"], m["time"]) for m in before["memories"] if ALICES in m["text"]}
    lost = Counter(
        m["source"]
        for m in unmarked
        if m["id"] not in kept and kept.issuperset(m["evidence"]) and m["conversation"] not in talks
        if m["kind"] != "reflection" or (m["resident"], m["time"]) not in thoughts
    )
    assert lost.total() <= len(unmarked) / 20 and "seeded" not in lost
    assert sum(m["id"] in kept for m in unmarked) > 0.8 * len(unmarked)


def test_the_world_still_explains_itself_forks_and_goes_on(town, model, tmp_path):
    start = rows(town, "utterances", speaker="Alice")[0]["time"]
    town.forget("Alice")
    ids = {memory["id"] for memory in town.export("memories")}
    assert all(ids.issuperset(memory["evidence"]) for memory in town.export("memories"))
    for decision in town.export("decisions"):
        assert ids.issuperset(filter(None, [*decision["memories"], decision["memory"]]))
    assert ids.issuperset(filter(None, (action["because"] for action in town.export("actions"))))
    for action in list(town.export("actions"))[::8]:
        if action["resident"] not in ("Alice", "Bob"):
            assert town.why(action["resident"], action["start"])["because"]
    assert town.trace("the sister's fever")["knowers"] == []
    moments = (f"{start[:17]}01", "2026-03-03T08:10:00", "2026-03-03T11:20:00")
    forks = [town.fork(tmp_path / f"{n}.db", at) for n, at in enumerate(moments)]
    for world in (town, *forks):
        world.run(until=world.time + timedelta(hours=4), model=model)
        assert holding(world, ALICES) == set()


def test_thoughts_under_way_go_too_and_the_player_can_come_back(make):
    town, model = make(SECRETS), Telltale(paraphrases=True)
    town.advance("2h", model=model)

    async def cut_short(game):
        tokens = await two_visitors(game)
        does(game, "Alice", "say", "Bess", f"And now I have {ALICES} fever myself.")
        return tokens, does(game, "Bob", "say", "Sim", BOB_SAYS)["reply"]

    tokens, awaited = play(town, model, cut_short)
    town.forget("Alice")
    assert holding(town, ALICES) == set()

    async def back(game):
        assert [game.holder_of(tokens[name]) for name in ("Alice", "Bob")] == [None, "Bob"]
        assert game.join("Alice", "Green", None, "")["accepted"]
        assert game.sim.books["Alice"].goods == {"gold": 80, "nails": 1}
        await says(game, "Alice", "Bess", "What did I tell you?")
        return next(e["text"] for e in game.feed.read("Bob", 0) if e.get("reply") == awaited)

    assert BOBS in play(town, model, back)
    assert holding(town, ALICES) == set()


def test_answers_kept_beside_the_world_go_and_stay_on_the_bill(town, model, write):
    questions = write("- What is on your mind?\n", "questions.yaml")
    assert ALICES in str(town.survey(questions, model=model))
    notebook, bill = Path(f"{town.path}.answers"), town.stats()
    assert ALICES.encode() in notebook.read_bytes()
    assert town.forget("Alice")["answers"] > 0
    assert ALICES.encode() not in on_disk(town)
    assert town.stats() == bill | {"memories": town.stats()["memories"]}
    again = town.survey(questions, model=model)
    assert all(row["answer"] for row in again) and ALICES not in str(again)


def test_a_served_embedders_record_of_the_words_goes(town, model):
    with Server() as server:
        served = {"embedder": "openai:embed", "embedder_url": server.url()}
        town.run("31h", model=model, **served)
        assert any(ALICES in call["prompt"] for call in rows(town, "calls", task="embedding"))
        town.forget("Alice")
        town.run("32h", model=model, **served)
    assert holding(town, ALICES) == set()


@pytest.mark.postgres
def test_a_player_is_forgotten_in_postgresql(town, model, postgres):
    there = town.fork(postgres.address())
    assert there.forget("Alice") == town.forget("Alice")
    assert history(there) | {"calls": []} == history(town) | {"calls": []}
    assert holding(there, ALICES) == set()
    with file.reading(there.path) as connection:
        samples = connection.exec_driver_sql(
            "SELECT most_common_vals::text, histogram_bounds::text FROM pg_stats "
            "WHERE schemaname = current_schema"
        ).all()
        pages = connection.exec_driver_sql(
            "SELECT pg_relation_filepath(oid) FROM pg_class "
            "WHERE relnamespace = quote_ident(current_schema)::regnamespace AND relkind = 'r'"
        ).scalars()
        paths = list(pages)
    assert samples and ALICES not in repr(list(map(tuple, samples)))
    postgres.execute("CHECKPOINT")
    [(data,)] = postgres.execute("SHOW data_directory")
    raw = b"".join(Path(data, path).read_bytes() for path in paths)
    assert BOB_SAYS.encode() in raw and ALICES.encode() not in raw
    there.run("33h", model=model)


def test_a_player_is_forgotten_in_a_world_of_the_first_release(tmp_path):
    released = Path(__file__).parents[1] / "released/format-5.db.gz"
    (path := tmp_path / "old.db").write_bytes(gzip.decompress(released.read_bytes()))
    with closing(sqlite3.connect(path)) as old:
        [(said,)] = old.execute("SELECT text FROM utterances WHERE speaker = 'Pat'")
    assert (quoted := f'said: "{said}').encode() in path.read_bytes()
    assert command("forget", path, "Pat").returncode == 0
    town = Town(path)
    assert not holding(town, quoted) and quoted.encode() not in on_disk(town)
    assert [line["text"] for line in rows(town, "utterances", speaker="Pat")] == ["[withheld]"]
    assert town.why("Sim", about="Pat")["regard"] < 0
    town.run("4d")


@pytest.mark.parametrize("saved", [False, True], ids=["before it is saved", "before shredding"])
def test_killed_half_way_it_is_finished_by_the_same_command(town, saved):
    before = history(town)
    script = (
        "import os, sys; from townsfolk import Town; from townsfolk.store import forgetting\n"
        f"forgetting.shred = lambda _, writer: ({saved} and writer.commit(), os._exit(9))\n"
        "Town(sys.argv[1]).forget('Alice')"
    )
    assert subprocess.run([sys.executable, "-c", script, town.path]).returncode == 9
    assert ALICES.encode() in on_disk(town)
    assert holding(town, ALICES) == set() if saved else history(town) == before
    town.forget("Alice")
    assert holding(town, ALICES) == set() and ALICES.encode() not in on_disk(town)


def test_it_does_not_claim_success_while_a_reader_keeps_the_old_pages(make, monkeypatch):
    town, model = make(SECRETS), Telltale(paraphrases=False)
    town.advance("2h", model=model)
    play(town, model, two_visitors)
    with closing(sqlite3.connect(town.path, isolation_level=None)) as reader:
        reader.execute("PRAGMA journal_mode = WAL")
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM world").fetchall()
        monkeypatch.setattr("townsfolk.store.vacuum._PATIENCE_MS", 0)
        with pytest.raises(StoppedError, match="another program is reading this world"):
            town.forget("Alice")
    town.forget("Alice")
    assert ALICE_SAYS.encode() not in on_disk(town)


def test_it_refuses_a_served_world_and_a_name_that_is_no_players(make, tmp_path):
    town = make(SECRETS)
    with pytest.raises(InputError, match="No player has entered it"):
        town.forget("Bess Oven")
    with serving(town.path, tmp_path) as served:
        served.game.join("Alice Ames")
        refused = command("forget", town.path, "Alice Ames")
    assert refused.returncode == 2 and "is writing this world" in refused.stderr
    with pytest.raises(InputError, match=r"no player is called 'Alice'\. Did you mean 'Alice A"):
        town.forget("Alice")


def test_a_days_summary_goes_if_it_tells_of_something_private(town, model):
    town.run("80h", model=model)
    summaries = rows(town, "memories", source="summarised")
    assert any(ALICES in summary["text"] for summary in summaries)
    town.forget("Alice")
    assert holding(town, ALICES) == set()
    town.run("84h", model=model)
    assert holding(town, ALICES) == set()


def test_a_talk_that_was_under_way_goes_on_without_the_words(make, tmp_path):
    town, model = make(re.sub("work: .*", "work: Green", SECRETS)), Telltale(True)
    town.advance("2h", model=model)
    play(town, model, two_visitors)
    town.run("6h", model=model)
    heard = (u for u in town.export("utterances") if ALICES in u["text"] and u["act"] == "tell")
    overheard = next(u for u in heard if len(u["listeners"]) > 1)
    then = datetime.fromisoformat(overheard["time"]) + timedelta(seconds=1)
    stopped = town.fork(tmp_path / "stopped.db", then)
    with file.reading(stopped.path) as connection:
        waiting = past.agenda(connection, past.header(connection).step)
    assert {"converse", "overhear"} <= {entry.kind for entry in waiting}
    stopped.forget("Alice")
    stopped.run(until=then + timedelta(hours=1), model=model)
    assert holding(stopped, ALICES) == set()


def test_what_was_repeated_at_a_meeting_goes_and_its_tally_stays(make):
    meeting = "{at: 2026-03-02 11:30, place: Green, chair: Rafe Stone, attend: everyone"
    subject = "about: Shall we help the sister who is ill with fever?, vote: [help, wait]}"
    town, model = make(f"{SECRETS}meetings:\n  - {meeting}, {subject}\n"), Telltale(True)
    town.advance("2h", model=model)
    play(town, model, two_visitors)
    town.run("210m", model=model)
    [held] = rows(town, "events", kind="meeting")
    assert ALICES in str(rows(town, "utterances", conversation=held["conversation"]))
    town.forget("Alice")
    assert holding(town, ALICES) == set()
    assert rows(town, "events", kind="meeting") == [held]


def test_a_games_action_that_the_player_asked_for_can_still_be_settled_and_explained(make):
    async def story(table):
        await table.join("Barbican")
        await table.say("Hild", f"Lower the bridge, for my {ALICES} is outside.")
        assert table.events(kind="action")

    (town := make(quests.KEEP)).advance("20m")
    quests.play(town, story, quests.choosing("lower_bridge", "Ro"))
    town.forget("Ro")
    town.advance("6h")
    assert holding(town, ALICES) == set()
    assert [event["done"] for event in rows(town, "events", kind="outcome")] == [False]
    ids = {memory["id"] for memory in town.export("memories")}
    assert all(ids.issuperset(memory["evidence"]) for memory in town.export("memories"))
