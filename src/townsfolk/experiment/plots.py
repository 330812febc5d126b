"""A report's pictures, each as an SVG image that the page carries within it."""

from __future__ import annotations

import base64
import io
import textwrap
import warnings
from collections.abc import Sequence
from datetime import datetime, timedelta

import matplotlib
import networkx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from townsfolk.experiment.effects import Mean
from townsfolk.experiment.results import Findings, Results
from townsfolk.experiment.tables import graph_of

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#555555", "#D55E00", "#0072B2", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
_STYLE = {
    "font.size": 9,
    "font.family": "sans-serif",
    "svg.fonttype": "none",
    "svg.hashsalt": "townsfolk",
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_MOST_DRAWN = 300
styled = matplotlib.rc_context(_STYLE)  # type: ignore[arg-type]


def colours(results: Results) -> dict[str, str]:
    return {name: _COLOURS[n % len(_COLOURS)] for n, name in enumerate(results.conditions)}


@styled
def measure_plot(results: Results, measure: str, means: Sequence[Mean]) -> str | None:
    """Each run's value beside its condition's mean, and the course of it where there is one."""
    runs = [r for name in results.conditions for r in results.readings(name, measure).values()]
    has_curve, compared = any(reading.curve for reading in runs), len(results.runs) > 1
    if not has_curve and not compared:
        return None
    height = max(2.4 * has_curve, 0.55 + 0.36 * len(means))
    figure = Figure((8.6, height), layout="constrained")
    panels = figure.subplots(1, has_curve + compared, squeeze=False)[0]
    if has_curve:
        _course(panels[0], results, measure)
    if compared:
        _final_values(panels[-1], results, measure, means)
    return _image(figure)


@styled
def network_plot(findings: Findings, colour: str) -> str | None:
    if len(findings.residents) > _MOST_DRAWN:
        return None
    graph = graph_of(findings)
    talked = networkx.Graph((a, b) for a, b, tie in graph.edges(data=True) if "talked" in tie)
    # Those who talked stand side by side on the ring.
    order: networkx.Graph[str] = networkx.Graph()
    order.add_nodes_from([*networkx.dfs_preorder_nodes(talked), *graph])
    ring = networkx.circular_layout(order)
    figure = Figure((3.2, 3.2))
    axes = figure.add_axes((0, 0, 1, 1))
    axes.axis("off")
    networkx.draw_networkx_edges(talked, ring, ax=axes, edge_color=colour, width=0.8, alpha=0.7)
    points = np.array(list(ring.values()))
    axes.scatter(points[:, 0], points[:, 1], s=14, color=colour, zorder=2)
    for name, (x, y) in ring.items() if len(ring) <= 30 else ():
        axes.text(x * 1.2, y * 1.12, name.split()[0][:10], ha="center", va="center", size=7)
    axes.set(xlim=(-1.4, 1.4), ylim=(-1.4, 1.4))
    return _image(figure)


def _course(axes: Axes, results: Results, measure: str) -> None:
    def hours(moment: datetime) -> float:
        return max(0, (moment - results.start) / timedelta(hours=1))

    for n, (condition, colour) in enumerate(colours(results).items()):
        curves = [reading.curve for reading in results.readings(condition, measure).values()]
        grid = sorted({0, hours(results.end), *(hours(t) for curve in curves for t, _ in curve)})
        courses = [
            np.array([0, *(value for _, value in curve)])[
                np.searchsorted([hours(time) for time, _ in curve], grid, side="right")
            ]
            for curve in curves
        ]
        for course in courses:
            axes.step(grid, course, where="post", color=colour, linewidth=0.6, alpha=0.35)
        if courses:
            # The control is the widest, so that it shows from under a condition that equals it.
            width = 1.6 if n else 3.2
            axes.step(grid, np.mean(courses, axis=0), where="post", color=colour, linewidth=width)
    for moment in {moment for timeline in results.conditions.values() for moment, _ in timeline}:
        axes.axvline(hours(moment), color="#999999", linewidth=0.7, linestyle=":")
    axes.set_xlabel(f"Hours from {results.start:%Y-%m-%d %H:%M}")
    axes.set_ylim(0, None)
    _in_percent(axes.yaxis)


def _final_values(axes: Axes, results: Results, measure: str, means: Sequence[Mean]) -> None:
    for row, (mean, colour) in enumerate(zip(means, colours(results).values(), strict=True)):
        values = list(results.values(mean.condition, measure).values())
        rows = row + 0.2 + np.linspace(-0.05, 0.1, len(values))
        axes.scatter(values, rows, s=14, facecolors="none", edgecolors=colour, clip_on=False)
        if mean.mean is not None:
            axes.scatter([mean.mean], [row], s=34, marker="D", color=colour, clip_on=False)
        if mean.low is not None and mean.high is not None:
            axes.hlines(row, mean.low, mean.high, color=colour, linewidth=1.8)
    axes.set_yticks(range(len(means)), [textwrap.fill(m.condition[:40], 20) for m in means])
    axes.set_ylim(len(means) - 0.4, -0.5)
    if results.measures[measure].unit == "share":
        highest = axes.get_xlim()[1]
        axes.set_xlim(0, 1 if highest > 0.3 or not any(m.mean for m in means) else 1.1 * highest)
        _in_percent(axes.xaxis)


def _in_percent(axis: Axis) -> None:
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda share, _: f"{100 * share:.4g}%")


def _image(figure: Figure) -> str:
    """As an image, an SVG can run nothing, whatever text is in it."""
    svg = io.BytesIO()
    with warnings.catch_warnings():
        # The reader's browser draws the text, with its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(svg, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"
