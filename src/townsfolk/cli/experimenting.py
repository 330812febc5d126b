"""Running an experiment from the command line, and saying how it went."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby
from pathlib import Path

import typer

from townsfolk.cli.printing import notice, now_and_then, printable
from townsfolk.engine.clock import Progress
from townsfolk.experiment.breakdowns import factor_effects, subgroup_effects
from townsfolk.experiment.design import locate, read_design
from townsfolk.experiment.effects import Effect, effects, means
from townsfolk.experiment.folder import Folder
from townsfolk.experiment.formatting import amount, course_of_play, interval
from townsfolk.experiment.public import carry_out, stop_unless_complete, usual_folder
from townsfolk.experiment.results import Results
from townsfolk.experiment.runner import outline
from townsfolk.models.roster import Choice


def run_experiment(
    source: str, out: Path | None, choice: Choice, ray: str | None, only_check: bool
) -> None:
    path = locate(source)
    folder = Folder(out or usual_folder(path), read_design(path, notice), choice)
    for line in outline(folder):
        print(printable(line)) if only_check else notice(line)
    if only_check:
        return
    if folder.roster.default == "dummy":
        notice("The dummy model is in use: the results are meaningless.")
    try:
        results = carry_out(folder, ray, notice, _status())
    except KeyboardInterrupt:
        notice("Interrupted. What was done is saved: run the same command again to go on.")
        raise typer.Exit(130) from None
    _summarise(results)
    notice(f"The report is {folder.path / 'report.html'}, and its tables are beside it.")
    stop_unless_complete(results)


def _status() -> Callable[[str, Progress], None]:
    say = now_and_then()

    def show(title: str, progress: Progress) -> None:
        say(f"{title}: at {progress.time:%a %H:%M}, going on to {progress.until:%a %H:%M}.")

    return show


def _summarise(results: Results) -> None:
    compared = {(effect.measure, effect.condition): effect for effect in effects(results)}
    parts = [
        (f"{one.factor}: {one.effect.condition}", one.effect) for one in factor_effects(results)
    ]
    parts += [
        (f"{one.effect.condition}, among {one.trait}: {one.group}", one.effect)
        for one in subgroup_effects(results)
    ]
    width = max(map(len, results.conditions))
    for measure, of_conditions in groupby(means(results), lambda mean: mean.measure):
        unit, lines = results.measures[measure].unit, [measure]
        for mean in of_conditions:
            effect = compared.get((measure, mean.condition))
            line = f"  {mean.condition:<{width}}  {amount(mean.mean, unit):>7}"
            if effect:
                line += f"  {_in_words(effect, unit)}"
            elif mean.low is not None:
                line += f"  ({interval(mean.low, mean.high, unit)})"
            lines.append(line)
            lines += (f"    {more}" for more in course_of_play(results, mean.condition, measure))
        lines += (f"  {name}  {_in_words(e, unit)}" for name, e in parts if e.measure == measure)
        print(*map(printable, lines), sep="\n")


def _in_words(effect: Effect, unit: str) -> str:
    ends = f" ({interval(effect.low, effect.high, unit, True)})" * (effect.p is not None)
    return f"{amount(effect.difference, unit, True)}{ends}. {effect.verdict}"
