"""The books at any moment, and the deeds behind a deed or a grudge."""

from __future__ import annotations

from collections import deque
from datetime import datetime

from townsfolk.errors import InputError
from townsfolk.society.books import Books
from townsfolk.society.deeds import PUBLIC
from townsfolk.society.standing import stance_of
from townsfolk.society.work import how_it_stands, progress
from townsfolk.store import history, ledgers
from townsfolk.store.records import Record, iso
from townsfolk.study.lens import Lens
from townsfolk.text import one_called

_MOST_UNFOLDED = 40


def books_at(lens: Lens, moment: datetime) -> Books:
    return ledgers.books(lens.connection, lens.town, lens.step(moment), lambda: moment)


def overview(lens: Lens, moment: datetime) -> Record:
    books = books_at(lens, moment)
    sides = (side for name, s in books.people.items() if (side := s.side) and side.leader == name)
    return {
        "time": iso(moment),
        "money": books.money,
        "prices": dict(sorted(books.town.prices.items())),
        "offices": [
            {"name": name, "holder": seat.holder, "tax": seat.tax, "election": iso(seat.election)}
            for name, seat in books.town.seats.items()
        ],
        "factions": [
            {
                "leader": s.leader,
                "rival": s.rival,
                "members": books.factions[s.leader],
                "feud": s.feud,
            }
            for s in sides
        ],
        "goals": [
            {"resident": name, "progress": part, "words": how_it_stands(books, name)}
            for name in books.people
            if (part := progress(books, name)) is not None
        ],
        "debts": [
            {"debtor": name, "creditor": p.to, "good": p.good, "count": p.number}
            | {"due": iso(p.due), "broken": p.broken is not None}
            for name, standing in books.people.items()
            for p in standing.owes
        ],
        "news": [
            {"id": deed.id, "time": iso(deed.time), "kind": deed.kind, "text": deed.text}
            for deed in ledgers.deeds(lens.connection, PUBLIC, lens.step(moment))
        ],
    }


def regard(lens: Lens, name: str, about: str, moment: datetime) -> Record:
    books = books_at(lens, moment)
    about = one_called(about, books.people, "resident")
    value, feeling = books.regard(name, about), books[name].feelings.get(about)
    text = f"{name} is {stance_of(value)} towards {about}: {value:+} on a scale of ±100."
    because = [behind(lens, id) | {"change": by} for id, by in (feeling.causes if feeling else ())]
    if settled := books[name].calling.regards.get(about):
        given = f"It began at {settled:+}, and tends back to that."
        because.append(
            {"kind": "author", "text": given, "time": iso(lens.town.start), "because": []}
        )
    return {
        "kind": "regard",
        "text": text,
        "time": iso(moment),
        "regard": value,
        "because": because,
    }


def behind(lens: Lens, id: int) -> Record:
    """The nearest causes are unfolded first, and each only once."""
    last = history.last_id(lens.connection, "deeds")
    if not 0 < id <= last:
        raise InputError(f"There is no deed {id}. This world has {last:,}.")
    root: Record = {"id": id}
    waiting, unfolded = deque([root]), set[int]()
    while waiting:
        node = waiting.popleft()
        deed = ledgers.deed(lens.connection, node["id"])
        node |= {"kind": "deed", "deed": deed.kind, "text": deed.text, "time": iso(deed.time)}
        fresh = deed.id not in unfolded and len(unfolded) < _MOST_UNFOLDED
        node["because"] = [{"id": cause} for cause in deed.because if fresh]
        waiting += node["because"]
        unfolded.add(deed.id)
    return root
