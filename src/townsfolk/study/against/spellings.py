"""Which choice a real person's answer is, where that is beyond doubt."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection
from difflib import get_close_matches

from townsfolk.scenario.files import folded
from townsfolk.scenario.people.figures import numbers_in
from townsfolk.study.questions import Question
from townsfolk.study.sampling import spaced

Given = tuple[str, ...] | float
"""The choices that were picked, in order, or a number."""
_YES_NO = {"y": "yes", "true": "yes", "t": "yes", "n": "no", "false": "no", "f": "no"}
# The number in "1 = poor", "1 (poor)" or "poor (1)".
_NUMBERED = re.compile(r"^\(?[-−+]?\d+ ?[-–—=:.()] ?(?=[^\W\d])|(?<=\D) ?[(\[=:] ?[-−+]?\d+[)\]]?$")


class Spellings:
    def __init__(self, question: Question, column: Collection[str]) -> None:
        """What a number stands for is judged by the whole `column`: 1 is yes only beside 0."""
        self._question = question
        self.assumed: dict[str, str] = {}
        """The cells that were read as a choice which they do not spell out."""
        ways = defaultdict[str, list[str]](list)
        for choice in question.options:
            for way in {_plain(choice), _plain(_NUMBERED.sub("", choice))}:
                ways[way].append(choice)
        self._choices = {way: choices[0] for way, choices in ways.items() if not choices[1:]}
        points = {value: c for c, value in question.options.items() if value is not None}
        if not points and {"yes", "no"} <= self._choices.keys():
            points = {1: self._choices["yes"], 0: self._choices["no"]}
        self._numbers = numbers_in(column)
        # A 0 below the points, or one more above them, shows that the table counts in another way.
        beyond = {0, max(points, default=0) + 1} - points.keys()
        is_unlike = not question.range and not beyond.isdisjoint(self._numbers.values())
        self._points = {} if is_unlike else points

    def read(self, cell: str) -> Given | None:
        question = self._question
        if question.type == "number":
            number = self._numbers.get(cell)
            low, high = question.range or (float("-inf"), float("inf"))
            return number if number is not None and low <= number <= high else None
        if choice := self._choice(cell):
            return (choice,)
        for mark in "|;>,\n" if question.type in ("several", "ranking") else "":
            picks = [self._choice(part.strip()) or "" for part in cell.split(mark) if part.strip()]
            if picks and all(picks):
                return tuple(picks)
        return None

    def _choice(self, cell: str) -> str | None:
        if cell in self._question.options:
            return cell
        plain, number = _plain(cell), self._numbers.get(cell)
        if choice := self._choices.get(plain):
            return choice
        if number is not None:
            choice = self._points.get(number)
        else:
            ways = _plain(_NUMBERED.sub("", cell)), _YES_NO.get(plain, ""), self._slip(plain)
            choice = next((self._choices[way] for way in ways if way in self._choices), None)
        if choice:
            self.assumed[cell] = choice
        return choice

    def _slip(self, plain: str) -> str:
        """A letter wrong in a long word. Two more letters may turn likely into unlikely."""
        alike = [way for way in self._choices if way[:2] == plain[:2] and way.isalpha()]
        near = get_close_matches(plain, alike, 2, 0.875) if plain.isalpha() else []
        return near[0] if len(near) == 1 and abs(len(near[0]) - len(plain)) < 2 else ""


def _plain(text: str) -> str:
    """Its letters, digits and signs, so that "Don't know" is "dont_know" too."""
    unbroken = re.sub(
        r"(?<!\d) | (?!\d)", "", spaced(folded(text).replace("&", " and ").replace("_", " "))
    )
    return unbroken.strip() or text
