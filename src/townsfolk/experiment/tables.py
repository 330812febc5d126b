"""Results as plain rows for a data frame, and the network as a graph."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from pathlib import Path

import networkx

from townsfolk.experiment.breakdowns import factor_effects, subgroup_effects
from townsfolk.experiment.effects import effects, means
from townsfolk.experiment.results import Findings, Results, Run
from townsfolk.store.records import Record, iso, pick

_RUN = "condition seed status trouble world".split()
_READING = "measure unit value counted missing".split()
_BEYOND = "difference low high p p_adjusted".split()


def tables(results: Results) -> dict[str, list[Record]]:
    finished = [
        ({"condition": run.condition, "seed": run.seed}, run.findings)
        for run in results.runs
        if run.findings
    ]
    readings = [(run, reading) for run, found in finished for reading in found.readings]
    return {
        "runs": [pick(run, *_RUN) for run in results.runs],
        "readings": [run | pick(reading, *_READING) for run, reading in readings],
        "means": [dict(vars(mean)) for mean in means(results)],
        "effects": [dict(vars(effect)) for effect in effects(results)],
        "curves": [
            run | {"measure": reading.measure, "time": iso(time), "value": value}
            for run, reading in readings
            for time, value in reading.curve
        ],
        "factors": [{"factor": one.factor} | vars(one.effect) for one in factor_effects(results)],
        "subgroups": [
            pick(one, "trait", "group", "people")
            | vars(one.effect)
            | {f"beyond_{key}": getattr(one.beyond_the_rest, key) for key in _BEYOND}
            for one in subgroup_effects(results)
        ],
        "answers": _tidy(results, lambda found: found.answers),
        "rounds": _tidy(results, lambda found: found.rounds),
        "links": [
            run | dict(zip(("resident", "other"), link["residents"], strict=True)) | _tie(link)
            for run, found in finished
            for link in found.links
        ],
    }


def _tidy(results: Results, rows_of: Callable[[Findings], list[Record]]) -> list[Record]:
    """Each row with its run, its levels, and all that is known of its resident."""
    given = [(run, row) for run in results.runs if run.findings for row in rows_of(run.findings)]
    taken = {"condition", "seed", "treated", *(key for _, row in given for key in row)}
    factors = _columns(results.levels.values(), taken, "factor")
    traits = _columns(results.people.values(), taken | {*factors.values()}, "resident")
    return [
        {"condition": run.condition, "seed": run.seed}
        | row
        | {"treated": _is_treated(results, run, row)}
        | {column: results.levels[run.condition][key] for key, column in factors.items()}
        | {
            column: results.people.get(row["resident"], {}).get(key)
            for key, column in traits.items()
        }
        for run, row in given
    ]


def _columns(records: Iterable[Record], taken: set[str], prefix: str) -> dict[str, str]:
    keys = dict.fromkeys(key for record in records for key in record)
    return {key: f"{prefix}_{key}" if key.lower() in taken else key for key in keys}


def _is_treated(results: Results, run: Run, row: Record) -> bool:
    """A survey before the end sees only what happened before its time."""
    if (since := run.treated.get(row["resident"])) is None:
        return False
    time = datetime.fromisoformat(row["time"])
    return since < time or (since == time and (time == results.end or "game" in row))


def graph_of(findings: Findings) -> networkx.Graph[str]:
    graph: networkx.Graph[str] = networkx.Graph()
    graph.add_nodes_from(findings.residents)
    for link in findings.links:
        a, b = link["residents"]
        graph.add_edge(a, b, **{key: value for key, value in _tie(link).items() if value})
    return graph


def graphml(results: Results) -> Iterator[tuple[str, bytes]]:
    """A file's name and its content for each finished run."""
    for run in results.runs:
        if run.findings:
            graph, content = graph_of(run.findings), io.BytesIO()
            graph.graph.update(condition=run.condition, seed=run.seed)
            networkx.write_graphml(graph, content)
            yield f"{Path(run.world).stem}.graphml", content.getvalue()


def _tie(link: Record) -> Record:
    return {key: link[key] for key in ("time", "how", "talked")}
