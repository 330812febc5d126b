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
from townsfolk.language.sentences import shorten
from townsfolk.scenario import archives
from townsfolk.scenario.files import MAX_BYTES, decoded, name_part, parse_json, tidy
from townsfolk.scenario.importing.card_text import Speller, undecorated
from townsfolk.scenario.people.columns import Entry
from townsfolk.scenario.values import MAX_NAME, MAX_TEXT
from townsfolk.text import as_sentence, listed

PNG = b"\x89PNG\r\n\x1a\n"
# What the editors that came before version 1 called the same fields.
_OLDER = {"name": "char_name", "description": "char_persona", "scenario": "world_scenario"}
_LEFT_OUT = {
    "greetings": ("first_mes", "alternate_greetings", "group_only_greetings", "char_greeting"),
    "example dialogue": ("mes_example", "example_dialogue"),
    "prompts": ("system_prompt", "post_history_instructions", "depth_prompt"),
    "creator's notes": ("creator_notes", "creator_notes_multilingual"),
    "linked lorebook": ("world",),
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
        return _as_text(fields.get(key) or fields.get(_OLDER.get(key)))

    name = name_part(text_of("name")) or name_part(path.name.partition(".")[0])
    name = name[:MAX_NAME].strip()
    speller = Speller(tidy(text_of("nickname")) or name)
    description, personality, scenario = (
        speller.spelt_out(text_of(key)) for key in ("description", "personality", "scenario")
    )
    # Prompts take only the beginning of a long persona, so a brief personality goes first.
    parts = (personality, description) if len(personality) <= _BRIEF else (description, personality)
    persona, *rest = _pieces(" ".join(map(as_sentence, filter(None, parts)))) or [""]
    lore, disabled = _lore(fields.get("character_book"))
    told = (scenario, *map(speller.spelt_out, lore))
    if left_out := _left_out(fields, disabled, speller.unknown):
        notes.append(f"{path}: left out its {listed(left_out)}.")
    if len(name) < len(tidy(text_of("name"))):
        notes.append(f"{path}: shortened its name to '{name}'.")
    age = _AGE.search(description[:600])
    return {
        **{"name": name, "age": (age[1] or age[2]) if age else "", "persona": persona},
        "memories": [*rest, *(piece for text in told for piece in _pieces(text))],
    }


def _as_text(value: Any) -> str:
    """Cards that are written by hand give lists and objects where the format has text."""
    if isinstance(value, dict):
        return "\n".join(f"{key}: {_as_text(inner)}" for key, inner in value.items())
    if isinstance(value, list):
        return "\n".join(map(_as_text, value))
    return "" if value is None else str(value)


def _lore(book: Any) -> tuple[list[str], int]:
    """The entries that are in use, and the number that are not."""
    entries = book.get("entries") if isinstance(book, dict) else book
    entries = list(entries.values()) if isinstance(entries, dict) else entries
    used, disabled = [], 0
    for given in entries if isinstance(entries, list) else ():
        entry = given if isinstance(given, dict) else {"content": given}
        text, active = undecorated(_as_text(entry.get("content")))
        if active and entry.get("enabled") not in (False, "false") and not entry.get("disable"):
            used.append(text)
        else:
            disabled += 1
    return used, disabled


def _left_out(fields: dict[str, Any], disabled: int, macros: list[str]) -> list[str]:
    extensions = fields["extensions"] if isinstance(fields.get("extensions"), dict) else {}
    # SillyTavern saves a character's note with its settings, even when there is no note.
    note = extensions.get("depth_prompt")
    given = fields | {
        "depth_prompt": note.get("prompt") if isinstance(note, dict) else note,
        "world": not fields.get("character_book") and extensions.get("world"),
    }
    left_out = [what for what, keys in _LEFT_OUT.items() if any(map(given.get, keys))]
    left_out += [f"macros ({shorten(', '.join(dict.fromkeys(macros)), 200)})"] if macros else []
    return left_out + ([f"switched-off lorebook entries ({disabled})"] if disabled else [])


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
