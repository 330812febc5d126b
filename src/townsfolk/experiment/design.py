"""An experiment's file, read and checked as a whole before anything is run."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from townsfolk.errors import InputError
from townsfolk.experiment import factors, game_measures, interventions, measures
from townsfolk.experiment.conditions import Condition, Intervention
from townsfolk.experiment.contrasts import indistinct
from townsfolk.experiment.games import Play
from townsfolk.experiment.measures import Measure
from townsfolk.experiment.measuring import Survey
from townsfolk.experiment.people import subgroups_by
from townsfolk.experiment.results import Subgroup
from townsfolk.experiment.stage import Stage, Time, Who, moment_from
from townsfolk.mind.settings import Settings
from townsfolk.scenario.document import Document, Keys, Position, entries
from townsfolk.scenario.schema import Section
from townsfolk.scenario.sources import load_scenario
from townsfolk.scenario.town import Scenario
from townsfolk.scenario.values import Label, Listed, Text
from townsfolk.scenario.yaml_tree import read_document
from townsfolk.store import file, past
from townsfolk.store.address import is_url
from townsfolk.store.header import MAX_SEED
from townsfolk.study.questions import questions_in, read_questions
from townsfolk.study.sampling import chosen
from townsfolk.study.validation import Spec, checked
from townsfolk.text import listed, suggestion
from townsfolk.world.clock import DAY

SHIPPED = Path(__file__).parent / "studies"
_MOST_SEEDS, _MOST_WAVES, _LONGEST = 1000, 50, 3660 * DAY
_ONLY_CONDITION = "As written"


def _seeds(value: object) -> object:
    if isinstance(value, str) and value.isdecimal() and 0 < int(value[:9]) <= _MOST_SEEDS:
        return list(range(1, int(value) + 1))
    if (
        not isinstance(value, list)
        or not value
        or len({str(s).lstrip("0") for s in value}) < len(value)
    ):
        raise ValueError(f"give a count up to {_MOST_SEEDS}, or different seeds such as [4, 5, 6]")
    return value


Seeds = Annotated[tuple[Annotated[int, Field(ge=0, le=MAX_SEED)], ...], BeforeValidator(_seeds)]


class ExperimentSpec(Section):
    """A time is a span from the beginning (`2h`), the first such time of day (`14:00`), or a date
    and time.
    """

    name: Label | None = None
    """For the report. By default, the file's name."""
    about: Text = ""
    """For the report."""
    scenario: str | None = None
    """The town from which every run begins. Give this or `world`."""
    world: str | None = None
    """Or a world's file, which is forked and never changed. All runs share that world's history, so
    the intervals leave out how it might have differed.
    """
    length: str = Field("1d", alias="for")
    """When the runs end."""
    seeds: Seeds = (1, 2, 3)
    """A count, for seeds from 1, or a list. By default, 3."""
    interventions: Any = None
    """Those that every condition has. With no `conditions` or `factors`, they are the only
    condition.
    """
    conditions: Any = None
    """The first is the control. Two that cannot differ are refused: their interventions are the
    same once read, or their only difference reaches nobody before the last measure, or sets
    something to what it is already.
    """
    factors: Any = None
    """In place of `conditions`. Every combination of their levels is a condition, up to 64, and
    that of the first levels is the control.
    """
    measures: Any
    """Each gives one number for each run."""
    subgroups: Listed[Label] = Field(default_factory=list)
    """`age`, `home`, `work` or a column of the residents' table gives a subgroup for each value
    that five or more have, and parts many different numbers into thirds. A filter gives that one
    subgroup. `treated` gives those whom a condition treated and those whom it did not, each beside
    the same people in the control, and needs shared seeds.
    """


class ConditionSpec(Section):
    name: Label
    """For the report."""
    seeds: Seeds | None = None
    """Its own, in place of the experiment's."""
    interventions: Any = None
    """Its own, besides those that every condition has."""


class SurveySpec(Section):
    """The share of answers for each choice, or of first places in a ranking, or the mean. Text is
    only quoted. Missing answers are counted and left out, and skipped ones are only left out.
    """

    survey: Any
    """A file of questions, or the questions themselves."""
    name: Label | None = None
    """For the report."""
    who: Who = Field(default_factory=list)
    """Names, or filters such as `age=65+` and `work=Mill`. By default, everyone."""
    sample: int | None = None
    """How many of them to draw."""
    at: Time | None = None
    """By default, the end. An earlier survey sees only what happened before its time."""
    waves: Annotated[Listed[Time], Field(max_length=_MOST_WAVES)] = Field(default_factory=list)
    """In place of `at`: two or more times at which the same people are asked. Nobody remembers an
    earlier wave, and a person's answer is drawn with the same random number each time, so it
    changes only as far as the odds do.
    """

    @model_validator(mode="after")
    def _has_waves_in_order(self) -> Self:
        if self.waves and self.at:
            raise ValueError("give either `at:` or `waves:`")
        if len(self.waves) == 1 or self.waves != sorted(set(self.waves)):
            raise ValueError("`waves:` takes two or more times, each later than the last")
        return self


@dataclass(frozen=True)
class Design:
    name: str
    about: str
    stage: Stage
    world: Path | None
    """The world that every run is forked from, if they are not made from a scenario."""
    conditions: tuple[Condition, ...]
    measures: tuple[Measure, ...]
    surveys: tuple[Survey, ...]
    subgroups: tuple[Subgroup, ...]


def locate(source: str | Path) -> Path:
    path, shipped = Path(source).expanduser(), {f.stem: f for f in sorted(SHIPPED.glob("*.yaml"))}
    if not path.is_file() and str(source) not in shipped:
        raise InputError(f"{path}: no such file. The shipped studies are: {listed(shipped)}.")
    return path if path.is_file() else shipped[str(source)]


def read_design(path: Path, notify: Callable[[str], None] = lambda _: None) -> Design:
    document = read_document(path)
    spec = checked(ExperimentSpec, document.data, Position(path, 1), document)
    stage = spec and _stage(spec, document, notify)
    if not spec or not stage:
        # Without its town and its hours, no other entry can be judged.
        document.refuse_if_faulty()
    assert spec and stage
    conditions, positions = _conditions(spec, document, stage)
    taken, surveys = _measures(document, stage, conditions)
    subgroups = tuple(_subgroups(spec, document, stage))
    for key, found in (("conditions", conditions), ("measures", taken + surveys)):
        if not found and not document.is_faulty:
            document.problem((key,), f"`{key}:` is empty. Give at least one.")
    # A faulty entry is left out above, which could make two conditions look alike.
    document.refuse_if_faulty()
    for condition, why in indistinct(conditions, taken, surveys, stage):
        document.problem(positions[condition.name], why)
    document.refuse_if_faulty()
    for note in document.notes:
        notify(note)
    world = document.beside(spec.world) if spec.world else None
    return Design(
        spec.name or path.stem, spec.about, stage, world, conditions, taken, surveys, subgroups
    )


def _stage(spec: ExperimentSpec, document: Document, notify: Callable[[str], None]) -> Stage | None:
    try:
        town, start, first_settings = _beginning(spec, document, notify)
    except InputError as error:
        document.problem(("world" if spec.world else "scenario",), str(error))
        return None
    try:
        if not start <= (end := moment_from(start, spec.length)) <= start + _LONGEST:
            raise ValueError(f"it must end within ten years after it begins, at {start}.")
    except ValueError as error:
        document.problem(("for",), f"for: {error}")
        return None
    return Stage(town, start, end, first_settings)


def _beginning(
    spec: ExperimentSpec, document: Document, notify: Callable[[str], None]
) -> tuple[Scenario, datetime, Settings]:
    if spec.scenario and not spec.world:
        near = document.beside(spec.scenario)
        is_shipped = not near.exists() and spec.scenario.isalpha()
        town = load_scenario(spec.scenario if is_shipped else near, notify=notify)
        return town, town.start, town.settings
    if not spec.world or spec.scenario:
        raise InputError("give either `scenario:` or `world:`, for the runs to begin from.")
    if is_url(spec.world):
        # Whoever wrote the file would choose the server that gets this user's PGPASSWORD.
        raise InputError("`world:` names a file. Copy a world to one with `townsfolk fork`.")
    with file.reading(document.beside(spec.world)) as connection:
        first = past.scenario(connection, 0)
        return past.scenario(connection), past.header(connection).time, first.settings


def _conditions(
    spec: ExperimentSpec, document: Document, stage: Stage
) -> tuple[tuple[Condition, ...], dict[str, Position]]:
    def timeline(given: factors.Entries) -> tuple[Intervention, ...]:
        found = (_of_its_kind(interventions.KINDS, *entry, document, stage) for entry in given)
        return tuple(sorted(filter(None, found), key=lambda one: one.at))

    if spec.factors is not None:
        if spec.conditions is not None:
            document.problem(("conditions",), "give either `conditions:` or `factors:`.")
        cells = factors.crossed(document)
        crossed = (
            Condition(c.name, spec.seeds, timeline(c.interventions), c.levels) for c in cells
        )
        return tuple(crossed), {cell.name: cell.at for cell in cells}
    common = entries(document.data, "interventions")
    if spec.conditions is None and common:
        return (Condition(_ONLY_CONDITION, spec.seeds, timeline(common)),), {}
    found: dict[str, Condition] = {}
    positions = {}
    for entry, at in entries(document.data, "conditions"):
        own = checked(
            ConditionSpec, {"name": entry} if isinstance(entry, str) else entry, at, document
        )
        given = timeline(
            common + (entries(entry, "interventions") if isinstance(entry, Keys) else [])
        )
        if own and own.name in found:
            document.problem(at, f"two conditions are called '{own.name}'.")
        elif own:
            found[own.name] = Condition(own.name, own.seeds or spec.seeds, given)
            positions[own.name] = at
    return tuple(found.values()), positions


def _measures(
    document: Document, stage: Stage, conditions: Sequence[Condition]
) -> tuple[tuple[Measure, ...], tuple[Survey, ...]]:
    taken, surveys, labels = [], list[Survey](), set[str]()
    kinds: dict[str, type[Section]] = {
        **measures.KINDS,
        **game_measures.KINDS,
        "survey": SurveySpec,
    }
    # A game that is faulty has been left out, and its measures would only be blamed for it.
    games = [one.game for c in conditions for one in c.interventions if isinstance(one, Play)]
    games_are_whole = not document.is_faulty
    for entry, at in entries(document.data, "measures"):
        spec, own = _of_its_kind(kinds, entry, at, document, stage), set()
        if (
            isinstance(spec, game_measures.OfAGame)
            and games_are_whole
            and (why := spec.fault(games))
        ):
            document.problem(at, why)
        elif isinstance(spec, Measure):
            taken.append(spec)
            own = {spec.label}
        elif isinstance(spec, SurveySpec):
            surveys += (waves := _waves(spec, entry, document, stage))
            own = {wave.called(question.label) for wave in waves for question in wave.questions}
        for label in sorted(own & labels):
            document.problem(at, f"two measures are called '{label}'. Give one another `name:`.")
        labels |= own
    return tuple(taken), tuple(surveys)


def _waves(spec: SurveySpec, entry: Keys, document: Document, stage: Stage) -> list[Survey]:
    try:
        chosen(stage.residents, spec.who, spec.sample)
        if isinstance(spec.survey, str):
            questions = read_questions(document.file(spec.survey), document.notes.append)
        else:
            questions = questions_in(entries(entry, "survey"), document)
    except InputError as error:
        document.problem(entry.at["survey"], str(error))
        return []
    if not spec.survey:
        document.problem(entry.at["survey"], "this survey has no questions.")
    survey = partial(Survey, questions, spec.name, tuple(spec.who), spec.sample)
    return [survey(at, wave) for wave, at in enumerate(spec.waves, 1)] or [survey(spec.at)]


def _subgroups(spec: ExperimentSpec, document: Document, stage: Stage) -> Iterator[Subgroup]:
    for n, term in enumerate(spec.subgroups):
        try:
            yield from subgroups_by(term, stage.residents) if term not in spec.subgroups[:n] else ()
        except InputError as error:
            document.problem(("subgroups", n), f"subgroups: {error}")


def _of_its_kind(
    kinds: Mapping[str, type[Spec]], entry: Any, at: Position, document: Document, stage: Stage
) -> Spec | None:
    keys = list(entry) if isinstance(entry, Keys) else []
    if len(named := [key for key in keys if key in kinds]) == 1:
        return checked(kinds[named[0]], entry, at, document, stage)
    known = {f.alias or key for kind in kinds.values() for key, f in kind.model_fields.items()}
    if unknown := next((key for key in keys if key not in known), None):
        document.problem(
            entry.at[unknown], f"unknown key '{unknown}'. {suggestion(unknown, kinds)}"
        )
    else:
        document.problem(at, f"each entry here needs exactly one of: {', '.join(kinds)}.")
    return None
