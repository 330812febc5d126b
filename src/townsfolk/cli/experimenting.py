"""Running an experiment from the command line, and saying how it went."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import typer

from townsfolk.cli.printing import notice, now_and_then, printable
from townsfolk.engine.clock import Progress
from townsfolk.experiment.design import locate, read_design
from townsfolk.experiment.folder import Folder
from townsfolk.experiment.formatting import amount, interval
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
    from townsfolk.experiment.effects import effects, means

    compared = {(effect.measure, effect.condition): effect for effect in effects(results)}
    width, control = max(map(len, results.conditions)), next(iter(results.conditions))
    for mean in means(results):
        unit = results.measures[mean.measure].unit
        if mean.condition == control:
            print(printable(mean.measure))
        line = f"  {mean.condition:<{width}}  {amount(mean.mean, unit):>7}"
        if effect := compared.get((mean.measure, mean.condition)):
            ends = f" ({interval(effect.low, effect.high, unit, True)})" * (effect.p is not None)
            line += f"  {amount(effect.difference, unit, True)}{ends}. {effect.verdict}"
        print(printable(line))
