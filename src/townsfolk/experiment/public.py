"""Experiment and Report: the public face of a study."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Unpack

from townsfolk.engine.clock import Progress
from townsfolk.errors import InputError, StoppedError
from townsfolk.experiment import publishing
from townsfolk.experiment.cluster import on_ray
from townsfolk.experiment.design import locate, read_design
from townsfolk.experiment.folder import Folder
from townsfolk.experiment.results import Results, read_results
from townsfolk.experiment.runner import Runner, outline
from townsfolk.experiment.single_world import results_of
from townsfolk.experiment.workers import ThisProcess, Workers
from townsfolk.models.roster import Choice
from townsfolk.store import address
from townsfolk.store.records import Record
from townsfolk.text import several, suggestion
from townsfolk.town import Embedding, File, Models

Notify = Callable[[str], None]
Watch = Callable[[str, Progress], None]
"""Told which run is being lived, and how far it has come."""


class Experiment:
    """Conditions, seeds and measures from a file, on the models that are to play them."""

    def __init__(
        self,
        file: File,
        out: File | None = None,
        *,
        task_models: Mapping[str, str] | None = None,
        on_notice: Notify = lambda _: None,
        **models: Unpack[Models],
    ) -> None:
        """Check a file, or a shipped study by name. Nothing is written or paid for."""
        source, self._notify = locate(Path(file)), on_notice
        self.path = usual_folder(source) if out is None else Path(out).expanduser()
        choice = Choice(task_models=task_models or {}, **models)
        self._folder = Folder(self.path, read_design(source, on_notice), choice)

    def outline(self) -> str:
        """What `--check` prints: its size and, for a served model, an estimate of its cost."""
        return "\n".join(outline(self._folder))

    def run(self, *, ray: str | None = None, on_progress: Watch = lambda *_: None) -> Report:
        """Do what is left to do, in the folder `path`. `on_progress` gets a run's title and a
        `Progress`.

        If a run failed or the budget ran out it raises `StoppedError`, and `Report(path)` has what
        finished.
        """
        stop_unless_complete(carry_out(self._folder, ray, self._notify, on_progress))
        return Report(self.path)


class Report:
    """What a world or an experiment shows. It asks no language model."""

    def __init__(
        self, source: address.Given, topics: str | Iterable[str] = (), **models: Unpack[Embedding]
    ) -> None:
        path, subjects = address.locate(source), several(topics)
        folder = path if isinstance(path, Path) and path.is_dir() else None
        if subjects and (folder or not all(map(str.strip, subjects))):
            raise InputError(
                "A topic takes a few words, and is for a world: an experiment has measures."
            )
        self._results = (
            read_results(folder) if folder else results_of(path, subjects, Choice(**models))
        )

    def table(self, name: str) -> list[Record]:
        """The rows of one of the tables.

        - `runs` has a row for each run, with its `status` and `world`.
        - `readings` has one for each run and measure, with its `value` and how many were `counted`
          and `missing`.
        - `means` has one for each measure and condition, with `low` and `high`.
        - `effects` has one for each comparison, with `difference`, `low`, `high`, `hedges_g`, `p`
          and `p_adjusted`.
        - `curves` has one for each change in a share during a run.
        - `factors` compares each level with its factor's first, averaged over the other factors,
          and has each interaction of two. A seed counts only if every condition in the comparison
          finished on it.
        - `subgroups` compares each condition with the control within each subgroup.
          `beyond_difference` is the subgroup's effect less that on everyone else, with its own
          interval and `beyond_p_adjusted`.
        - `answers` has the fields of `Town.survey`, and `condition`, `seed`, each factor, `wave`,
          `treated`, `age`, `home`, `work` and each column of the residents' table, in lower case.
          One whose name is taken gets `resident_` before it. A person is `treated` once addressed
          by something that another condition did not give them. A post counts for its whole
          audience, and a change to the town for everyone. Hearing it from a neighbour does not
          count.
        - `rounds` has one for each player in each round, with `game`, `round`, `group`, `resident`,
          `role`, each move, the `payoff` after any fines, whom it `punished`, how much it was
          `fined`, its `fallbacks`, and the columns of the run and the person.
        - `links` has one for each pair of acquaintances.
        """
        from townsfolk.experiment.tables import tables

        if name not in (found := tables(self._results)):
            raise InputError(f"There is no table '{name}'. {suggestion(name, found)}")
        return found[name]

    def write_page(self, out: File) -> None:
        """As one HTML file that needs no other."""
        publishing.check_destination(page := Path(out).expanduser(), publishing.PAGE_ENDINGS)
        publishing.write_page(self._results, page)

    def write_tables(self, folder: File) -> None:
        """Each as CSV and Parquet, and each run's network as GraphML."""
        publishing.write_tables(self._results, Path(folder).expanduser())


def usual_folder(source: Path) -> Path:
    return Path(f"{source.stem}-results")


def carry_out(folder: Folder, ray: str | None, notify: Notify, watch: Watch) -> Results:
    hired: AbstractContextManager[Workers] = (
        on_ray(ray, folder.roster.names) if ray else nullcontext(ThisProcess(watch))
    )
    with hired as workers, folder.held():
        results = Runner(folder, workers, notify).run()
        publishing.write_tables(results, folder.path / "tables")
        publishing.write_page(results, folder.path / "report.html")
    return results


def stop_unless_complete(results: Results) -> None:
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
