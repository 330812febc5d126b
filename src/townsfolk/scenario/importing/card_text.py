"""The decorators and macros in a character card's text, as version 3 of the format defines them."""

from __future__ import annotations

import re

from townsfolk.scenario.files import tidy

_DECORATOR = re.compile(r"\s*@@(@?)([A-Za-z_]+)(?:\s.*)?")
_MACRO = re.compile(r"\{\{([^{}]*)\}\}")
_COMMENT = re.compile(r"(?i)//|(?:comment|hidden_key)\s*:")
# As `time`, `getvar::mood` or `#if`. Authors also put names and whole sentences in braces.
_CALL = re.compile(r"(?s)[a-z]\w*|\w+::.*|[#/].*")
_MOST_NESTED = 10


def undecorated(content: str) -> tuple[str, bool]:
    """A lorebook entry's text, and whether its decorators leave it in use.

    Only two apply outside a chat. The rest are ignored, in favour of a fallback (`@@@`) if any.
    """
    lines, obeyed, settled = [], set(), False
    for line in content.splitlines():
        if decorator := _DECORATOR.fullmatch(line):
            is_fallback, name = decorator.groups()
            settled = settled and bool(is_fallback)
            if not settled and name in ("activate", "dont_activate"):
                obeyed.add(name)
                settled = True
        else:
            lines.append(line)
    return "\n".join(lines), obeyed != {"dont_activate"}


class Speller:
    def __init__(self, name: str) -> None:
        self._name = name
        self.unknown: list[str] = []
        """The macros that only a chat program could fill in, which were left out."""

    def spelt_out(self, text: str) -> str:
        """On one line, with its macros filled in. A choice always takes its first option."""
        text = re.sub(r"(?i)<(bot|char|user)>", r"{{\1}}", text)
        for _ in range(_MOST_NESTED):
            text = _MACRO.sub(lambda macro: self._value(macro[1].strip()), text)
        *first, last = [line for line in map(tidy, text.splitlines()) if line] or [""]
        return " ".join([*(f"{line}." if line[-1].isalnum() else line for line in first), last])

    def _value(self, macro: str) -> str:
        name, colon, given = macro.partition(":")
        match name.strip().lower(), bool(colon):
            case (("char" | "bot"), False):
                return self._name
            case "user", False:
                return "a visitor"
            case (("random" | "pick"), True):
                apart = "::" if given.startswith(":") and "::" in given else r"(?<!\\),"
                return re.split(apart, given.removeprefix(":"))[0].replace("\\,", ",").strip()
            case "roll", True:
                return "1"
            case "reverse", True:
                return given.removeprefix(":")[::-1]
        if _COMMENT.match(macro):
            return ""
        if _CALL.fullmatch(macro):
            self.unknown.append(name.split()[0])
            return ""
        return macro
