"""Figures as a reader sees them, the same on a page and in a terminal."""

from __future__ import annotations

from townsfolk.experiment.results import Results


def amount(value: float | None, unit: str, difference: bool = False) -> str:
    if value is None:
        return "–"
    if unit == "points":
        unit, difference = "share", True
    sign = "+" if difference and value else ""
    if unit != "share":
        return f"{value:{sign}z,.2f}".replace("-", "−")
    return f"{100 * value:{sign}z.1f}".replace("-", "−") + (" points" if difference else "%")


def interval(low: float | None, high: float | None, unit: str, difference: bool = False) -> str:
    if low is None or high is None:
        return "–"
    if unit == "share":
        low, high = max(low, -1 if difference else 0), min(high, 1)
    ends = (amount(end, unit, difference).removesuffix(" points") for end in (low, high))
    return " to ".join(ends)


def course_of_play(results: Results, condition: str, measure: str) -> list[str]:
    """For a move in a game: its mean in each round, and how often each value was chosen."""
    unit = results.measures[measure].unit
    rounds = [amount(mean, unit) for mean in results.by_round(condition, measure).values()]
    chosen = [f"{value:g} ({n:,})" for value, n in results.tally(condition, measure).items()]
    lines = {"By round": rounds, "Chosen": chosen}
    return [f"{title}: {', '.join(parts)}" for title, parts in lines.items() if parts]
