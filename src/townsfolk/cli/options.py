"""The arguments and flags that several commands share."""

from typing import TYPE_CHECKING, Annotated

import typer

from townsfolk.store.address import Address, locate

if TYPE_CHECKING:
    Located = Address
else:
    # Typer takes no union, even with a parser, and shows this name in the help.
    Located = type("world", (), {})


def world_argument(metavar: str, help: str) -> object:
    return typer.Argument(help=help, metavar=metavar, parser=locate)


World = Annotated[Located, world_argument("WORLD", "A world's file or postgresql:// address.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def option(name: str, metavar: str, help: str, **more: int) -> object:
    return typer.Option(name, metavar=metavar, help=help, show_default=False, min=more.get("min"))


Embedder = Annotated[
    str | None,
    option(
        "--embedder",
        "NAME",
        "embedded, multilingual, openai:NAME, ollama:NAME or dummy. Given a new one, `run` "
        "embeds again.",
    ),
]
EmbedderUrl = Annotated[
    str | None, option("--embedder-url", "URL", "The address of --embedder's server.")
]
Resident = Annotated[str, typer.Argument(help="A resident.", metavar="NAME")]
ModelName = Annotated[
    str | None,
    option(
        "--model",
        "MODEL",
        "embedded, embedded:REPO_OR_PATH, openai:NAME, anthropic:NAME, google:NAME, "
        "ollama:NAME or dummy. Default: the world's last, or embedded.",
    ),
]
BaseUrl = Annotated[str | None, option("--base-url", "URL", "The address of --model's server.")]
At = Annotated[
    str | None, option("--at", "TIME", "Such as '2026-06-01 14:00', or 2pm. Default: the present.")
]
MaxCalls = Annotated[
    int | None, option("--max-calls", "N", "Save and stop after this many calls.", min=0)
]
MaxCost = Annotated[
    float | None, option("--max-cost", "USD", "Save and stop rather than spend more.")
]
Price = Annotated[
    list[str] | None, option("--price", "[MODEL=]IN,OUT", "Dollars for a million tokens.")
]
