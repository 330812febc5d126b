"""A town in a game: serving it, letting time pass, and reading its books."""

from typing import Annotated

import typer

from townsfolk.cli.commands.living import Host, Port
from townsfolk.cli.options import (
    AsJson,
    At,
    BaseUrl,
    Embedder,
    EmbedderUrl,
    MaxCalls,
    MaxCost,
    ModelName,
    Price,
    World,
    option,
)

commands = typer.Typer()


@commands.command()
def serve(
    world: World,
    port: Port = None,
    host: Host = "127.0.0.1",
    speed: Annotated[float, option("--speed", "X", "Times real time. Default: 10.")] = 10,
    model: ModelName = None,
    base_url: BaseUrl = None,
    embedder: Embedder = None,
    embedder_url: EmbedderUrl = None,
    max_calls: MaxCalls = None,
    max_cost: MaxCost = None,
    price: Price = None,
) -> None:
    """Run a world against the clock, with an API for players. Only those near one are awake."""
    from townsfolk.cli.playing import serve_town
    from townsfolk.cli.run import prices
    from townsfolk.town import Models, Town

    models = Models(model=model, base_url=base_url, embedder=embedder, embedder_url=embedder_url)
    models |= Models(max_calls=max_calls, max_cost=max_cost, prices=prices(price or []))
    serve_town(Town(world), models, speed, host, port)


@commands.command()
def advance(
    world: World,
    duration: Annotated[str, option("--for", "SPAN", "From the world's present: 12h, 7d.")],
    model: ModelName = None,
    base_url: BaseUrl = None,
    embedder: Embedder = None,
    embedder_url: EmbedderUrl = None,
    max_calls: MaxCalls = None,
    max_cost: MaxCost = None,
    price: Price = None,
) -> None:
    """Let time pass with nobody watching. Everyone lives by routine, at almost no cost."""
    from townsfolk.cli.playing import advance_town
    from townsfolk.cli.run import prices
    from townsfolk.town import Models, Town

    models = Models(model=model, base_url=base_url, embedder=embedder, embedder_url=embedder_url)
    models |= Models(max_calls=max_calls, max_cost=max_cost, prices=prices(price or []))
    advance_town(Town(world), duration, models)


@commands.command()
def forget(
    world: World,
    player: Annotated[str, typer.Argument(metavar="PLAYER", help="The player's whole name.")],
    as_json: AsJson = False,
) -> None:
    """Erase a player's words for good, with all that was made from them. Its deeds stay."""
    from townsfolk.cli import printing
    from townsfolk.town import Town

    erased = Town(world).forget(player)
    if as_json:
        printing.as_json(erased)
        return
    counts = ", ".join(f"{kind}: {count:,}" for kind, count in erased.items() if kind != "player")
    print(f"Erased what {erased['player']} said, and what was made from it ({counts}).")
    printing.notice("Forks, backups and exports that were made before now still hold it.")


@commands.command()
def society(world: World, at: At = None, as_json: AsJson = False) -> None:
    """Show prices, offices, factions, goals and debts, and the deeds that were news."""
    from townsfolk.cli import findings, printing
    from townsfolk.town import Town

    (printing.as_json if as_json else findings.society)(Town(world).society(at))
