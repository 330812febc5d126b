"""A large town served to many players, on `dummy`: `python benchmarks/serving.py`.

The whole town keeps the same hours, and is served while it rises and goes to work, and again while
it leaves. Each player holds a WebSocket open, and looks around before each intent.
"""

import argparse
import asyncio
import json
import os
import random
import subprocess
import sys
import tempfile
import time
import uuid
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import httpx2
import numpy as np
from sqlalchemy import select
from websockets.asyncio.client import ClientConnection, connect

from townsfolk import Client, Town
from townsfolk.engine.attention import last_mode
from townsfolk.scenario.people.names import Namer
from townsfolk.store import file, tables

Record = dict[str, Any]
TOWNSFOLK = [sys.executable, "-m", "townsfolk"]
SPEED, AWAKE, PLAYERS, SECONDS_BETWEEN_INTENTS = 60, 25, 50, 2
START = datetime(2026, 9, 7, 5)
BUSY_HOURS = (("06:55", 80), ("16:45", 60))
"""When serving begins, and for how many game minutes."""
DISTRICT = 125
TRADES: dict[str, Record] = {
    "Market": {"makes": {"bread": 6}, "needs": {"flour": 1}, "target": {"pence": 900}},
    "Mill": {"makes": {"flour": 2}, "needs": {"grain": 1}},
    "Field": {"makes": {"grain": 3}, "uses": {"tools": 1}},
    "Forge": {"makes": {"tools": 2}, "uses": {"ale": 1}},
    "Brewery": {"makes": {"ale": 3}, "needs": {"grain": 1}},
}
PRICES = {"bread": 5, "flour": 8, "grain": 5, "tools": 14, "ale": 4}
HAUNTS = ("Market 0", "Mill 0")
"""Where the players go."""
REMARKS = ("Good day!", "How much is your bread?", "Any news?", "I have come a long way today.")


def scenario(size: int) -> str:
    """Districts that each have five workplaces, an inn and a green, and trade across the town."""
    namer, places, residents = Namer(), list[Record](), []
    names = [namer.fresh() for _ in range(size)]
    for number, name in enumerate(names):
        district, trade = number // DISTRICT, list(TRADES)[number % len(TRADES)]
        near = [f"{kind} {district}" for kind in (*TRADES, "Inn", "Green")]
        if number % DISTRICT == 0:
            places += [{"name": name, "about": "work", "objects": ["bench"]} for name in near[:-2]]
            places.append({"name": near[-2], "about": "ale and supper", "open": "11:00-23:00"})
            places.append({"name": near[-1], "about": "strolls and gossip", "outdoor": True})
        own, anchor = f"name: {name}, home: House {number // 3}", f"{trade}{district}"
        if number % DISTRICT >= len(TRADES):
            # Written out in full, the file would take a minute to read.
            residents.append(f"- {{<<: *{anchor}, {own}}}")
            continue
        stock = dict.fromkeys(TRADES[trade]["makes"], 12 if district else 500)
        resident: Record = {
            "persona": f"Works at the {trade}.",
            "work": f"{trade} {district}",
            "knows": near,
        }
        # The players' neighbours are up first, so that there is always someone to deal with.
        resident["hours"] = "05:45-18:00" if resident["work"] in HAUNTS else "08:00-17:00"
        resident |= TRADES[trade] | {"inventory": {"pence": 90} | stock}
        residents.append(f"- &{anchor} {{{own}, {json.dumps(resident)[1:]}")
    office = {"name": "reeve", "holder": names[0], "tax": "10%", "most_tax": "30%"}
    society: Record = {"money": "pence", "prices": PRICES, "uses": {"bread": 1}}
    society |= {"offices": [office], "players_bring": {"pence": 5000}, "most_awake": AWAKE}
    head = [f"start: {START:%Y-%m-%d %H:%M}", f"society: {json.dumps(society)}"]
    return "\n".join([*head, f"places: {json.dumps(places)}", "residents:", *residents])


@dataclass
class Tally:
    waits: dict[str, list[float]] = field(default_factory=lambda: {"HTTP": [], "WebSocket": []})
    accepted: dict[str, int] = field(default_factory=dict)
    clock: list[tuple[float, datetime]] = field(default_factory=list)
    """The wall time of each answer, and the game time that it bore."""


def next_intent(seen: Record, chance: random.Random) -> Record:
    people = [person for person in seen["people"] if not person["player"]]
    kind = chance.choices(("go", "say", "give", "trade"), (1, 4, 2, 3))[0]
    if kind == "go" or not people:
        return {"kind": "go", "place": chance.choice(HAUNTS)}
    # The awake are listed first.
    person = chance.choice(people[:10])
    if kind == "trade" and person["sells"]:
        good, terms = next(iter(person["sells"].items()))
        lots = {"give": {"pence": terms["price"]}, "take": {good: 1}}
        return {"kind": kind, "to": person["name"], **lots}
    if kind == "give":
        return {"kind": kind, "to": person["name"], "goods": {"pence": 1}}
    return {"kind": "say", "to": person["name"], "text": chance.choice(REMARKS)}


async def hear(socket: ClientConnection, outcomes: asyncio.Queue[Record]) -> None:
    async for text in socket:
        if (message := json.loads(text))["kind"] in ("outcome", "error"):
            outcomes.put_nowait(message)


async def play(address: str, token: str, number: int, until: float, tally: Tally) -> None:
    chance, outcomes = random.Random(number), asyncio.Queue[Record]()
    way, headers = list(tally.waits)[number % 2], {"Authorization": f"Bearer {token}"}
    async with (
        httpx2.AsyncClient(
            base_url=address, headers=headers, timeout=60, trust_env=False, verify=False
        ) as http,
        connect(f"ws{address[4:]}/v1/stream", proxy=None, open_timeout=60) as socket,
    ):
        await socket.send(json.dumps({"token": token}))
        hearing = asyncio.create_task(hear(socket, outcomes))
        while (pause := chance.expovariate(1 / SECONDS_BETWEEN_INTENTS)) < until - time.time():
            await asyncio.sleep(pause)
            if (seen := (await http.get("/v1/me")).json())["state"] == "walking":
                continue
            intent, key, began = next_intent(seen, chance), uuid.uuid4().hex, time.perf_counter()
            if way == "HTTP":
                keyed = {"Idempotency-Key": key}
                outcome = (await http.post("/v1/me/intents", json=intent, headers=keyed)).json()
            else:
                await socket.send(json.dumps({"key": key, "intent": intent}))
                outcome = await outcomes.get()
            tally.waits[way].append(time.perf_counter() - began)
            tally.clock.append((time.time(), datetime.fromisoformat(outcome["time"])))
            kind = intent["kind"]
            tally.accepted[kind] = tally.accepted.get(kind, 0) + outcome["accepted"]
        await asyncio.sleep(until - time.time())
        hearing.cancel()


async def crowd(address: str, tokens: list[str], seconds: float) -> Tally:
    tally, until = Tally(), time.time() + seconds
    await asyncio.gather(*(play(address, t, n, until, tally) for n, t in enumerate(tokens)))
    return tally


def awake_counts(world: Path, moments: list[datetime]) -> list[int]:
    states = tables.states
    changes = select(states).filter_by(part="attention").order_by(states.c.id)
    with file.reading(world) as connection:
        rows = connection.execute(changes).all()
    latest = ({row.subject: row.json for row in rows if row.time <= moment} for moment in moments)
    return [list(attention.values()).count('"awake"') for attention in latest]


def serve(world: Path, minutes: int) -> None:
    command = [*TOWNSFOLK, "serve", str(world), "--port=0", f"--speed={SPEED}"]
    began = time.perf_counter()
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    assert server.stdout
    try:
        with Client(server.stdout.readline()) as game:
            start_up = time.perf_counter() - began
            tokens = []
            for number in range(PLAYERS):
                with game.join(f"Guest{number}", HAUNTS[number % len(HAUNTS)]) as player:
                    tokens.append(player.token)
            tally = asyncio.run(crowd(game.address, tokens, minutes * 60 / SPEED))
    finally:
        server.terminate()
        usage = os.wait4(server.pid, 0)[2]
    with file.reading(world) as connection:
        origin = last_mode(connection)
    lags = [
        wall - origin["wall"] - (moment - origin["time"]).total_seconds() / SPEED
        for wall, moment in tally.clock
    ]
    awake = awake_counts(world, [moment for _, moment in tally.clock[:: len(tally.clock) // 20]])
    gigabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
    print(f"{origin['time']:%H:%M} to {tally.clock[-1][1]:%H:%M}")
    print(f"  start-up {start_up:.1f} s, peak memory {gigabytes:.2f} GB, ", end="")
    print(f"{usage.ru_utime + usage.ru_stime:.0f} s of CPU in {time.perf_counter() - began:.0f} s")
    print(f"  awake: median {np.median(awake):.0f}, most {max(awake)}")
    print(f"  behind the wall clock: median {np.median(lags):.2f} s, ", end="")
    print(f"most {max(lags):.2f} s, at the end {lags[-1]:.2f} s")
    print("  accepted:", ", ".join(f"{n} {kind}" for kind, n in sorted(tally.accepted.items())))
    for way, waits in {"all": sum(tally.waits.values(), []), **tally.waits}.items():  # noqa: RUF017
        spread = (f"p{p} {np.percentile(waits, p) * 1000:.0f}" for p in (50, 95, 99, 100))
        print(f"  acknowledged, {way}: {', '.join(spread)} ms, of {len(waits)} intents", flush=True)


def townsfolk(*arguments: object) -> None:
    began = time.perf_counter()
    done = subprocess.run([*TOWNSFOLK, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    print(f"({arguments[0]} took {time.perf_counter() - began:.0f} s)", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dormant", type=int, default=10_000)
    size = parser.parse_args().dormant + AWAKE
    print(f"{size:,} residents at {SPEED} times real time. {PLAYERS} players, who each send")
    print(f"an intent every {SECONDS_BETWEEN_INTENTS} s on average, unless they are walking.")
    with tempfile.TemporaryDirectory() as folder:
        source, world = Path(folder, "town.yaml"), Path(folder, "town.db")
        source.write_text(scenario(size), encoding="utf-8")
        townsfolk("run", source, "--world", world, "--for=0m", "--model=dummy", "--no-viewer")
        for clock, minutes in BUSY_HOURS:
            begins = datetime.fromisoformat(f"{START:%Y-%m-%d} {clock}")
            gap = (begins - Town(world).time) // timedelta(minutes=1)
            townsfolk("advance", world, f"--for={gap}m")
            serve(world, minutes)


if __name__ == "__main__":
    main()
