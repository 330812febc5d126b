"""The arguments and flags that several commands share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import townsfolk
from townsfolk.errors import InputError
from townsfolk.store.address import Address, locate

if TYPE_CHECKING:
    Located = Address
    Opened = townsfolk.Town
else:
    # Typer takes no union, even with a parser, and shows this name in the help.
    Located = Opened = type("world", (), {})
Command = Callable[..., None]


def world_argument(metavar: str, help: str, parser: Callable[[str], object] = locate) -> object:
    return typer.Argument(help=help, metavar=metavar, parser=parser)


def option(name: str, metavar: str, help: str, **more: Any) -> object:
    return typer.Option(name, metavar=metavar, help=help, show_default=False, **more)


def world(address: str) -> Opened:
    """Typer shows this name in the help too."""
    return townsfolk.Town(address)


World = Annotated[
    Opened, world_argument("WORLD", "A world's file or postgresql:// address.", world)
]
Resident = Annotated[str, typer.Argument(help="A resident.", metavar="NAME")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
At = Annotated[
    str | None, option("--at", "TIME", "Such as '2026-06-01 14:00', or 2pm. Default: the present.")
]
BaseUrl = Annotated[str | None, option("--base-url", "URL", "The address of --model's server.")]
History = Annotated[
    Path | None, option("--history", "CSV", "First memories, as Name,Whisper rows.")
]
Matrix = Annotated[Path | None, option("--map", "DIR", "A Smallville map's matrix folder.")]

_EMBEDDERS = (
    "embedded, multilingual, openai:NAME, ollama:NAME or dummy. Given a new one, `run` embeds "
    "again."
)
_MODELS = (
    "embedded, embedded:REPO_OR_PATH, openai:NAME, anthropic:NAME, google:NAME, ollama:NAME or "
    "dummy. Default: the world's last, or embedded. A served one must be named each time."
)
EMBEDDING = {
    "embedder": Annotated[str, option("--embedder", "NAME", _EMBEDDERS)],
    "embedder_url": Annotated[
        str, option("--embedder-url", "URL", "The address of --embedder's server.")
    ],
}
MODELS = {
    "model": Annotated[str, option("--model", "MODEL", _MODELS)],
    "base_url": BaseUrl,
    **EMBEDDING,
}
BUDGET = {
    "max_calls": Annotated[
        int, option("--max-calls", "N", "Save and stop after this many calls.", min=0)
    ],
    "max_cost": Annotated[
        float, option("--max-cost", "USD", "Save and stop rather than spend more.")
    ],
    "prices": Annotated[
        list[str], option("--price", "[MODEL=]IN,OUT", "Dollars for a million tokens.")
    ],
}
TASKS = {
    "task_models": Annotated[
        list[str], option("--task-model", "TASK=MODEL", "Another model for one task. Repeatable.")
    ]
}


def taking(*groups: dict[str, Any]) -> Callable[[Command], Command]:
    """Give a command these flags. They reach it as `**models`, in the form that `Town` takes."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_flags(**given: Any) -> None:
            for name, parse in (("task_models", _task_models), ("prices", _prices)):
                if name in given:
                    given[name] = parse(given[name] or [])
            command(**given)

        *own, models = inspect.signature(command).parameters.values()
        flags = [
            inspect.Parameter(name, models.KEYWORD_ONLY, default=None, annotation=flag)
            for group in groups
            for name, flag in group.items()
        ]
        with_flags.__signature__ = inspect.Signature([*own, *flags])  # type: ignore[attr-defined]
        return with_flags

    return decorate


def _task_models(given: list[str]) -> dict[str, str]:
    pairs = [text.partition("=") for text in given]
    if not all(equals for _, equals, _ in pairs):
        raise InputError("Write --task-model as TASK=MODEL, such as speech=embedded.")
    return {task.strip().lower(): model.strip() for task, _, model in pairs}


def _prices(given: list[str]) -> dict[str, tuple[float, float]]:
    found = {}
    for text in given:
        model, _, rates = text.rpartition("=")
        try:
            into, out = map(float, rates.replace("$", "").split(","))
        except ValueError as error:
            raise InputError(
                "Write --price as [MODEL=]INPUT,OUTPUT, in dollars for a million tokens: 0.25,2."
            ) from error
        found[model.strip() or "*"] = into, out
    return found
