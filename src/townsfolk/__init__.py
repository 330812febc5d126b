"""Townsfolk: generative agents who remember, reflect, plan and talk.

The names exported here are the public ones. Every module beneath is private.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from townsfolk.errors import InputError, StoppedError, TownsfolkError

if TYPE_CHECKING:
    from townsfolk.client import Client
    from townsfolk.engine.running import Progress
    from townsfolk.experiment.public import Experiment, Report
    from townsfolk.town import Town

__all__ = [
    "Client",
    "Experiment",
    "InputError",
    "Progress",
    "Report",
    "StoppedError",
    "Town",
    "TownsfolkError",
]

# Loaded on first use, so that `townsfolk --help` answers at once.
_LAZY = {
    "Client": "townsfolk.client",
    "Town": "townsfolk.town",
    "Progress": "townsfolk.engine.running",
    "Experiment": "townsfolk.experiment.public",
    "Report": "townsfolk.experiment.public",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module 'townsfolk' has no attribute '{name}'")
    return getattr(import_module(_LAZY[name]), name)
