"""A small town in which one thing is tried. Its people are fictional."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from townsfolk import Town
from townsfolk.models.base import Answer, Model, Prompt
from townsfolk.models.dummy import DummyModel

KIT = "Kit Marlow"
_PLACES = [
    {"name": "Mill", "about": "grinding flour", "objects": ["millstone", "sacks", "cart"]},
    {"name": "Corner Cafe", "about": "coffee and lunch"},
    {"name": "Green", "about": "walks and games"},
]
_NO_BEARING = ("day_plan", "blocks", "actions", "temper")


@dataclass
class Partly:
    """The model under test once it is `on`, but for the day's routine and the tasks in `fixed`."""

    model: Model
    on: bool = False
    fixed: dict[str, str] = field(default_factory=dict)
    name: str = "dummy"

    async def answer(self, prompt: Prompt, seed: int) -> Answer:
        if self.on and prompt.task not in (*_NO_BEARING, *self.fixed):
            return await self.model.answer(prompt, seed)
        answer = await DummyModel().answer(prompt, seed)
        # Left alone it eats at work and idles at home, so any outing is its own doing.
        given = {b.name: b.choices[-1] for b in prompt.blanks if b.choices}
        if prompt.task == "approach":
            given = {"choice": "talk"}  # Or it would begin the trial with a grudge.
        if prompt.task in self.fixed:
            given = {blank.name: self.fixed[prompt.task] for blank in prompt.blanks}
        return replace(answer, values=answer.values | given, odds={})


class Trial:
    def __init__(
        self,
        folder: Path,
        model: Model,
        persona: str = "Steady and sensible.",
        *,
        start: str = "08:00",
        settling: int = 120,
        others: Sequence[dict[str, Any]] = (),
        society: dict[str, Any] | None = None,
        **kit: Any,
    ) -> None:
        """`dummy` answers for the first `settling` minutes. Everyone works at the Mill."""
        people = [{"name": KIT, "persona": f"The miller. {persona}", **kit}, *others]
        scenario = {
            "start": f"2026-05-04 {start}",
            "places": _PLACES,
            "residents": [{"age": 41, "work": "Mill", "persona": "Friendly."} | p for p in people],
            "settings": {"reflection_threshold": 1000},
            **(society or {}),
        }
        YAML().dump(scenario, path := Path(tempfile.mkdtemp(dir=folder)) / "town.yaml")
        self.town = Town.create(path.with_suffix(".db"), path, model="dummy", embedder="embedded")
        self.model, self._lived = Partly(model), 0
        if settling:
            self.go_on(settling)
        self.model.on = True

    def go_on(self, minutes: int) -> None:
        self._lived += minutes
        self.town.run(f"{self._lived}m", model=self.model)

    def whisper(self, words: str, to: str = KIT) -> None:
        self.town.whisper(to, words, model=self.model)

    def choices(self, kind: str = "", who: str = "") -> list[str]:
        made = (d for d in self.town.export("decisions") if d["odds"])
        return [d["choice"] for d in made if kind in ("", d["kind"]) and who in ("", d["resident"])]

    def events(self, kind: str, who: str = "") -> list[dict[str, Any]]:
        found = (event for event in self.town.export("events") if event["kind"] == kind)
        return [event for event in found if who in ("", event.get("resident"))]

    def is_at(self, place: str) -> bool:
        return str([*self.town.export("actions")][-1]["place"]).startswith(place)


Begin = Callable[..., Trial]
Case = tuple[str, str, bool, Trial]
"""The row, what happened, and whether it came out right."""
