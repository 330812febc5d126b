"""Keeping a world's vectors and its embedder in step."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Callable

from townsfolk.errors import StoppedError
from townsfolk.models.base import Answer, Embedder, Vector
from townsfolk.models.choose import is_served
from townsfolk.store import embeddings, past
from townsfolk.store.address import Address
from townsfolk.store.call_log import Ledger
from townsfolk.store.file import Connection
from townsfolk.store.notebook import add_bill, notebook_of
from townsfolk.store.vectors import pack, unpack


class Recorded:
    """A served embedder whose vectors are kept like answers: paid for once, and then fixed."""

    def __init__(self, embedder: Embedder, ledger: Ledger, width: int | None) -> None:
        from townsfolk.models.served.embedder import ServedEmbedder

        assert isinstance(embedder, ServedEmbedder)
        self.name = embedder.name
        self._embedder, self._ledger, self._width = embedder, ledger, width

    def embed(self, text: str) -> Vector:
        key = hashlib.blake2b(f"{self.name}\n{text}".encode(), digest_size=12).hexdigest()
        values = recorded.values if (recorded := self._ledger.recorded(key)) else None
        if values is None:
            vector, tokens, cost = self._embedder.embed_at_cost(text)
            if len(vector) != (self._width or len(vector)):
                self._ledger.record_failure("embedding", self.name, "wrong width")
                raise StoppedError(
                    f"{self.name} now gives vectors {len(vector)} wide, and this world's are "
                    f"{self._width}. Serve the model that it had, or name the new one differently "
                    "in --embedder to embed every memory again. The world is saved."
                )
            values = {"vector": base64.b64encode(pack(vector)).decode()}
            self._ledger.record(
                key, "embedding", self.name, text, Answer(values, tokens, 0, 0, cost)
            )
        kept: Vector = unpack(base64.b64decode(values["vector"]))[0]
        self._width = len(kept)
        return kept


def kept(connection: Connection, embedder: Embedder, ledger: Ledger) -> Embedder:
    if not is_served(embedder.name):
        return embedder
    same = past.header(connection).embedder == embedder.name
    return Recorded(embedder, ledger, embeddings.width(connection) if same else None)


def billed(world: Address, embedder: Embedder) -> Callable[[str], Vector]:
    """For looking at a world. What a served embedder charges for that is noted beside it."""
    if not is_served(embedder.name):
        return embedder.embed
    from townsfolk.models.served.embedder import ServedEmbedder

    assert isinstance(embedder, ServedEmbedder)

    def embed(text: str) -> Vector:
        vector, tokens, cost = embedder.embed_at_cost(text)
        add_bill(notebook_of(world), "searches", input_tokens=tokens, cost_usd=cost)
        return vector

    return embed
