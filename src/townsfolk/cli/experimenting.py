"""Running an experiment from the command line, and saying how it went."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import typer

from townsfolk.cli import publishing
from townsfolk.cli.printing import notice, now_and_then, printable
from townsfolk.engine.running import Progress
from townsfolk.errors import StoppedError
from townsfolk.experiment.cluster import on_ray
from townsfolk.experiment.conducting import Conductor, outline
from townsfolk.experiment.design import locate, read_design
from townsfolk.experiment.folder import Folder
from townsfolk.experiment.results import Results
from townsfolk.experiment.wording import amount, interval
from townsfolk.experiment.working import ThisProcess, Workers
from townsfolk.models.roster import Choice


def run_experiment(
    source: str, out: Path | None, choice: Choice, ray: str | None, only_check: bool
) -> None:
    path = locate(source)
    folder = Folder(out or Path(f"{path.stem}-results"), read_design(path, notice), choice)
    for line in outline(folder):
        print(printable(line)) if only_check else notice(line)
    if only_check:
        return
    if folder.roster.default == "dummy":
        notice("The dummy model is in use: the results are meaningless.")
    hired: AbstractContextManager[Workers] = (
        on_ray(ray, folder.roster.names) if ray else nullcontext(ThisProcess(_status()))
    )
    try:
        with hired as workers, folder.held():
            results = Conductor(folder, workers, notice).conduct()
            publishing.write_tables(results, folder.path / "tables")
            publishing.write_page(results, folder.path / "report.html")
    except KeyboardInterrupt:
        notice("Interrupted. What was done is saved: run the same command again to go on.")
        raise typer.Exit(130) from None
    _summarise(results)
    notice(f"The report is {folder.path / 'report.html'}, and its tables are beside it.")
    _stop_unless_complete(results)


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


def _stop_unless_complete(results: Results) -> None:
    failed, unfinished = (
        sum(run.status == status for run in results.runs) for status in ("failed", "unfinished")
    )
    causes = [f"{failed} failed"] * bool(failed)
    causes += [f"{unfinished} did not finish within the budget"] * bool(unfinished)
    if causes:
        raise StoppedError(
            f"Of {len(results.runs)} runs, {' and '.join(causes)}. What was done is saved: run the "
            "same command again to go on with them."
        )
