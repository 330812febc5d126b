"""Character cards, versions 1 to 3, and the PNG and charx files that carry them."""

from __future__ import annotations

import base64
import re
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from townsfolk.errors import InputError
from townsfolk.scenario import archives
from townsfolk.scenario.files import MAX_BYTES, decoded, name_part, parse_json, tidy
from townsfolk.scenario.people.columns import Entry
from townsfolk.scenario.values import MAX_TEXT
from townsfolk.text import as_sentence, listed, shorten

PNG = b"\x89PNG\r\n\x1a\n"
# What the editors that came before version 1 called the same fields.
_OLDER = {"name": "char_name", "description": "char_persona", "scenario": "world_scenario"}
_LEFT_OUT = {
    "greetings": ("first_mes", "alternate_greetings", "group_only_greetings", "char_greeting"),
    "example dialogue": ("mes_example", "example_dialogue"),
    "prompts": ("system_prompt", "post_history_instructions"),
    "creator's notes": ("creator_notes",),
    "tags": ("tags",),
    "images": ("assets",),
}
_AGE = re.compile(
    r"(?i)\bage\W{1,4}(\d{1,4})\b|(?:\bis|\bam|['’][sm]) (?:an? )?(\d{1,4})[ -]years?[ -]old"
)
_BRIEF = 200
_TEXT_CHUNKS = (b"tEXt", b"zTXt", b"iTXt")


def is_card(data: Any) -> bool:
    if not isinstance(data, dict):
        return False
    spec = str(data.get("spec", "")).startswith("chara_card")
    flat = not {"first_mes", "mes_example", "char_persona", "character_book"}.isdisjoint(data)
    sparse = "name" in data and (
        "{{" in str(data.get("description")) or {"personality", "scenario"} <= data.keys()
    )
    return (
        spec
        or flat
        or sparse
        or (isinstance(data.get("data"), dict) and "first_mes" in data["data"])
    )


def card_in_png(data: bytes, path: Path) -> Any:
    """None if it is only a picture."""
    texts = dict(_text_chunks(data))
    if not (text := texts.get(b"ccv3") or texts.get(b"chara")):
        return None
    try:
        raw = text if text.lstrip().startswith(b"{") else base64.b64decode(text + b"==")
    except ValueError as error:
        raise InputError(f"{path}: the card in this image is damaged ({error}).") from error
    return parse_json(decoded(raw, path), path)


def card_in_archive(path: Path) -> Any:
    """None if it holds no card."""
    with archives.opened(path) as archive:
        if "card.json" not in archive.namelist():
            return None
        return parse_json(decoded(archive.read("card.json"), path), path)


def resident_of(card: Any, path: Path, notes: list[str]) -> Entry:
    if not isinstance(card, dict):
        raise InputError(f"{path}: its card is not a JSON object.")
    fields = card["data"] if isinstance(card.get("data"), dict) else card

    def text_of(key: str) -> str:
        value = fields.get(key) or fields.get(_OLDER.get(key))
        return value if isinstance(value, str) else ""

    name = name_part(text_of("name")) or name_part(path.name.partition(".")[0])
    called = tidy(text_of("nickname")) or name
    description, personality, scenario = (
        _spelt_out(text_of(key), called) for key in ("description", "personality", "scenario")
    )
    # Prompts take only the beginning of a persona, so a brief personality goes first.
    parts = (personality, description) if len(personality) <= _BRIEF else (description, personality)
    persona, *rest = _pieces(" ".join(map(as_sentence, filter(None, parts)))) or [""]
    lore, disabled = _lore(fields.get("character_book"))
    told = (scenario, *(_spelt_out(entry, called) for entry in lore))
    left_out = [what for what, keys in _LEFT_OUT.items() if any(map(fields.get, keys))]
    left_out += [f"switched-off lorebook entries ({disabled})"] if disabled else []
    if left_out:
        notes.append(f"{path}: left out its {listed(left_out)}.")
    age = _AGE.search(description[:600])
    return {
        **{"name": name, "age": (age[1] or age[2]) if age else "", "persona": persona},
        "memories": [*rest, *(piece for text in told for piece in _pieces(text))],
    }


def _lore(book: Any) -> tuple[list[str], int]:
    """The entries that are in use, and the number that are not."""
    entries = (book.get("entries") or []) if isinstance(book, dict) else []
    entries = list(entries.values()) if isinstance(entries, dict) else entries
    written = [e for e in entries if isinstance(e, dict) and isinstance(e.get("content"), str)]
    used = [e for e in written if e.get("enabled") is not False and not e.get("disable")]
    return [entry["content"] for entry in used], len(written) - len(used)


def _spelt_out(text: str, name: str) -> str:
    """Without the placeholders, macros and decorators that a chat program would act on."""
    text = re.sub(r"(?m)^@@.*$", "", text)
    text = re.sub(r"(?i)\{\{ ?char ?\}\}|<bot>|<char>", lambda _: name, text)
    text = re.sub(r"(?i)\{\{ ?user ?\}\}|<user>", "a visitor", text)
    text = re.sub(r"(?i)\{\{(?:random|pick)::?([^,:{}]*)[^{}]*\}\}", r"\1", text)
    lines = (tidy(line) for line in re.sub(r"\{\{[^{}]*\}\}", "", text).split("\n"))
    *first, last = [line for line in lines if line] or [""]
    return " ".join([*(f"{line}." if line[-1].isalnum() else line for line in first), last])


def _pieces(text: str) -> list[str]:
    pieces = []
    while text:
        piece = shorten(text, MAX_TEXT - 1).removesuffix("…") if text[MAX_TEXT - 1 :] else text
        pieces.append(piece or text[: MAX_TEXT - 1])
        text = text[len(pieces[-1]) :].strip()
    return pieces


def _text_chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Read without decoding the picture, which may be huge, damaged or animated."""
    at, unpacked = len(PNG), set[bytes]()
    while at + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        body, at = data[at + 8 : at + 8 + length], at + length + 12
        keyword, _, text = body.partition(b"\0") if kind in _TEXT_CHUNKS else (b"", b"", b"")
        if (keyword := keyword.lower()) not in (b"ccv3", b"chara") or keyword in unpacked:
            continue
        packed = kind == b"zTXt" or (kind == b"iTXt" and text[:1] == b"\1")
        text = {b"zTXt": text[1:], b"iTXt": text[2:].split(b"\0", 2)[-1]}.get(kind, text)
        try:
            yield keyword, zlib.decompressobj().decompress(text, MAX_BYTES // 5) if packed else text
        except zlib.error:
            continue
        unpacked |= {keyword} if packed else set()
