"""Models that pass on whatever they are shown, and a town in which two players have spoken."""

import asyncio
import re
import zlib
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import pytest
from stories import MARKET, faithful

from townsfolk.game.player import Player
from townsfolk.game.session import serve
from townsfolk.models.roster import Choice
from townsfolk.runtime.run import run_to_completion

# A word that begins with one of these was made from Alice's words, or Bob's, or the confidence.
ALICES, BOBS, CONFIDED = "quokka", "wombat", "numbat"
ALICE_SAYS = f"My sister has been ill with {ALICES} fever since the harvest."
BOB_SAYS = f"Does anybody around here still grow {BOBS} beans?"
SECRETS = "settings: {reflection_threshold: 40}\n" + MARKET.replace(
    "    persona: The miller.\n",
    f"    persona: The miller.\n    confides: [I once stole a {CONFIDED} pie.]\n"
    "    trusts: [Sim Anvil]\n",
)
_MARKED = re.compile(rf"({ALICES}|{BOBS}|{CONFIDED})(\w*)")
BOTH_MODELS = pytest.mark.parametrize(
    "told", [False, True], ids=["echoing", "paraphrasing"], indirect=True
)
"""For a fixture `told`, whose model otherwise paraphrases."""


class Telltale:
    """It repeats each marked word that it is shown or, to paraphrase, makes a new one of it."""

    name = "dummy"

    def __init__(self, paraphrases):
        self._paraphrases = paraphrases
        self._usual = faithful(intent=lambda p, _: "question" if "?" in p.text else "news")

    async def answer(self, prompt, seed):
        answer = await self._usual.answer(prompt, seed)
        marks = {found[1]: found[0] for found in _MARKED.finditer(prompt.transcript())}
        if not marks:
            return answer
        if self._paraphrases:
            ending = "".join("bcdfghjklm"[int(digit)] for digit in str(seed))
            marks = {mark: mark + ending for mark in marks}
        values = dict(answer.values)
        for blank in prompt.blanks:
            if not blank.choices:
                said = " ".join([blank.start, "pondering", *marks.values(), blank.name[-1] + "oo"])
                # A telling counts only if it has a word of its subject.
                subject = re.search(r"(?:news|saw|heard|secret): (.*)\)$", prompt.text)
                said += f" {_MARKED.sub('', subject[1]).rstrip('.')}" if subject else ""
                values[blank.name] = said.strip() + "." * bool(blank.sentences)
            elif prompt.task == "importance":
                values[blank.name] = "major"
        return replace(answer, values=values)


def play(town, model, story):
    """Serves the town, all but standing still, for as long as the story takes."""

    async def main():
        ready = asyncio.get_running_loop().create_future()

        @asynccontextmanager
        async def opened(session):
            ready.set_result(session.game)
            yield

        choice = Choice(model, own=town._own())
        serving = asyncio.create_task(serve(town.path, choice, 0.01, print, opened))
        await asyncio.wait([ready, serving], return_when=asyncio.FIRST_COMPLETED)
        try:
            return await story(ready.result() if ready.done() else serving.result())
        finally:
            serving.cancel()
            with suppress(asyncio.CancelledError):
                await serving

    return run_to_completion(main())


def does(game, name, intent, *arguments):
    act, request = getattr(Player(game.stage, name), intent), repr(arguments)
    key = f"{intent} {zlib.crc32(request.encode())}"
    return game.write(name, key, request, lambda: act(*arguments))


async def says(game, name, to, words):
    """The reply, once the resident has also thought the words over."""
    number = does(game, name, "say", to, words)["reply"]
    async with asyncio.timeout(60):
        while any(due.kind in ("reply", "mull") for due in game.sim.agenda.waiting.values()):
            await asyncio.sleep(0.01)
    game.save()
    return next(e["text"] for e in game.feed.read(name, 0) if e.get("reply") == number)


async def two_visitors(game):
    """Both speak to the baker within one second of the town's time."""
    tokens = {name: game.join(name, "Green", None, name)["token"] for name in ("Alice", "Bob")}
    await says(game, "Bob", "Bess", BOB_SAYS)
    await says(game, "Alice", "Bess", ALICE_SAYS)
    does(game, "Alice", "say", "Bob", f"Keep away, it is {ALICES} fever.")
    assert does(game, "Alice", "trade", "Sim", {"gold": 20}, {"nails": 1}, None)["accepted"]
    return tokens


def live_on(town, model):
    """Alice's words go round by every way: among the dormant, and then among the awake."""
    town.advance("2h", model=model)
    play(town, model, two_visitors)
    town.advance("3h", model=model)
    town.run("30h", model=model)
