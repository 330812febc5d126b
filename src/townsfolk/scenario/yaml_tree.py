"""YAML as plain text values, lists and mappings, with the line that each came from."""

from __future__ import annotations

import re
from itertools import pairwise
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, SequenceNode

from townsfolk.errors import InputError
from townsfolk.language.sentences import shorten
from townsfolk.scenario.document import Document, Items, Keys, Position, Where
from townsfolk.scenario.files import MAX_DEPTH, read_text, tidy
from townsfolk.scenario.people.tables import names_a_table

MAX_VALUES, MAX_BYTES, MAX_TEXT = 300_000, 5_000_000, 20_000_000
_OWN_WORDS = frozenset(
    "inventory makes needs uses target regards prices players_bring flags sets takes".split()
)
_BY_DAY = frozenset(("open", "hours", "wakes", "sleeps"))
_SENTENCES = frozenset("memories lore confides survey questions".split())
_PROSE = (
    _SENTENCES
    | frozenset(
        "name title about persona goal habits text state topics autonomous_goal interaction_style "
        "question choices announce whisper spread habit era post label rules worded value".split()
    )
    | {""}
)
_NAMES = frozenset("residents places rooms objects".split())
_MARK = re.compile(r"(?!!!(?:str|int|float|bool|null|timestamp)\b)[!&]\S*")
_COMMENT = re.compile(r":? +#([^\n\0]*)")


def read_document(path: Path, if_empty: str = "") -> Document:
    """Values stay text, so that `17:30`, `No` and `007` mean what their author meant."""
    document = Document(path)
    text = read_text(path, MAX_BYTES, document.notes).replace("\u00a0", " ")
    text = "\n".join(line.rstrip(" \t") for line in text.split("\n"))
    if deep := re.search(rf"(?:[\[{{] *){{{MAX_DEPTH}}}", text):
        line = text.count("\n", 0, deep.start()) + 1
        raise InputError(f"{path}:{line}: nested more than {MAX_DEPTH} deep.")
    try:
        root = YAML(typ="base", pure=True).compose(text)
    except YAMLError as error:
        raise InputError(_explain(path, text, error)) from error
    except RecursionError as error:
        raise InputError(f"{path}: nested more than {MAX_DEPTH} deep.") from error
    except (AssertionError, ValueError) as error:
        raise InputError(f"{path}: not YAML that can be read.") from error
    if root is None:
        raise InputError(f"{path}: the file is empty. {if_empty}".strip())
    _measure(root, path, {}, 0)
    document.data = _plain(root, (), document)
    return document


def _measure(
    node: Any, path: Path, sizes: dict[int, tuple[int, int]], depth: int
) -> tuple[int, int]:
    """The values and characters that a node stands for, counted without repeating any alias."""
    if id(node) not in sizes:
        _check_depth(node, path, depth)
        parts = node.value if isinstance(node, SequenceNode) else []
        if isinstance(node, MappingNode):
            parts = [value for _, value in node.value]
        inner = [_measure(part, path, sizes, depth + 1) for part in parts]
        values, text = 1 + sum(n for n, _ in inner), len(node.value) + sum(n for _, n in inner)
        if values > MAX_VALUES or text > MAX_TEXT:
            raise InputError(
                f"{_at(node, path)}: more than {MAX_VALUES:,} values or {MAX_TEXT // 10**6} MB, "
                "counting what aliases repeat. Put many residents in a table."
            )
        sizes[id(node)] = values, text
    return sizes[id(node)]


def _check_depth(node: Any, path: Path, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"{_at(node, path)}: nested more than {MAX_DEPTH} deep.")


def _at(node: Any, path: Path) -> Position:
    return Position(path, node.start_mark.line + 1)


def _plain(node: Any, where: Where, document: Document) -> Any:
    _check_depth(node, document.path, len(where))
    if isinstance(node, SequenceNode):
        _check_commas(node, where, document)
        return Items(
            (_plain(item, (*where, n), document), _at(item, document.path))
            for n, item in enumerate(node.value)
        )
    if isinstance(node, MappingNode):
        return _mapping(node, where, document)
    if not node.style:
        _check_unquoted(node, where, document)
    empty = not node.style and node.value in ("", "~", "null", "Null", "NULL")
    if not empty and where[-3:-2] == ("sources",) and where[-1] == "text":
        return str(node.value).strip()  # Its paragraphs are where it is cut into passages.
    return None if empty else tidy(node.value)


def _mapping(node: Any, where: Where, document: Document) -> Keys:
    own, bases = Keys(), []
    # Goods, days and traits are the author's own words, and "- Rule one: never lend" is a sentence.
    sentence = where[-2:-1] in (("memories",), ("lore",)) and len(node.value) == 1
    verbatim = (
        sentence or not _OWN_WORDS.isdisjoint(where[-1:]) or where[:2] == ("population", "shares")
    )
    verbatim = verbatim or not _BY_DAY.isdisjoint(where[-2:])
    for key_node, value in node.value:
        at = _at(key_node, document.path)
        if not isinstance(key_node.value, str):
            document.problem(at, "a key must be plain text. Put quotes around text with braces.")
            continue
        key = tidy(key_node.value)
        if node.flow_style and _has_no_colon(key_node, value):
            cause = f"'{shorten(key, 40)}' has no value. Between {{ and }}, a comma ends the text"
            document.problem(at, f"{cause}: put quotes around text that holds one.")
            continue
        key = key if verbatim else re.sub(r"[ -]", "_", key.lower())
        if value.value == "" and key in _PROSE:
            _check_comment(key_node, (), document)
        if key == "<<":
            merged = value.value if isinstance(value, SequenceNode) else [value]
            bases += [_plain(base, (*where, key), document) for base in merged]
        elif key in own:
            document.problem(at, f"'{key}' is given twice (see line {own.at[key].line}). Keep one.")
        else:
            own.put(key, _plain(value, (*where, key), document), at)
    for base in bases:
        for key in base if isinstance(base, Keys) else ():
            if key not in own:
                own.put(key, base[key], base.at[key])
    for key in [key for key, value in own.items() if value is None]:
        del own[key]
    return own


def _check_unquoted(node: Any, where: Where, document: Document) -> None:
    """YAML reads `!Kung elder` as "elder", `&co is his` as "is his", and `Ann, Bo` as one name."""
    text, at = node.start_mark.buffer, _at(node, document.path)
    key = next((part for part in reversed(where) if isinstance(part, str)), "")
    if mark := _MARK.match(text, node.start_mark.pointer):
        word = mark[0]
        if word[0] == "!" or (key in _PROSE and f"*{word[1:]}" not in text):
            cause = f"YAML would drop '{shorten(word, 40)}'. Put quotes around the text."
            document.problem(at, cause)
    if _NAMES.intersection(where[-1:]) and "," in node.value and not names_a_table(node.value):
        document.problem(at, f"{key}: put several between [ and ]. Put quotes around one name.")
    if node.value:
        _check_comment(node, where, document)


def _check_comment(node: Any, where: Where, document: Document) -> None:
    """YAML reads `The #1 baker` as "The", and a comment."""
    text, end = node.end_mark.buffer, node.end_mark.pointer
    if not (hash := _COMMENT.match(text, end)):
        return
    key = next((part for part in reversed(where) if isinstance(part, str)), "")
    numbered = hash[1][:1].isdigit() and not node.value[-1:].isdigit()
    # "We are # 1" runs on. A comment is set off by a full stop or more spaces, or follows a name.
    runs_on = re.match(r" # \d+\b", hash[0]) and node.value[-1:].isalpha() and key != "name"
    if (
        numbered
        or (runs_on and key in _PROSE)
        or (key in _PROSE and re.match(r"[^\s#]| of\b", hash[1]))
    ):
        advice = "Put quotes around the text: all of it, or the part before a comment."
        cause = f"'#{shorten(hash[1], 40)}' would be dropped as a comment. {advice}"
        document.problem(_at(node, document.path), cause)


def _check_commas(node: Any, where: Where, document: Document) -> None:
    """YAML reads `[Under $25,000, More]` as three entries, and `[I met Bo, who sings.]` as two."""
    pairs = [
        (a, b, a.end_mark.buffer[a.end_mark.pointer : b.start_mark.pointer])
        for a, b in pairwise(node.value if node.flow_style else ())
        if all(isinstance(one.value, str) and not one.style for one in (a, b))
    ]
    spaced = any(between != "," for _, _, between in pairs)
    has_no = any(b.value == "No" for _, b, _ in pairs)
    for a, b, between in pairs:
        whole = f"{a.value}{between}{b.value}"
        in_digits = between == "," and a.value[-1:].isdigit() and re.match(r"\d{3}\b|\d+ ", b.value)
        in_number = in_digits and (spaced or b.value.startswith("00") or not whole[0].isdigit())
        is_prose = _SENTENCES.intersection(where[-1:]) or (a.value == "Yes" and has_no)
        unended = a.value[-1:].isalnum() and b.value.endswith((".", "?", "!"))
        in_sentence = is_prose and (unended or (a.value[:1].isupper() and b.value[:1].islower()))
        if in_number or in_sentence or re.search(r"\([^)]*$|“[^”]*$", a.value):
            cause = f"between [ and ], a comma would cut '{shorten(tidy(whole), 60)}' in two."
            document.problem(_at(a, document.path), f"{cause} Put quotes around each entry.")
            return


def _has_no_colon(key: Any, value: Any) -> bool:
    """YAML reads `{say: Yes, please}` as "Yes", and an empty key called "please"."""
    between = key.end_mark.buffer[key.end_mark.pointer : value.end_mark.pointer]
    return value.value == "" and ":" not in between


def _explain(path: Path, text: str, error: YAMLError) -> str:
    if not isinstance(error, MarkedYAMLError) or error.problem_mark is None:
        return f"{path}: not valid YAML ({str(error).splitlines()[0]})."
    number = error.problem_mark.line
    line = "".join(text.split("\n")[number : number + 1])
    cause = f"not valid YAML ({error.problem})."
    if "\t" in line:
        cause = "a tab cannot stand here in YAML. Indent with spaces."
    elif "mapping values" in str(error.problem):
        cause = "check the indentation here, and put quotes around any text that holds ': '."
    elif error.context_mark and error.context_mark.line != number:
        cause += f" The trouble may begin on line {error.context_mark.line + 1}."
    return f"{path}:{number + 1}: {cause}"
