"""The tree of worlds to run: conditions with one seed share a world until they first differ."""

from __future__ import annotations

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from townsfolk.experiment.conditions import Intervention
from townsfolk.experiment.design import Design
from townsfolk.text import listed, unaccented

Timelines = dict[str, list[Intervention]]


@dataclass(frozen=True, eq=False)
class Leg:
    conditions: tuple[str, ...]
    seed: int
    inputs: tuple[Intervention, ...]
    """All that it has had by its end, its parent's included."""
    end: datetime
    parent: Leg | None
    file: str
    """Named after all that shapes its history, so that an edited experiment reuses only what is
    still right, and overwrites nothing."""

    @property
    def is_last(self) -> bool:
        return len(self.conditions) == 1

    @property
    def title(self) -> str:
        shared = "" if self.is_last else "The shared beginning of "
        return f"{shared}{listed(map(repr, self.conditions))}, seed {self.seed}"

    def lineage(self) -> list[Leg]:
        """From the first leg to this one."""
        return [*(self.parent.lineage() if self.parent else []), self]


def last_legs(design: Design, footing: str) -> list[Leg]:
    """One for each run, seed by seed so that a stopped experiment has whole pairs."""
    found: list[Leg] = []
    for seed in dict.fromkeys(seed for condition in design.conditions for seed in condition.seeds):
        timelines = {
            c.name: c.inputs(design.stage, seed) for c in design.conditions if seed in c.seeds
        }
        legs = {leg.conditions[0]: leg for leg in _grow(timelines, seed, design, footing, None)}
        found += [legs[name] for name in timelines]
    return found


def digest(*parts: object) -> str:
    return hashlib.blake2b("\x1f".join(map(str, parts)).encode(), digest_size=5).hexdigest()


def _grow(
    timelines: Timelines, seed: int, design: Design, footing: str, parent: Leg | None
) -> Iterator[Leg]:
    first, shared = next(iter(timelines.values())), 0
    while all(len(t) > shared and t[shared].key == first[shared].key for t in timelines.values()):
        shared += 1
    following = {name: t[shared] for name, t in timelines.items() if len(t) > shared}
    end = min((one.at for one in following.values()), default=design.stage.end)
    name = _slug(*timelines) if len(timelines) == 1 else "shared"
    had = (one.key for one in first[:shared])
    mark = digest(footing, seed, end, *had, *timelines if len(timelines) == 1 else ())
    leg = Leg((*timelines,), seed, (*first[:shared],), end, parent, f"{name}-{seed}-{mark}.db")
    if leg.is_last:
        yield leg
        return
    branches: defaultdict[str, Timelines] = defaultdict(dict)
    for name, timeline in timelines.items():
        now = name in following and following[name].at == end
        # Conditions that never differ still part at the end, to have a world each.
        branches[following[name].key if now else "" if following else name][name] = timeline
    for branch in branches.values():
        yield from _grow(branch, seed, design, footing, leg)


def _slug(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", unaccented(name).lower())[:40].strip("-") or "condition"
