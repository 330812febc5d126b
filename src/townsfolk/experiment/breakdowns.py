"""Effects taken apart: by factor, and by subgroup. Their intervals too are over runs."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, product
from statistics import fmean

from townsfolk.experiment.effects import BySeed, Effect, adjusted, compared, numeric, share_seeds
from townsfolk.experiment.results import Results, Run, Subgroup


@dataclass(frozen=True)
class FactorEffect:
    factor: str
    """Two, for an interaction."""
    effect: Effect


@dataclass(frozen=True)
class SubgroupEffect:
    trait: str
    group: str
    people: int
    """The fewest that any run of the condition counted in it."""
    effect: Effect
    beyond_the_rest: Effect
    """Its effect, less that on the others."""


def factor_effects(results: Results) -> list[FactorEffect]:
    """Each level against its factor's first, over all other factors, and each two together."""
    found = [one for measure in numeric(results) for one in _by_factor(results, measure)]
    tested = adjusted(effect for _, effect in found)
    return [FactorEffect(name, effect) for (name, _), effect in zip(found, tested, strict=True)]


def subgroup_effects(results: Results) -> list[SubgroupEffect]:
    """Each condition against the first, within each subgroup."""
    personal = {
        r.measure for run in results.runs if run.findings for r in run.findings.readings if r.each
    }
    found = [
        _in_subgroup(results, measure, condition, group)
        for measure in filter(personal.__contains__, numeric(results))
        for condition in [*results.conditions][1:]
        for group in results.subgroups
    ]
    within, beyond = adjusted(f.effect for f in found), adjusted(f.beyond_the_rest for f in found)
    return [
        SubgroupEffect(one.trait, one.group, one.people, *tested)
        for one, *tested in zip(found, within, beyond, strict=True)
    ]


def _by_factor(results: Results, measure: str) -> Iterator[tuple[str, Effect]]:
    cells = results.levels
    levels = {f: [*dict.fromkeys(c[f] for c in cells.values())] for c in cells.values() for f in c}
    if len(levels) < 2:
        return

    def mean(*wanted: tuple[str, str]) -> BySeed:
        these = (name for name, cell in cells.items() if all(cell[f] == v for f, v in wanted))
        return _mean_of(results.values(name, measure) for name in these)

    for factor, (first, *others) in levels.items():
        for level in others:
            sides = mean((factor, level)), mean((factor, first))
            yield factor, compared(measure, level, first, *sides, paired=True)
    for a, b in combinations(levels, 2):
        (a0, *more_a), (b0, *more_b) = levels[a], levels[b]
        for a1, b1 in product(more_a, more_b):
            gaps = (_less(mean((a, a1), (b, at)), mean((a, a0), (b, at))) for at in (b1, b0))
            names = f"{a1} less {a0}, with {b1}", f"{a1} less {a0}, with {b0}"
            yield f"{a} × {b}", compared(measure, *names, next(gaps), next(gaps), paired=True)


def _in_subgroup(results: Results, measure: str, condition: str, group: Subgroup) -> SubgroupEffect:
    control = next(iter(results.conditions))
    runs = {run.seed: run for run in results.runs if run.condition == condition}

    def values(name: str, inside: bool) -> dict[int, list[float]]:
        found = {}
        for seed, reading in results.readings(name, measure).items():
            people = _people(results, group, runs.get(seed), inside)
            if own := [reading.each[person] for person in people if person in reading.each]:
                found[seed] = own
        return found

    def means(name: str, inside: bool) -> BySeed:
        return {seed: fmean(own) for seed, own in values(name, inside).items()}

    names, paired = (measure, condition, control), share_seeds(results, condition, control)
    within = compared(*names, means(condition, True), means(control, True), paired)
    ours, theirs = (_less(means(name, True), means(name, False)) for name in (condition, control))
    people = min(map(len, values(condition, True).values()), default=0)
    return SubgroupEffect(
        group.trait, group.value, people, within, compared(*names, ours, theirs, paired)
    )


def _people(results: Results, group: Subgroup, run: Run | None, inside: bool) -> Collection[str]:
    """The treated are those of the condition's run, also in the control's run with that seed."""
    if group.members is not None:
        return group.members if inside else group.others or ()
    wanted = (group.value == "yes") == inside
    return [name for name in results.people if run and (name in run.treated) == wanted]


def _mean_of(cells: Iterable[BySeed]) -> BySeed:
    first, *others = cells
    whole = (seed for seed in first if all(seed in cell for cell in others))
    return {seed: fmean(cell[seed] for cell in (first, *others)) for seed in whole}


def _less(one: BySeed, other: BySeed) -> BySeed:
    return {seed: value - other[seed] for seed, value in one.items() if seed in other}
