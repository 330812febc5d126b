"""The socket that the viewer listens on, and the address to give a person."""

from __future__ import annotations

import errno
import ipaddress
import os
import re
import secrets
import socket
from dataclasses import dataclass

from townsfolk.errors import InputError

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642
TOKEN_VARIABLE = "TOWNSFOLK_TOKEN"
_PORTS_TO_TRY = 10


@dataclass(frozen=True)
class Listener:
    socket: socket.socket
    token: str | None = None

    @property
    def port(self) -> int:
        return int(self.socket.getsockname()[1])

    @property
    def address(self) -> str:
        host = self.socket.getsockname()[0]
        if ipaddress.ip_address(host).is_unspecified:
            host = socket.gethostname()
        query = f"?token={self.token}" if self.token else ""
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}/{query}"


def listen(host: str = LOOPBACK, port: int | None = None) -> Listener:
    """On `port` or, if that is taken, on the next free one."""
    token = token_for(host)
    first = USUAL_PORT if port is None else port
    for candidate in (*range(first, min(first + _PORTS_TO_TRY, 2**16)), 0):
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            address = LOOPBACK if host == "localhost" else host
            return Listener(socket.create_server((address, candidate), family=family), token)
        except OSError as error:
            trouble = error
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                break
    raise InputError(f"Cannot listen on {host}: {os.strerror(trouble.errno or 0)}.")


def token_for(host: str) -> str | None:
    """The one that the user chose; else a new one, unless only this machine can connect."""
    try:
        private = host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError as error:
        raise InputError(f"--host needs an IP address, such as 0.0.0.0, not '{host}'.") from error
    if chosen := os.environ.get(TOKEN_VARIABLE):
        if not re.fullmatch(r"[A-Za-z0-9_-]{16,}", chosen):
            raise InputError(f"{TOKEN_VARIABLE} needs at least 16 letters, digits, - or _.")
        return chosen
    return None if private else secrets.token_urlsafe(24)
