"""A replay: the page, with every document that it could ask for as a file."""

from __future__ import annotations

import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from pydantic_core import to_json

from townsfolk.errors import InputError, TownsfolkError
from townsfolk.folders import looks_empty
from townsfolk.server.documents import BUNDLE, Documents
from townsfolk.server.timeline import STRETCH
from townsfolk.server.visit import Visit
from townsfolk.store import file, history
from townsfolk.store.publishable import publishable
from townsfolk.store.records import Record
from townsfolk.study.lens import Lens
from townsfolk.study.why import why
from townsfolk.town import Town
from townsfolk.world.clock import DAY

_MARK = ".townsfolk-replay"
_KEPT_BESIDE = (".git", "CNAME")
_WITHHOLDING = (
    "The replay leaves out what players and interviewers said, residents' confidences, and all "
    "that was made from those. --with-private would put them in."
)


def write_replay(
    visit: Visit, folder: Path, notify: Callable[[str], None], with_private: bool = False
) -> None:
    """Into an empty folder, or over an earlier replay."""
    if folder.exists() and not (folder / _MARK).exists():
        if not folder.is_dir() or not looks_empty(folder, apart_from=_KEPT_BESIDE):
            raise InputError(f"{folder}: a replay needs a new or empty folder, and this is not.")
    elif (folder / "viewer").exists():
        shutil.rmtree(folder / "viewer")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _MARK).touch()
    world = visit.town.path
    with nullcontext(world) if with_private else publishable(world) as source:
        if withheld := source != world:
            notify(_WITHHOLDING)
        # The bill counts what was withheld too, and has none of its words.
        _write(folder / "viewer" / "bill.json", Documents(visit).bill())
        shown = replace(visit, town=Town(source)) if withheld else visit
        for name, document in _documents(shown, notify, withheld):
            _write(folder / "viewer" / name, document)
    # Copied by content, since an installed package may be read-only and a replay must not be.
    for path in filter(Path.is_file, BUNDLE.rglob("*")):
        _write(folder / path.relative_to(BUNDLE), path.read_bytes())


def _documents(
    visit: Visit, notify: Callable[[str], None], withheld: bool
) -> Iterator[tuple[str, object]]:
    documents = Documents(visit)
    town = documents.town()
    town["present"] |= {"state": "replay", "world": 0, "address": "", "model": None}
    town["withheld"] = withheld
    lived = town["present"]["time"] - town["start"]
    if town["art_tile_size"]:
        yield "art.png", documents.art()
    yield "chronicle.json", documents.chronicle()
    yield "acquaintances.json", documents.acquaintances()
    for number in range(lived // STRETCH + 1):
        yield f"stretches/{number}.json", documents.stretch(number)
    for resident in range(len(town["residents"])):
        yield f"residents/{resident}/stream.json", documents.stream(resident)
        reasons = _reasons(visit, visit.resident(resident))
        for day in range(lived // DAY + 1):
            yield f"residents/{resident}/days/{day}.json", documents.day(resident, day)
            yield f"residents/{resident}/reasons/{day}.json", reasons[day]
    try:
        traces = [visit.town.trace(topic, **visit.embedding) for topic in documents.topics()]
    except TownsfolkError as error:
        notify(f"The replay traces no news. {error}")
        traces = []
    yield "topics.json", [trace["topic"] for trace in traces]
    for number, trace in enumerate(traces):
        yield f"topics/{number}.json", trace
    # Last, so that a replay which was cut short does not open.
    yield "town.json", town


def _reasons(visit: Visit, name: str) -> defaultdict[int, dict[int, Record]]:
    """Why it did each thing, by day and by the action's id."""
    found: defaultdict[int, dict[int, Record]] = defaultdict(dict)
    with file.reading(visit.town.path) as connection:
        lens = Lens(connection)
        for act in [*history.actions(connection, resident=name)]:
            found[(act.time - lens.header.start) // DAY][act.id] = why(lens, name, act.time)
    return found


def _write(path: Path, document: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(document if isinstance(document, bytes) else to_json(document))
