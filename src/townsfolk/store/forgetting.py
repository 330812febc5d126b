"""Forgetting a player: its words go, with all that was made from them, and its deeds stay."""

from __future__ import annotations

import json
import os
from pathlib import Path

from townsfolk.errors import InputError
from townsfolk.store import file, notebook, players, provenance, snapshots, tables
from townsfolk.store.address import Address
from townsfolk.store.erasing import erase
from townsfolk.store.records import Record
from townsfolk.store.vacuum import shred
from townsfolk.text import suggestion


def forget(world: Address, name: str) -> Record:
    """From the saves beside the world too, since a load would bring the words back."""
    folder = snapshots.folder_of(world)
    holders = [save for save in snapshots.saves_in(folder) if _has_player(save, name)]
    # A load may have left the player in a save alone.
    first = [world] if not holders or _has_player(world, name) else []
    erased = [_forget_in(each, name) for each in (*first, *holders)]
    for unfinished in folder.glob(".*.partial*"):
        unfinished.unlink()
    return erased[0] | ({"saves": len(holders)} if holders else {})


def _has_player(world: Address, name: str) -> bool:
    with file.reading(world) as connection:
        return any(_is_called(player, name) for player in players.names(connection))


def _is_called(player: str, name: str) -> bool:
    return player.casefold() == " ".join(name.split()).casefold()


def _forget_in(world: Address, name: str) -> Record:
    """The erasing is one transaction. If it is stopped after that, doing it again shreds."""
    with file.writing(world) as connection:
        player = _player_called(name, players.names(connection), world)
        private = provenance.said_by(connection, player)
        # First, since nothing can be traced once the words have gone from the world.
        answers = _erase_answers(notebook.notebook_of(world), private)
        counts = erase(connection, private) | {"answers": answers}
        # A receipt holds a digest of the request. Without them a request that was sent again
        # would be carried out twice, so the tokens end too.
        receipts, tokens = tables.receipts, tables.tokens
        connection.execute(receipts.delete().where(receipts.c.sender == player))
        connection.execute(tokens.update().where(tokens.c.player == player).values(digest=""))
        shred(world, connection)
    return {"player": player, **counts}


def _erase_answers(path: Path, private: provenance.Private) -> int:
    """Of researchers' questions, put to a resident who had any of it in mind. Their cost stays."""
    if not (private.knowers and path.exists()):
        return 0
    entries = list(notebook.entries(path))
    # An older line names no resident.
    answered = [
        e for e in entries if e.get("values") and e.get("resident") in (None, *private.knowers)
    ]
    for entry in answered:
        entry |= {"key": "", "values": {}, "odds": {}}
    with (draft := path.with_name(f"{path.name}.new")).open("w", encoding="utf-8") as new:
        new.writelines(f"\n{json.dumps(entry)}" for entry in entries)
        new.flush()
        os.fsync(new.fileno())
    draft.replace(path)
    return len(answered)


def _player_called(name: str, known: list[str], world: Address) -> str:
    """Only by its whole name, since this cannot be undone."""
    for player in known:
        if _is_called(player, name):
            return player
    hint = suggestion(name, known) if known else "No player has entered it."
    raise InputError(f"{world}: no player is called '{name}'. {hint}")
