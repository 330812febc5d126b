"""Where a world lives: a file, or a schema in a PostgreSQL database."""

from __future__ import annotations

import hashlib
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, quote, unquote, urlencode

from townsfolk.errors import InputError

USUAL_SCHEMA = "townsfolk"
# With one slash, it is an address that has been through `Path`.
_URL = re.compile(r"(?i)\s*(?:postgres(?:ql)?(?:\+\w+)?:[/\\]|[a-z][\w+]+://)")
_HOST = r"(?:[\w.%-]*|\[[\w:.%]+\])(?::\d{1,5})?"
_POSTGRES = re.compile(
    r"(?i)postgres(?:ql)?(?:\+psycopg2?)?://(?:(?P<user>[^:/?]*)(?::(?P<password>[^/?]*))?@)?"
    rf"(?P<database>{_HOST}(?:,{_HOST})*(?:/[^/?@]*)?)(?:\?(?P<options>[^@]*))?"
)
_SCHEMA = re.compile(r"(?!pg_)[\w-]{1,63}", re.ASCII)
_SECRET = re.compile(r"(?i)pass(?!file)|pwd|secret|scram_")
# It repeats nothing that was given, since any part of a mistyped address may be the password.
_MALFORMED = (
    "Write a world's address as postgresql://USER@HOST:PORT/DATABASE?schema=NAME. Give a password "
    "in PGPASSWORD, or percent-encoded. In Python, give the address as a str, not a Path."
)


@dataclass(frozen=True)
class Schema:
    """A world in PostgreSQL. It has what callers need of a `Path`, and prints no password."""

    database: str
    """A URL for libpq."""
    name: str
    secrets: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.database}{'&' if '?' in self.database else '?'}schema={self.name}"

    def resolve(self) -> Schema:
        return self


Address = Path | Schema
Given = str | os.PathLike[str] | Schema


def is_url(text: str) -> bool:
    return bool(_URL.match(text))


def locate(world: Given) -> Address:
    if isinstance(world, Schema):
        return world
    text = os.fspath(world)
    return _schema(text.strip()) if is_url(text) else Path(text).expanduser()


def beside(world: Address, ending: str) -> Path:
    """A file that goes with a world. A schema has no folder, so its files are in the user's."""
    if isinstance(world, Path):
        return world.with_name(f"{world.name}{ending}")
    from platformdirs import user_data_path

    folder = user_data_path("townsfolk", appauthor=False)
    digest = hashlib.blake2b(world.database.partition("?")[0].encode(), digest_size=4).hexdigest()
    return folder / f"{world.name}-{digest}{ending}"


def _schema(url: str) -> Schema:
    if not (parts := _POSTGRES.fullmatch(url)) or not url.isprintable():
        raise InputError(_MALFORMED)
    # To libpq, a plus is itself and not a space.
    options = dict(parse_qsl((parts["options"] or "").replace("+", "%2B"), keep_blank_values=True))
    if not _SCHEMA.fullmatch(name := options.pop("schema", USUAL_SCHEMA)):
        raise InputError(
            "A schema's name has 1 to 63 letters, digits, _ or -, and does not begin with pg_."
        )
    secrets = {key: options.pop(key) for key in list(options) if _SECRET.search(key)}
    if parts["password"]:
        secrets.setdefault("password", unquote(parts["password"]))
    user = f"{quote(parts['user'], safe='%')}@" if parts["user"] else ""
    query = f"?{urlencode(sorted(options.items()), safe='/', quote_via=quote)}" if options else ""
    return Schema(f"postgresql://{user}{parts['database']}{query}", name, tuple(secrets.items()))
