"""Results as plain rows for a data frame, and the network as a graph."""

from __future__ import annotations

import io
from collections.abc import Iterator
from pathlib import Path

import networkx

from townsfolk.experiment.effects import effects, means
from townsfolk.experiment.results import Findings, Results
from townsfolk.store.records import Record, iso, pick

_RUN = "condition seed status trouble world".split()
_READING = "measure unit value counted missing".split()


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
        "answers": [run | answer for run, found in finished for answer in found.answers],
        "links": [
            run | dict(zip(("resident", "other"), link["residents"], strict=True)) | _tie(link)
            for run, found in finished
            for link in found.links
        ],
    }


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
