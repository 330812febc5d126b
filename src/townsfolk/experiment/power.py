"""How large an effect must be for a design to find it, said before anything is run."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator

from scipy import optimize, stats

from townsfolk.experiment.design import Design
from townsfolk.experiment.effects import CONFIDENCE
from townsfolk.experiment.game_measures import OfAGame
from townsfolk.experiment.games import Play
from townsfolk.experiment.measuring import options_counted
from townsfolk.study.sampling import chosen

POWER = 0.8


def findable(runs: int, control_runs: int, paired: bool, comparisons: int = 1) -> float:
    """The least difference that is found with POWER, in standard deviations of independent runs.

    Among several `comparisons`, it is taken to be the only real one.
    """
    freedom = runs - 1 if paired else runs + control_runs - 2
    critical = stats.t.isf((1 - CONFIDENCE) / comparisons / 2, freedom)

    def missed(shift: float) -> float:
        return POWER - float(stats.nct.sf(critical, freedom, shift))

    shift: float = optimize.brentq(missed, 0, 3 * critical + 5)
    return shift * math.sqrt(1 / runs + 1 / control_runs)


def what_it_can_find(design: Design) -> Iterator[str]:
    control, *others = design.conditions
    if not others:
        return
    sizes = []
    for other in others:
        shared = len({*other.seeds} & {*control.seeds})
        sizes.append((shared or len(other.seeds), shared or len(control.seeds), bool(shared)))
    if min(min(size[:2]) for size in sizes) < 2:
        yield "A comparison of single runs has no interval, and can find no effect. Add seeds."
        return
    counted = _people_counted(design)
    tests = max(1, counted.total() * len(others))
    alone, among = (max(findable(*size, n) for size in sizes) for n in (1, tests))
    found = f"It has an {POWER:.0%} chance of finding a difference of {alone:.1f} standard "
    lone = f", or {among:.1f} if that is the only real one in its {tests} comparisons"
    yield f"{found}deviations of runs{lone * (tests > 1)}."
    for people in sorted(counted):
        effect = alone / math.sqrt(people)
        share = f"{50 * effect:.0f} points in a share near a half"
        yield (
            f"If runs differ as separate samples of {people:,} people do, {alone:.1f} is "
            f"{share if effect <= 2 else 'more than any share can change'}, and for a mean "
            f"{effect:.2f} standard deviations of people."
        )
    levels = {f: {c.levels[f] for c in design.conditions} for f in control.levels}
    for factor, own in levels.items() if len(levels) > 1 else ():
        cells = len(design.conditions) // len(own)
        yield (
            f"Each level of {factor} is run in {cells} conditions, so its own effect need be only "
            f"{1 / math.sqrt(cells):.0%} as large."
        )


def _people_counted(design: Design) -> Counter[int]:
    """How many measures are taken over each number of people."""
    stage, counted = design.stage, Counter[int]()
    played = [p for c in design.conditions for p in c.inputs(stage, 0) if isinstance(p, Play)]
    for measure in design.measures:
        players = isinstance(measure, OfAGame) and min(
            filter(None, (one.making(measure.followed, measure.role) for one in played)), default=1
        )
        counted[players or len(stage.residents)] += 1
    for survey in design.surveys:
        closed = (question for question in survey.questions if question.type != "text")
        readings = sum(len(options_counted(question)) or 1 for question in closed)
        people = len(chosen(stage.residents, survey.who, survey.sample))
        counted[people] += readings * (2 if (survey.wave or 1) > 1 else 1)
    return +counted
