"""What the released format held only inside a sentence comes back as a value."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from townsfolk import Town
from townsfolk.mind.memory import Quote
from townsfolk.store import file, history, ledgers, past

RELEASED = Path(__file__).parents[1] / "released" / "format-5.db.gz"
MEMORIES = [
    ("seeded", 'A secret that I keep: I am "Fox".', Quote("confidence", 'I am "Fox".')),
    ("seeded", "Ann told me: The mill is sold.", None),
    ("heard", 'Ann told me a secret: "I hid it."', Quote("confidence", "I hid it.")),
    ("heard", 'I talked with Ann at home, who said: "Hi."', Quote("remark", "Hi.")),
    ("heard", "I talked with Ann at home.", None),
    ("heard", "Ann told me: A fair is on. I agreed to go.", Quote("news", "A fair is on.")),
    ("interviewed", 'A vet asked me: "Why?"', Quote("question", "Why?", "A vet")),
    (
        "interviewed",
        'Jo asked me: "Who?" I answered: "Me."',
        Quote("question", "Who?", "Jo", "Me."),
    ),
]
TIME = "2026-03-02T10:00:00"
STAY = {"start": TIME, "end": TIME, "activity": "talking with Pat", "place": "Green"}
TOPIC = {"text": "Ann's aim: Sell hats.", "memory": 1, "weight": 5, "since": TIME, "origin": "own"}


@pytest.fixture
def old(tmp_path):
    """Upgrades the released world, once the given changes have been made to it."""

    def upgraded(statement, rows):
        (path := tmp_path / "old.db").write_bytes(gzip.decompress(RELEASED.read_bytes()))
        with closing(sqlite3.connect(path)) as database, database:
            database.executemany(statement, rows)
        return file.reading(Town(path).path)

    return upgraded


def test_a_memory_keeps_the_words_that_it_quoted(old):
    rows = [(source, text, id) for id, (source, text, _) in enumerate(MEMORIES, 1)]
    with old("UPDATE memories SET source = ?, text = ? WHERE id = ?", rows) as connection:
        quotes = [history.memory(connection, id).quote for *_, id in rows]
    assert quotes == [quote for *_, quote in MEMORIES]


def test_a_mind_keeps_a_bare_aim_and_whom_it_stays_for(old):
    entries = [STAY | {"manner": "wait"}, STAY | {"manner": "do"}]
    rows = [("topics", json.dumps([TOPIC]), 1), ("revisions", json.dumps(entries), 2)]
    change = "UPDATE states SET subject = 'Ann', part = ?, json = ? WHERE id = ?"
    with old(change, rows) as connection:
        state = past.mind_state(connection, "Ann", past.header(connection).step)
    assert [topic.aim for topic in state.topics] == ["Sell hats."]
    assert [entry.partner for entry in state.revisions] == ["Pat", None]


def test_a_price_keeps_its_good(old):
    rows = [("The price of rye flour is now 4 gold.",)]
    with old("UPDATE deeds SET kind = 'price', text = ? WHERE id = 1", rows) as connection:
        assert ledgers.deed(connection, 1).good == "rye flour"
