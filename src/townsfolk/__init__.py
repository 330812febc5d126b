"""Townsfolk: generative agents who remember, reflect, plan and talk.

The names exported here are the public ones. Every module beneath is private.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from townsfolk.errors import InputError, StoppedError, TownsfolkError

if TYPE_CHECKING:
    from townsfolk.actions.action import Action, Refusal, Scene
    from townsfolk.actions.pursuit import Outcome, Pursuit
    from townsfolk.cli.playing import serve
    from townsfolk.client import Client
    from townsfolk.engine.clock import Progress
    from townsfolk.experiment.public import Experiment, Report
    from townsfolk.models.base import Answer, Prompt
    from townsfolk.models.own import Candidates
    from townsfolk.town import Town

__all__ = [
    "Action",
    "Answer",
    "Candidates",
    "Client",
    "Experiment",
    "InputError",
    "Outcome",
    "Progress",
    "Prompt",
    "Pursuit",
    "Refusal",
    "Report",
    "Scene",
    "StoppedError",
    "Town",
    "TownsfolkError",
    "serve",
]

# Loaded on first use, so that `townsfolk --help` answers at once.
_LAZY = {
    "Action": "actions.action",
    "Answer": "models.base",
    "Candidates": "models.own",
    "Client": "client",
    "Experiment": "experiment.public",
    "Outcome": "actions.pursuit",
    "Progress": "engine.clock",
    "Prompt": "models.base",
    "Pursuit": "actions.pursuit",
    "Refusal": "actions.action",
    "Report": "experiment.public",
    "Scene": "actions.action",
    "Town": "town",
    "serve": "cli.playing",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module 'townsfolk' has no attribute '{name}'")
    return getattr(import_module(f"townsfolk.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return __all__
