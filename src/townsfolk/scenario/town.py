"""A scenario as understood: complete, checked and on a map."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime

from townsfolk.mind.details import Board, Notice
from townsfolk.mind.identity import Identity
from townsfolk.mind.settings import Settings
from townsfolk.society.charter import Charter
from townsfolk.society.quests import Fact, Quests
from townsfolk.world.places import Place


@dataclass(frozen=True)
class ScheduledEvent:
    time: datetime
    thing: str
    state: str


@dataclass(frozen=True)
class Gathering:
    """A time and place at which `evaluate` counts heads. Residents never see it."""

    place: str
    start: datetime
    end: datetime


@dataclass(frozen=True)
class MapArt:
    """A map drawn with its own tilesets. It covers `ground` exactly, from the top left."""

    png: str
    """In base64. The image is at most 4,096 pixels a side and 8 MB, and may be transparent."""
    tile_size: int
    """The width and height of one tile in the image, in pixels."""


@dataclass(frozen=True)
class Scenario:
    name: str
    start: datetime
    places: tuple[Place, ...]
    ground: tuple[str, ...]
    """The map, a row to a string, in the characters of `world.paths`."""
    residents: tuple[Identity, ...]
    events: tuple[ScheduledEvent, ...] = ()
    settings: Settings = field(default_factory=Settings)
    models: dict[str, str] = field(default_factory=dict)
    """The model that the author asks for, by task."""
    topics: tuple[str, ...] = ()
    """What `evaluate` asks about. Residents never see them."""
    gatherings: tuple[Gathering, ...] = ()
    charter: Charter = field(default_factory=Charter)
    art: MapArt | None = None
    """What a viewer draws in place of `ground`, if the map came with images."""
    meetings: tuple[Notice, ...] = ()
    era: str = ""
    lore: tuple[Fact, ...] = ()
    quests: Quests = field(default_factory=Quests)
    """As they are at the start. The books hold them from then on."""
    board: Board | None = None


@contextmanager
def uncollected() -> Iterator[None]:
    """A large town is a million objects that are all kept, so seeking garbage only slows it."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            # This counts them all as old, or each younger generation would go through them in turn.
            if not gc.get_freeze_count():
                gc.freeze()
                gc.unfreeze()
            gc.enable()
