"""A world's format, and bringing an older one up to date."""

from __future__ import annotations

from pathlib import Path

from sqlalchemy import Connection

from townsfolk.errors import InputError
from townsfolk.store.address import Address

FORMAT_VERSION = 6
"""The number of the newest migration."""
_FIRST_RELEASED = 5


def is_old(world: Address, version: int) -> bool:
    """A world that no migration leads from is refused."""
    if version > FORMAT_VERSION:
        raise InputError(
            f"{world}: this world has format {version}, from a newer Townsfolk. This one reads up "
            f"to format {FORMAT_VERSION}. Upgrade Townsfolk to open it."
        )
    if version < _FIRST_RELEASED:
        raise InputError(
            f"{world}: this world has format {version}, from before Townsfolk's first release, "
            "and cannot be opened."
        )
    return version < FORMAT_VERSION


def migrate(connection: Connection, **options: str) -> None:
    """Within the caller's transaction. `options` are for Alembic's context."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection, **options})
    location = str(Path(__file__).parent / "migrations")
    config.set_main_option("script_location", location.replace("%", "%%"))
    command.upgrade(config, "head")
