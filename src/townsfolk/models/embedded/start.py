"""Starting an embedded model on the first back end that can run it."""

from __future__ import annotations

from contextlib import suppress

from townsfolk.errors import TownsfolkError
from townsfolk.models.embedded.backend import backends
from townsfolk.models.embedded.sidecar import Sidecar
from townsfolk.models.embedded.sources import runnable


def start(name: str, source: str, brisk: bool) -> Sidecar:
    best, *others = backends()
    path = runnable(source, best)
    if others and path.is_file():
        # OpenVINO reads GGUF files of only a few kinds, and trying is the one sure way to tell.
        with suppress(TownsfolkError):
            return Sidecar(name, best, path, brisk)
        best = others[0]
    return Sidecar(name, best, path, brisk)
