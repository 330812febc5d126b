"""A real `serve` on the dummy model, whose replies halt half way until a test lets them go on."""

import asyncio
import runpy
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from townsfolk.models.base import LISTENER, Answer
from townsfolk.models.dummy import DummyModel

GO_ON = "go-on"
"""The file, beside the world, that lets them."""
FIRST_HALF, SECOND_HALF = "Let me think", "about the weather."


@contextmanager
def served(world, speed):
    """Gives the address that it prints."""
    flags = ["--port", "0", "--model", "dummy", "--speed", str(speed)]
    command = [sys.executable, __file__, "serve", world.name, *flags]
    with subprocess.Popen(command, cwd=world.parent, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


async def _answer(model, prompt, seed, at_once=DummyModel.answer):
    answer = await at_once(model, prompt, seed)
    if prompt.task == "reply":
        LISTENER.get()(f"{FIRST_HALF} {SECOND_HALF[:2]}")
        while not Path(GO_ON).exists():
            await asyncio.sleep(0.02)
        answer.values["words"] = f"{prompt.blanks[0].start} {FIRST_HALF} {SECOND_HALF}".strip()
    elif prompt.task in ("intent", "tone"):
        # The dummy's choice follows the wall clock, and an insult or a haggle would move prices.
        return Answer({prompt.task: prompt.blanks[0].choices[0]})
    return answer


if __name__ == "__main__":
    DummyModel.answer = _answer
    runpy.run_module("townsfolk", run_name="__main__")
