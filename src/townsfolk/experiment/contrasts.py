"""Finding conditions that no measure could tell apart, before they are reported as "no effect"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache

from townsfolk.experiment.conditions import Condition, Intervention
from townsfolk.experiment.interventions import ObjectState, Price, Setting
from townsfolk.experiment.measures import Measure
from townsfolk.experiment.measuring import Survey
from townsfolk.experiment.stage import Stage
from townsfolk.study.sampling import chosen
from townsfolk.world.places import IDLE


def indistinct(
    conditions: Sequence[Condition],
    measures: Sequence[Measure],
    surveys: Sequence[Survey],
    stage: Stage,
) -> Iterator[tuple[Condition, str]]:
    """Each condition that cannot differ from an earlier one, and why."""

    @cache
    def respondents(seed: int) -> set[str]:
        last = (survey for survey in surveys if survey.at in (None, stage.end))
        return {name for one in last for name in chosen(stage.residents, one.who, one.sample, seed)}

    def is_measured(one: Intervention, seed: int) -> bool:
        # What happens at the very end has no time to spread, or to change what anyone does.
        if one.at == stage.end:
            asked = respondents(seed) & {*one.reaches} if one.reaches else respondents(seed)
            return one.is_felt_at_once and (bool(asked) or any(m.of_memories for m in measures))
        closings = [*(m.closes for m in measures), *(survey.at for survey in surveys)]
        return any(one.at < (closes or stage.end) for closes in closings)

    @cache
    def treatment(n: int, seed: int) -> tuple[list[str], ...]:
        """As it was read; without what changes nothing; and without what no measure sees."""
        read = conditions[n].inputs(stage, seed)
        changing = list(_changing(read, stage))
        measured = [one for one in changing if is_measured(one, seed)]
        return tuple([one.key for one in inputs] for inputs in (read, changing, measured))

    def cause(a: int, b: int) -> str | None:
        ours, theirs = {*conditions[a].seeds}, {*conditions[b].seeds}
        # Conditions that share any seeds are compared on those alone.
        seeds = sorted(ours & theirs or ours | theirs)
        read, changing, measured = (
            all(treatment(a, seed)[form] == treatment(b, seed)[form] for seed in seeds)
            for form in range(3)
        )
        if read:
            return _THE_SAME if ours & theirs else None
        return _NO_CHANGE if changing else _UNMEASURED if measured else None

    for n, condition in enumerate(conditions):
        for earlier in range(n):
            if why := cause(earlier, n):
                other = conditions[earlier].name
                yield condition, f"'{condition.name}' cannot differ from '{other}': {why}"
                break


def _changing(inputs: Sequence[Intervention], stage: Stage) -> Iterator[Intervention]:
    town = stage.town
    settings = town.settings
    # Residents change things and prices as they live, so each is known only for a moment.
    known: dict[tuple[datetime, str], object] = {}
    if stage.start == town.start:
        known |= {(town.start, path): IDLE for path in stage.atlas.spots}
        known |= {(town.start, good): price for good, price in town.charter.prices.items()}
        known |= {(event.time, event.thing): None for event in town.events}
    for one in inputs:
        before: object = None
        after: object = one
        if isinstance(one, Setting):
            before, settings = settings, one.applied_to(settings, stage.first_settings)
            after = settings
        elif isinstance(one, ObjectState | Price):
            what, after = (one.of, one.price) if isinstance(one, Price) else (one.object, one.state)
            before, known[one.at, what] = known.get((one.at, what)), after
        if after != before:
            yield one


_THE_SAME = (
    "they have the same interventions and share seeds. To measure what chance alone does, give "
    "one of them `seeds:` that the other lacks."
)
_NO_CHANGE = "all that parts them is a setting, a price or an object that has that value already."
_UNMEASURED = (
    "what parts them reaches nobody before they are measured. Move it earlier, measure later, or "
    "ask those whom it reaches."
)
