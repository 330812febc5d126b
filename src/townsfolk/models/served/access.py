"""Keys and addresses. An address comes from the user's command or environment, never a file."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from io import StringIO
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from dotenv import dotenv_values

from townsfolk.errors import InputError

_KEYS = {
    "openai": ("OPENAI_API_KEY",),
    "anthropic": ("ANTHROPIC_API_KEY",),
    "google": ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
    "ollama": ("OLLAMA_API_KEY",),
}
_ADDRESSES = {
    "openai": ("OPENAI_BASE_URL", "https://api.openai.com/v1"),
    "anthropic": ("ANTHROPIC_BASE_URL", "https://api.anthropic.com"),
    "google": ("GOOGLE_GEMINI_BASE_URL", "https://generativelanguage.googleapis.com"),
    "ollama": ("OLLAMA_HOST", "http://127.0.0.1:11434"),
}
_OLLAMA_PORT = 11434


@dataclass(frozen=True)
class Access:
    provider: str
    model: str
    url: str
    key: str = field(repr=False)

    @property
    def name(self) -> str:
        return f"{self.provider}:{self.model}"

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def local(self) -> bool:
        """Whether it is on this machine."""
        with suppress(ValueError):
            return ip_address(self.host).is_loopback
        return self.host == "localhost"

    @property
    def private(self) -> bool:
        """Whether it is on this machine or its network."""
        with suppress(ValueError):
            return not ip_address(self.host).is_global
        return "." not in self.host or self.host.endswith((".local", ".localhost", ".internal"))

    def redact(self, text: str) -> str:
        """Servers quote a key back, whole or with its middle starred out."""
        text = text.replace(self.key, "[key]") if len(self.key) > 7 else text
        return re.sub(r"[\w-]{2,}\*{3,}[\w-]*", "[key]", text)


def access_to(name: str, base_url: str | None) -> Access:
    provider, _, model = name.partition(":")
    variable, official = _ADDRESSES[provider]
    url = _address(provider, base_url or os.environ.get(variable) or official)
    key = _key(provider)
    if not key and provider != "ollama" and url == official:
        raise InputError(
            f"{name} needs a key. Set {_KEYS[provider][0]} in the environment, or in a .env file "
            "in this folder."
        )
    return Access(provider, model, url, key)


def _address(provider: str, url: str) -> str:
    url = url.strip().rstrip("/")
    if provider == "ollama":
        url = _ollama_address(url)
    # A server says that it listens on every address, but Windows cannot connect to that.
    url = re.sub(r"^(https?://)0\.0\.0\.0(?=[:/]|$)", r"\g<1>127.0.0.1", url)
    url = re.sub(r"^(https?://)\[::\]", r"\1[::1]", url)
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    # The address is not quoted, in case a key is in it.
    if not valid or parts.username or parts.password or parts.query or re.search(r"\s", url):
        raise InputError(
            "The server's address must be like http://127.0.0.1:8080/v1, with no password or "
            f"query. A key goes in {_KEYS[provider][0]}."
        )
    return url.removesuffix("/chat/completions")


def _ollama_address(given: str) -> str:
    """OLLAMA_HOST also tells Ollama where to listen, so it takes the forms that Ollama does."""
    url = given.strip("\"'").rstrip("/").removesuffix("/v1").removesuffix("/api")
    if "://" in url:
        return url
    if url == "ollama.com":
        return f"https://{url}"
    host, slash, path = url.partition("/")
    if host.count(":") > 1 and "[" not in host:
        host = f"[{host}]"
    elif host.startswith(":"):
        host = f"127.0.0.1{host}"
    port = "" if ":" in host.rpartition("]")[2] else f":{_OLLAMA_PORT}"
    return f"http://{host}{port}{slash}{path}"


def _key(provider: str) -> str:
    names = _KEYS[provider]
    key = next(filter(None, map(os.environ.get, names)), None)
    if key is None:
        key = next(filter(None, map(_dotenv().get, names)), "")
    if not re.fullmatch(r"[!-~]*", key := key.strip()):
        raise InputError(f"{names[0]} holds a space or an odd character. Paste the key again.")
    return key


def _dotenv() -> dict[str, str | None]:
    """Read for keys alone: the folder, and so this file, may have come from someone else."""
    path = Path(".env")
    data = path.read_bytes() if path.is_file() else b""
    # PowerShell's `>` writes UTF-16.
    encoding = "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    return dotenv_values(stream=StringIO(data.decode(encoding, "replace")), interpolate=False)
