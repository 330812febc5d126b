"""A world as it may be published."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from townsfolk.store import file, provenance
from townsfolk.store.address import Address
from townsfolk.store.erasing import erase
from townsfolk.store.forking import fork


@contextmanager
def publishable(world: Address) -> Iterator[Address]:
    """A passing copy from which all that is private is erased, or the world if nothing is.

    What is published is read from this, so no way of reading can let anything through.
    """
    with file.reading(world) as connection:
        needed = provenance.holds_any(connection)
    if not needed:
        yield world
        return
    with TemporaryDirectory() as folder:
        fork(world, copy := Path(folder, "publishable.db"))
        with file.writing(copy) as connection:
            erase(connection, provenance.unpublishable(connection))
            connection.commit()
        yield copy
