"""Means and differences, with intervals over runs. Residents of one run are not independent."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, stdev

from scipy import stats

from townsfolk.experiment.results import Results

CONFIDENCE = 0.95
_ROUNDING = 1e-12
BySeed = Mapping[int, float]


@dataclass(frozen=True)
class Mean:
    measure: str
    condition: str
    runs: int
    mean: float | None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Effect:
    measure: str
    condition: str
    control: str
    paired: bool
    runs: int
    control_runs: int
    difference: float | None = None
    low: float | None = None
    high: float | None = None
    hedges_g: float | None = None
    p: float | None = None
    p_adjusted: float | None = None
    """By Benjamini and Hochberg, over all the comparisons in its table."""
    no_interval_because: str = ""

    @property
    def verdict(self) -> str:
        if self.p_adjusted is None or self.difference is None:
            return self.no_interval_because
        if self.p_adjusted >= 1 - CONFIDENCE:
            return "No clear effect."
        return "Higher." if self.difference > 0 else "Lower."


def means(results: Results) -> list[Mean]:
    found = []
    for measure in numeric(results):
        for condition in results.conditions:
            values = list(results.values(condition, measure).values())
            mean = Mean(measure, condition, len(values), fmean(values) if values else None)
            if _varies(values):
                low, high = stats.ttest_1samp(values, 0).confidence_interval(CONFIDENCE)
                mean = replace(mean, low=float(low), high=float(high))
            found.append(mean)
    return found


def effects(results: Results) -> list[Effect]:
    """Each condition against the first."""
    control, *others = results.conditions
    return adjusted(
        compared(
            *(measure, other, control),
            *(results.values(other, measure), results.values(control, measure)),
            share_seeds(results, other, control),
        )
        for measure in numeric(results)
        for other in others
    )


def adjusted(family: Iterable[Effect]) -> list[Effect]:
    found = list(family)
    tested = [effect.p for effect in found if effect.p is not None]
    each = iter(stats.false_discovery_control(tested).tolist() if tested[1:] else tested)
    return [e if e.p is None else replace(e, p_adjusted=next(each)) for e in found]


def share_seeds(results: Results, one: str, other: str) -> bool:
    seeds = [{run.seed for run in results.runs if run.condition == c} for c in (one, other)]
    return bool(seeds[0] & seeds[1])


def compared(
    measure: str, condition: str, control: str, mine: BySeed, theirs: BySeed, paired: bool
) -> Effect:
    # Runs with one seed share their beginning. A run whose twin failed is left out with it.
    both = sorted(mine.keys() & theirs.keys())
    a, b = ([side[seed] for seed in (both if paired else side)] for side in (mine, theirs))
    effect = Effect(measure, condition, control, paired, len(a), len(b))
    if not a or not b:
        return replace(effect, no_interval_because="There are no finished runs to compare.")
    effect = replace(effect, difference=fmean(a) - fmean(b))
    if min(len(a), len(b)) == 1:
        why = "No interval: one run in a condition cannot show how much runs vary. Add seeds."
        return replace(effect, no_interval_because=why)
    if not (
        _varies([x - y for x, y in zip(a, b, strict=True)]) if paired else _varies(a) or _varies(b)
    ):
        same = abs(effect.difference or 0) < _ROUNDING
        what = "No difference in any run" if same else "The same difference in every run"
        return replace(effect, no_interval_because=f"{what}, so no interval.")
    test = stats.ttest_rel(a, b) if paired else stats.ttest_ind(a, b, equal_var=False)
    low, high = map(float, test.confidence_interval(CONFIDENCE))
    return replace(effect, low=low, high=high, p=float(test.pvalue), hedges_g=_hedges_g(a, b))


def _hedges_g(a: Sequence[float], b: Sequence[float]) -> float:
    """The difference in pooled standard deviations of runs, corrected for how few they are."""
    freedom = len(a) + len(b) - 2
    pooled: float = (sum((len(x) - 1) * stdev(x) ** 2 for x in (a, b)) / freedom) ** 0.5
    return (1 - 3 / (4 * freedom - 1)) * (fmean(a) - fmean(b)) / pooled


def _varies(values: Sequence[float]) -> bool:
    return len(values) > 1 and max(values) - min(values) > _ROUNDING


def numeric(results: Results) -> list[str]:
    return [name for name, reading in results.measures.items() if reading.unit != "words"]
