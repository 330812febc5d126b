"""What needs no thought: getting up, meals and going to bed."""

from __future__ import annotations

from datetime import datetime

from townsfolk.mind.plan import Entry
from townsfolk.mind.planning.location import spot_for
from townsfolk.mind.planning.outline import WINDING_DOWN
from townsfolk.mind.state import Mind
from townsfolk.world.clock import MINUTE

EATING = ("eating breakfast", "eating lunch", "eating dinner")
# Each habit goes to whatever thing is nearest in meaning.
_BATH, _BASIN = "bathroom shower", "bathroom basin"
_STOVE, _SINK, _TABLE = "cooking stove", "kitchen sink", "dining table and seating"


def morning(mind: Mind, start: datetime, end: datetime) -> Entry:
    home = mind.identity.home
    steps = [
        ("washing and getting dressed", spot_for(mind, home, _BATH), 10),
        ("making breakfast", spot_for(mind, home, _STOVE), 10),
        ("eating breakfast", spot_for(mind, home, _TABLE), 25),
        ("getting ready for the day", mind.commons.atlas[mind.identity.bed].room_path, 0),
    ]
    return _habit("getting up and having breakfast", home, start, end, steps)


def meal(mind: Mind, name: str, place: str, start: datetime, end: datetime) -> Entry:
    table = spot_for(mind, place, _TABLE)
    if place == mind.identity.home:
        stove = spot_for(mind, place, _STOVE)
        sink = spot_for(mind, place, _SINK)
        steps = [(f"cooking {name}", stove, 15), (f"eating {name}", table, 30)]
        steps += [(f"clearing up after {name}", sink, 15), (f"resting after {name}", table, 0)]
    else:
        steps = [(f"eating {name}", table, 40), (f"lingering after {name}", table, 0)]
    return _habit(f"having {name}", place, start, end, steps)


def bedtime(mind: Mind, bed: datetime) -> Entry:
    home = mind.identity.home
    steps = [
        ("washing before bed", spot_for(mind, home, _BASIN), 10),
        ("getting ready for bed", mind.identity.bed, 0),
    ]
    return _habit("going to bed", home, bed - WINDING_DOWN, bed, steps)


def _habit(
    activity: str, place: str, start: datetime, end: datetime, steps: list[tuple[str, str, int]]
) -> Entry:
    """The steps in turn, each for its minutes, and the last for whatever time is left."""
    parts, begun = [], start
    for step, spot, minutes in steps:
        done = min(begun + minutes * MINUTE, end) if minutes else end
        if done > begun:
            parts.append(Entry(begun, done, step, spot))
        begun = done
    return Entry(start, end, activity, place, "item", parts=tuple(parts))
