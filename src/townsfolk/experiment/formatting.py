"""Figures as a reader sees them, the same on a page and in a terminal."""

from __future__ import annotations


def amount(value: float | None, unit: str, difference: bool = False) -> str:
    if value is None:
        return "–"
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
