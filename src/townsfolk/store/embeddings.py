"""The vectors of all of a world's memories, which are always from one embedder."""

from __future__ import annotations

from sqlalchemy import Connection, bindparam, select

from townsfolk.models.base import Embedder
from townsfolk.store import tables
from townsfolk.store.vectors import pack


def width(connection: Connection) -> int | None:
    sample = connection.scalar(select(tables.memories.c.vector).limit(1))
    return len(sample) if sample else None


def embed_again(connection: Connection, embedder: Embedder) -> None:
    """Give every memory a new vector. The world changes over all at once, or not at all."""
    memories = tables.memories
    rows = connection.execute(select(memories.c.id, memories.c.text)).all()
    vectors = [{"memory": id, "vector": pack(embedder.embed(text))} for id, text in rows]
    if vectors:
        connection.execute(memories.update().where(memories.c.id == bindparam("memory")), vectors)
    connection.execute(tables.world.update().values(embedder=embedder.name))
    connection.commit()
