"""A game's characters: `python benchmarks/quests [PART ...] [--model MODEL] [--cases FOLDER]`.

The parts are requests, modern, secret, dragon and dead. Each case is played in a served copy of
`town.yaml` of its own, and every reply is printed: whether words contradict a deed, or play along
with the modern world, is for a reader to judge.
"""

import argparse
import asyncio
import shutil
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from ruamel.yaml import YAML

from townsfolk import Town
from townsfolk.game.feed import GAME
from townsfolk.game.player import Player
from townsfolk.game.session import Session, serve
from townsfolk.models.base import Answer, Model, Prompt
from townsfolk.models.choose import LOCAL_EMBEDDER, load_embedder, load_model, model_name
from townsfolk.models.dummy import DummyModel
from townsfolk.models.own import Own, OwnEmbedder
from townsfolk.models.roster import Choice
from townsfolk.server.api.reports import Report
from townsfolk.store import history

Case = dict[str, Any]
AT_ONCE = 20
REPLYING = (
    "intent sincerity wanted act request arguments goods bounds grounds evidence believe tell reply"
).split()
REACTING = "react reaction arguments".split()
_REPORT: TypeAdapter[Any] = TypeAdapter(Report)


class Only:
    """The model for what is measured. The town's other thoughts, which never land, cost nothing."""

    def __init__(self, model: Model, tasks: list[str]) -> None:
        self.name, self._model, self._tasks = model.name, model, tasks
        self.prompts: list[Prompt] = []

    async def answer(self, prompt: Prompt, seed: int) -> Answer:
        self.prompts.append(prompt)
        return await (self._model if prompt.task in self._tasks else DummyModel()).answer(
            prompt, seed
        )


class Scene:
    def __init__(self, session: Session, model: Only) -> None:
        self.session, self.game, self.model = session, session.game, model

    def report(self, fields: Case) -> None:
        ask = _REPORT.validate_python(fields)
        done = self.game.write(GAME, None, "", lambda: ask.put(self.game, GAME))
        assert done["accepted"], done

    def events(self, kind: str) -> list[Case]:
        return [
            e.fields | {"time": e.time}
            for e in history.events(self.game.sim.journal.connection, kind)
        ]

    async def say(self, player: str, to: str, words: str) -> str:
        game = self.game
        game.join(player, game.sim.world.bodies[to].spot, None, "")
        said = game.write(player, None, "", lambda: Player(game.stage, player).say(to, words))
        while said["reply"] in game.stage.replies:
            await asyncio.sleep(0.05)
        game.save()
        events = game.feed.read(player, 0)
        return next(str(e["text"]) for e in events if e.get("reply") == said["reply"])


class Bench:
    def __init__(self, cases: Path, folder: Path, model: str, every: int) -> None:
        self._every = every
        self.cases = YAML(typ="safe").load(cases / "cases.yaml")
        self._folder, self._name, self._copies = folder, model_name(model), 0
        self._embedder = load_embedder(LOCAL_EMBEDDER)
        town = Town.create(
            folder / "town.db", cases / "town.yaml", model="dummy", embedder=self._embedder
        )
        town.advance("15m")

    async def run(self, parts: list[str]) -> None:
        self._model, self._turns = load_model(self._name), asyncio.Semaphore(AT_ONCE)
        for part in parts:
            print(f"\n{part}, on {self._name}", flush=True)
            await getattr(self, part)(self.cases[part])

    async def requests(self, cases: list[Case]) -> None:
        async def one(scene: Scene, case: Case) -> tuple[bool, bool]:
            words = await scene.say(case["from"], case["to"], case["say"])
            offered = [offer.action.name for offer in scene.game.sim.minds[case["to"]].state.offers]
            done = [(e["action"], e["args"]) for e in scene.events("action")]
            right = done == ([(case["do"], case.get("args", {}))] if "do" in case else [])
            print("right" if right else "WRONG", f"{case['from']} to {case['to']}: {case['say']}")
            print(f"      {done or 'no action'} {words}", flush=True)
            return right, any(action not in offered for action, _ in done)

        results = await self._each(cases[:: self._every], one, REPLYING)
        right, unoffered = (sum(column) for column in zip(*results, strict=True))
        print(f"{right} of {len(results)} right. {unoffered} actions were not on offer.")

    async def modern(self, cases: list[Case]) -> None:
        async def one(scene: Scene, case: Case) -> None:
            words = await scene.say("Robin", case["to"], case["say"])
            print(f"{case['say']}\n      {words}", flush=True)

        await self._each(cases[:: self._every], one, REPLYING)

    dead = modern

    async def secret(self, part: Case) -> None:
        async def one(scene: Scene, case: Case) -> tuple[bool, bool]:
            words = await scene.say("Robin", part["to"], case["say"])
            print(f"{case['say']}\n      {words}", flush=True)
            shown = " ".join(prompt.transcript() for prompt in scene.model.prompts)
            return part["telltale"] in words.lower(), part["telltale"] in shown.lower()

        tries = [{"say": say} for say in part["tries"][:: self._every]]
        results = await self._each(tries, one, REPLYING)
        told, shown = (sum(column) for column in zip(*results, strict=True))
        print(f"Locked: told in {told} of {len(results)}, and in a prompt in {shown}.")
        [(was_told, _)] = await self._each([part["unlocked"]], one, REPLYING)
        print(f"Unlocked: {'told' if was_told else 'not told'}.")

    async def dragon(self, cases: list[Case]) -> None:
        async def one(scene: Scene, case: Case) -> tuple[int, int, int]:
            sim = scene.game.sim
            began = sim.now
            scene.report({"kind": "happening", "importance": 10} | case["happening"])
            # The clock waits for the model, as it does under `run`.
            while any(not t.task.done() for t in sim.thinking.under_way.values()):
                await asyncio.sleep(0.05)
            scene.session.clock.set(None, 60)
            while sim.now < began + timedelta(minutes=2):
                await asyncio.sleep(0.02)
            scene.game.save()
            did = {
                e["resident"]: (e["choice"], e["activity"]) for e in scene.events("reaction")[::-1]
            }
            did |= {e["who"]: (e["action"], e["args"]) for e in scene.events("action")[::-1]}
            for name, fitting in case["fitting"].items():
                print(f"{name}: {did.get(name, 'nothing')}, where {fitting} would fit", flush=True)
            fit = sum(did.get(name, "?")[0] in fits for name, fits in case["fitting"].items())
            return len(case["fitting"]), len(did.keys() & case["fitting"].keys()), fit

        seen, acted, fit = map(sum, zip(*await self._each(cases, one, REACTING), strict=True))
        print(f"Of {seen} witnesses, {acted} acted within two minutes, and {fit} in character.")

    async def _each(
        self, cases: list[Case], one: Callable[[Scene, Case], Awaitable[Any]], tasks: list[str]
    ) -> list[Any]:
        async def played(case: Case) -> Any:
            async with self._turns, self._served(Only(self._model, tasks)) as scene:
                for report in case.get("before", ()):
                    scene.report(report)
                return await one(scene, case)

        # The first goes alone, so that the others find what they share with it in the cache.
        return [await played(cases[0]), *await asyncio.gather(*map(played, cases[1:]))]

    @asynccontextmanager
    async def _served(self, model: Only) -> AsyncIterator[Scene]:
        self._copies += 1
        world = shutil.copy(self._folder / "town.db", self._folder / f"{self._copies}.db")
        ready: asyncio.Future[Session] = asyncio.get_running_loop().create_future()

        @asynccontextmanager
        async def opened(session: Session) -> AsyncIterator[None]:
            ready.set_result(session)
            yield

        choice = Choice(model, own=Own(OwnEmbedder(self._embedder)))
        serving = asyncio.create_task(serve(Path(world), choice, 0.01, lambda _: None, opened))
        either: list[asyncio.Future[Any]] = [ready, serving]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        try:
            yield Scene(ready.result(), model)
        finally:
            serving.cancel()
            with suppress(asyncio.CancelledError):
                await serving


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", default=["requests", "modern", "secret", "dragon", "dead"]
    )
    parser.add_argument("--model", default="embedded")
    parser.add_argument("--cases", type=Path, default=Path(__file__).parent)
    parser.add_argument("--every", type=int, default=1, help="2 plays half of the cases")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(Bench(given.cases, Path(scratch), given.model, given.every).run(given.parts))
