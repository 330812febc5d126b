"""The folder that holds an experiment's worlds and findings, from which it resumes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import ValidationError

from townsfolk.errors import InputError
from townsfolk.experiment.design import Design
from townsfolk.experiment.legs import Leg, digest, last_legs
from townsfolk.experiment.measuring import survey_bill
from townsfolk.experiment.results import FINDINGS, Bill, Findings
from townsfolk.experiment.workers import bill_of, inputs_had
from townsfolk.folders import looks_empty, replace_file
from townsfolk.models import choose
from townsfolk.models.roster import Choice
from townsfolk.runtime.run import roster_for
from townsfolk.runtime.startup import embedder_for, found
from townsfolk.store import file, forking, history, past
from townsfolk.store.records import parent_of


class Folder:
    """Making one checks the models' names, keys and prices, and writes nothing."""

    def __init__(self, path: Path, design: Design, choice: Choice) -> None:
        self.path, self.design, self._worlds = path, design, path / "worlds"
        town, given = design.stage.town, choice.model
        model = given if isinstance(given, str) else given.name if given else choose.DEFAULT_MODEL
        embedder, lived = embedder_for(town, choose.usual_embedder(model)), ""
        if design.world:
            with file.reading(design.world) as connection:
                header = past.header(connection)
                texts = (memory.text for memory in history.memories(connection))
                model, embedder = header.model, header.embedder
                lived = digest(header.time, header.step, *texts)
        self.roster = roster = roster_for(town, choice, model, embedder)
        self.inherited_inputs = inputs_had(design.world) if design.world else 0
        models = roster.default, sorted(roster.by_task.items()), roster.embedder
        self.runs = last_legs(design, digest(past.SCENARIO.dump_json(town), lived, *models))
        self._measures = digest(design.measures, design.surveys)

    @contextmanager
    def held(self) -> Iterator[None]:
        try:
            if self.path.exists() and not self._worlds.is_dir() and not looks_empty(self.path):
                raise InputError(f"{self.path}: this folder holds other things. Give a new --out.")
            self._worlds.mkdir(parents=True, exist_ok=True)
            (lock := FileLock(self._worlds / ".lock", timeout=0)).acquire()
        except Timeout as error:
            raise InputError(f"{self.path}: an experiment is already running here.") from error
        except OSError as error:
            raise InputError(f"{self.path}: cannot write here ({error.strerror}).") from error
        try:
            yield
        finally:
            lock.release()

    def world(self, leg: Leg) -> Path:
        return self._worlds / leg.file

    def make_world(self, leg: Leg) -> None:
        if (world := self.world(leg)).exists():
            return
        if source := self.world(leg.parent) if leg.parent else self.design.world:
            forking.fork(source, world, seed=leg.seed)
            return
        # A served embedder takes over in the first run, where its calls are held to the budget.
        name = "dummy" if choose.is_served(self.roster.embedder) else self.roster.embedder
        with file.creating(world) as connection:
            town, embedder = self.design.stage.town, choose.load_embedder(name)
            found(connection, town, leg.seed, self.roster.default, embedder)

    def findings(self, leg: Leg) -> Findings | None:
        try:
            return FINDINGS.validate_json(self._findings_file(leg).read_bytes())
        except (FileNotFoundError, ValidationError):
            return None

    def keep(self, leg: Leg, findings: Findings) -> None:
        replace_file(self._findings_file(leg), FINDINGS.dump_json(findings))

    def bill(self) -> Bill:
        """What each world has cost beyond what it inherited, so that nothing counts twice."""
        total, counted = Bill(), set()
        waiting = [self.world(leg) for run in self.runs for leg in run.lineage()]
        while waiting:
            if (world := waiting.pop()) in counted or not world.exists():
                continue
            counted.add(world)
            try:
                with file.reading(world) as connection:
                    origin = parent_of(connection)
                own = bill_of(world).plus(survey_bill(world))
                if origin and (parent := self._worlds / origin["world"]).exists():
                    own = own.plus(bill_of(parent), -1)
                    waiting.append(parent)
                elif origin and self.design.world:
                    own = own.plus(bill_of(self.design.world), -1)
            except InputError:
                continue  # It is damaged, and its run is reported as failed.
            total = total.plus(own)
        return total

    def _findings_file(self, leg: Leg) -> Path:
        return self.world(leg).with_suffix(f".{self._measures}.json")
