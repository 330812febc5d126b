"""Rewriting a world's storage, so that what was deleted from it is no longer on its pages."""

from __future__ import annotations

from pathlib import Path

from sqlalchemy import Connection

from townsfolk.errors import StoppedError
from townsfolk.store import tables
from townsfolk.store.address import Address

_PATIENCE_MS = 10_000
"""For those who are reading the old pages."""


def shred(world: Address, writer: Connection) -> None:
    """Neither database does this within a transaction, so it goes straight to the driver."""
    writer.commit()
    driver = writer.connection.driver_connection
    assert driver is not None
    if not isinstance(world, Path):
        driver.autocommit = True
        # The planner's statistics hold samples of each column, which ANALYZE draws again.
        driver.execute(f"VACUUM (FULL, ANALYZE) {', '.join(tables.metadata.tables)}")
        return
    driver.execute("VACUUM")
    driver.execute(f"PRAGMA busy_timeout = {_PATIENCE_MS}")
    [(blocked, *_)] = driver.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    if blocked:
        raise StoppedError(
            f"{world}: another program is reading this world, so the erased words are still in "
            "its file. Close that program and run the same command again."
        )
