"""Arithmetic that an author writes, such as `20 - gift + 0.4 * total(gift)`.

Python only parses it. It is worked out here, exactly, so a file from a stranger runs nothing.
"""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from townsfolk.text import suggestion

LONGEST, LARGEST = 300, 10**9
SUMS = ("total", "others")
"""Each takes a move's name."""
FUNCTIONS: dict[str, Callable[[list[Fraction]], Fraction]] = {"min": min, "max": max}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda a, b: a / b if b else 0,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.And: all,
    ast.Or: any,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_AS_TYPESET = str.maketrans(
    {"–": "-", "−": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}
)
_HELP = "Use numbers, names, + - * /, comparisons, `A if TEST else B`, min, max, total and others."


@dataclass(frozen=True)
class Formula:
    text: str

    def check(self, names: Collection[str]) -> None:
        """Raises ValueError unless it can be worked out, whatever the values of `names`."""
        self.value(dict.fromkeys(names, Fraction(1)))

    def value(self, known: Mapping[str, Fraction]) -> Fraction:
        """`known` has each name, and each sum as it is written: "total(gift)"."""
        if len(self.text) > LONGEST:
            raise ValueError(f"a formula has at most {LONGEST} characters.")
        try:
            tree = ast.parse(self.text.translate(_AS_TYPESET).strip(), mode="eval")
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise ValueError(f"'{self.text}' is not a formula. {_HELP}") from error
        return _worked_out(tree.body, known)


def _worked_out(node: ast.expr, known: Mapping[str, Fraction]) -> Fraction:
    """Every branch is visited, so that one trial finds any mistake."""

    def each(*nodes: ast.expr) -> list[Fraction]:
        return [_worked_out(one, known) for one in nodes]

    def named(name: str) -> Fraction:
        if name not in known:
            alike = (other for other in known if ("(" in other) == ("(" in name))
            raise ValueError(f"'{name}' is not known here. {suggestion(name, alike)}")
        return known[name]

    match node:
        case ast.Constant(value=int() | float() as number) if number <= LARGEST:
            return Fraction(str(number + 0))
        case ast.Name(id=name):
            return named(name)
        case ast.Call(ast.Name(id=name), [ast.Name(id=move)], []) if name in SUMS:
            return named(f"{name}({move})")
        case ast.Call(ast.Name(id=name), [_, _, *_] as arguments, []) if name in FUNCTIONS:
            return FUNCTIONS[name](each(*arguments))
        case ast.IfExp(test, yes, no):
            holds, if_so, if_not = each(test, yes, no)
            return if_so if holds else if_not
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return Fraction(_OPERATORS[type(op)](*each(left, right)))
        case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
            return Fraction(_OPERATORS[type(op)](*each(operand)))
        case ast.BoolOp(op, values):
            return Fraction(_OPERATORS[type(op)](each(*values)))
        case ast.Compare(left, ops, rest) if all(type(op) in _OPERATORS for op in ops):
            sides = each(left, *rest)
            tests = zip(ops, sides, sides[1:], strict=False)
            return Fraction(all(_OPERATORS[type(op)](a, b) for op, a, b in tests))
    raise ValueError(f"'{ast.unparse(node)}' cannot be worked out. {_HELP}")
