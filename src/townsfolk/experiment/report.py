"""One page that needs no other file: what was done, what was found, and how sure that is."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from townsfolk.experiment import plots
from townsfolk.experiment.breakdowns import factor_effects, subgroup_effects
from townsfolk.experiment.effects import Effect, Mean, effects, means
from townsfolk.experiment.formatting import amount, course_of_play, interval
from townsfolk.experiment.results import Quote, Reading, Results, Run

_QUOTES_A_CONDITION = {"words": 4, "share": 1, "points": 0, "mean": 1}


@dataclass(frozen=True)
class Cited:
    number: int
    quote: Quote
    run: Run


@dataclass(frozen=True)
class Finding:
    reading: Reading
    plot: str | None
    means: list[Mean]
    effects: dict[str, Effect]
    missing: dict[str, tuple[int, int]]
    """By condition: how many answers are missing, and how many were asked for."""
    cited: list[Cited]

    @property
    def never_found(self) -> bool:
        return self.reading.by_wording and {mean.mean for mean in self.means} == {0}


def page(results: Results) -> str:
    all_means, all_effects, evidence = means(results), effects(results), list[Cited]()
    findings = []
    for name, reading in results.measures.items():
        its_means = [mean for mean in all_means if mean.measure == name]
        plot = plots.measure_plot(results, name, its_means) if its_means else None
        its_effects = {effect.condition: effect for effect in all_effects if effect.measure == name}
        quotes = enumerate(_quotes(results, name), len(evidence) + 1)
        evidence += (cited := [Cited(number, *quoted) for number, quoted in quotes])
        findings.append(
            Finding(reading, plot, its_means, its_effects, _missing(results, name), cited)
        )
    finished, colours = [run for run in results.runs if run.findings], plots.colours(results)
    networks = [
        (run, plots.network_plot(run.findings, colours[name]))
        for name in results.conditions
        for run in _finished(results, name)[:1]
        if run.findings
    ]
    used = {model for run in finished if run.findings for model in run.findings.models}
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
    )
    templates.globals |= {"amount": amount, "interval": interval, "course": course_of_play}
    return templates.get_template("report.html").render(
        results=results,
        findings=findings,
        effects=all_effects,
        factors=factor_effects(results),
        subgroups=subgroup_effects(results),
        units={name: reading.unit for name, reading in results.measures.items()},
        evidence=evidence,
        networks=[(run, picture) for run, picture in networks if picture],
        colours=colours,
        finished=finished,
        models=sorted(used or {results.model}),
    )


def _finished(results: Results, condition: str) -> list[Run]:
    return [run for run in results.runs if run.condition == condition and run.findings]


def _quotes(results: Results, measure: str) -> list[tuple[Quote, Run]]:
    found = []
    for condition in results.conditions:
        readings = results.readings(condition, measure)
        runs = [run for run in _finished(results, condition) if readings[run.seed].quotes]
        quoted = [(quote, run) for run in runs for quote in readings[run.seed].quotes]
        found += quoted[
            : _QUOTES_A_CONDITION[results.measures[measure].unit] if results.runs[1:] else None
        ]
    return found


def _missing(results: Results, measure: str) -> dict[str, tuple[int, int]]:
    found = {}
    for condition in results.conditions:
        readings = results.readings(condition, measure).values()
        if missing := sum(reading.missing for reading in readings):
            found[condition] = missing, missing + sum(reading.counted for reading in readings)
    return found
