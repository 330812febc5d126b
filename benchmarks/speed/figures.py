"""What a row is given, and what it gives back."""

from dataclasses import dataclass
from pathlib import Path

HEADING = "| Row | What | Townsfolk | Beside | Ratio | Reach |\n" + "| --- " * 6 + "|"


@dataclass(frozen=True)
class Options:
    scratch: Path
    keep: Path | None
    residents: list[int]
    hours: float | None
    model: str


@dataclass(frozen=True)
class Figure:
    what: str
    unit: str
    ours: float
    beside: str = ""
    theirs: float | None = None
    at_most: float | None = None
    """Of ours over theirs, or of ours if it stands alone."""
    times_less: float | None = None
    """The least that theirs over ours should be."""

    def line(self, row: str) -> str:
        ratio, beside, shown, reach = self.ours, "", "", ""
        if self.theirs is not None:
            ratio = self.ours / self.theirs
            beside = f"{self.beside}: {self._amount(self.theirs)}"
            shown = f"{_number(ratio)}×" if ratio > 0.5 else f"{_number(1 / ratio)}× less"
        if self.at_most:
            limit = f"{self.at_most:g}×" if beside else f"{self.at_most:g} {self.unit}"
            reach = f"at most {limit}: {_verdict(ratio <= self.at_most)}"
        if self.times_less:
            reach = f"{self.times_less:g}× less: {_verdict(ratio * self.times_less <= 1)}"
        return f"| {row} | {self.what} | {self._amount(self.ours)} | {beside} | {shown} | {reach} |"

    def _amount(self, value: float) -> str:
        return f"{_number(value)} {self.unit}".strip()


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _verdict(holds: bool) -> str:
    return "holds" if holds else "**missed**"
