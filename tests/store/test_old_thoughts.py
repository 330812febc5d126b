"""What the released format held on its agenda, as strings, comes back as typed values."""

import gzip
import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from townsfolk import Town
from townsfolk.engine.agenda import Agenda
from townsfolk.mind import details
from townsfolk.mind.transcript import Line, Transcript
from townsfolk.store import file, past
from townsfolk.store.journal import Journal

RELEASED = Path(__file__).parents[1] / "released" / "format-5.db.gz"
MET = {"place": "Green", "conversation": "7", "opener_doing": "1", "partner_doing": "idling"}
TURN = {"player": "Pat", "words": "12", "request": "talk", "facts": "", "stance": "warm"}
TURN |= {"doing": "idling", "place": "Green", "conversation": "7", "grounds": "3"}
TURN |= {"earlier": '[["Hello", "Good day."]]'}
EARLIER = Transcript((Line("Pat", "Hello"), Line("Sim", "Good day.")))
TYPED = details.PlayerTurn("Pat", "12", "", "warm", "idling", "Green", 7, 3, EARLIER)
THEN_AND_NOW = {
    "change": ({"state": "wet"}, details.Changed("Bess", "wet")),
    "react": ({"path": "Mill/sack", "state": "wet"}, details.Noticed("Mill/sack", "wet")),
    "approach": ({"person": "Bess"}, details.InSight("Bess")),
    "detail": ({"start": "2026-03-04T15:15:00"}, details.PlanPart(datetime(2026, 3, 4, 15, 15))),
    "converse": (
        MET | {"stance of Bess": "cold"},
        details.Conversing("Green", 7, {"Sim": "neutral", "Bess": "cold"}),
    ),
    "heed": ({"source": "whispered", "text": "[]"}, details.Message("whispered", "[]")),
    "appraise": ({"unpriced": '["salt"]', "purse": "40"}, details.Unpriced(["salt"], 40)),
    "reckon": (
        {"errands": '{"buying salt": "Mill"}', "holding": "I have 1 gold.", "doing": "idling"},
        details.Errands({"buying salt": "Mill"}, "I have 1 gold.", "idling"),
    ),
    "reply": (TURN, TYPED),
    "mull": (TURN, replace(TYPED, intent="news")),
}


def test_every_kind_of_entry_keeps_its_details(tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes(gzip.decompress(RELEASED.read_bytes()))
    with closing(sqlite3.connect(path)) as old, old:
        for id, (kind, (then, _)) in enumerate(THEN_AND_NOW.items(), 1):
            old.execute(
                "UPDATE agenda SET kind = ?, details = ?, resident = 'Sim', subject = 'Bess', "
                "done_step = NULL WHERE id = ?",
                (kind, json.dumps(then), id),
            )
    with file.reading(Town(path).path) as connection:
        header = past.header(connection)
        waiting = Agenda(Journal(connection, header.step, header.time)).waiting
    for id, (_, now) in enumerate(THEN_AND_NOW.values(), 1):
        assert waiting[id].details == now
