"""The embedded model's own process. It answers its parent over the standard streams."""

from __future__ import annotations

import asyncio
import os
import pickle
import signal
import sys
import threading
from pathlib import Path

from townsfolk.errors import InputError, StoppedError, TownsfolkError
from townsfolk.models.base import LISTENER, Prompt
from townsfolk.models.embedded.backend import OPENVINO, Backend
from townsfolk.models.embedded.model import EmbeddedModel


def load(backend: str, path: Path, tokens_per_pass: int) -> Backend:
    try:
        if backend == OPENVINO:
            from townsfolk.models.embedded.on_openvino import OpenVino

            return OpenVino(path, tokens_per_pass)
        from townsfolk.models.embedded.on_llama_cpp import LlamaCpp

        return LlamaCpp(path, tokens_per_pass)
    except TownsfolkError:
        raise
    except Exception as error:  # The runtimes' errors are of many kinds.
        reason = (str(error).strip().splitlines() or [type(error).__name__])[-1]
        raise InputError(
            f"{path}: {backend} cannot load this as a chat model ({reason})."
        ) from error


async def _work(backend: str, path: Path, tokens_per_pass: int) -> None:
    # Whatever the runtime prints must not land among the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    loop, tasks = asyncio.get_running_loop(), dict[int, asyncio.Task[None]]()

    def send(id: int, message: object) -> None:
        try:
            pickle.dump((id, message), answers)
            answers.flush()
        except OSError:
            os._exit(0)

    async def answer(id: int, prompt: Prompt, seed: int, awaited: bool) -> None:
        LISTENER.set((lambda text: send(id, text)) if awaited else None)
        try:
            send(id, await model.answer(prompt, seed))
        except Exception as error:
            send(id, error if isinstance(error, TownsfolkError) else _failed(error))

    def take(id: int, request: tuple[Prompt, int, bool] | None) -> None:
        if request:
            tasks[id] = loop.create_task(answer(id, *request))
            tasks[id].add_done_callback(lambda _: tasks.pop(id))
        elif id in tasks:
            tasks[id].cancel()

    def listen() -> None:
        try:
            while True:
                loop.call_soon_threadsafe(take, *pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)  # The parent has gone, however it went.

    try:
        model = EmbeddedModel(load(backend, path, tokens_per_pass))
    except TownsfolkError as error:
        send(0, error)
        return
    threading.Thread(target=listen, daemon=True).start()
    send(0, None)
    await asyncio.Event().wait()


def _failed(error: Exception) -> StoppedError:
    return StoppedError(f"The model failed: {error}")


if __name__ == "__main__":
    # A terminal sends Ctrl-C to both processes, and the parent decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    asyncio.run(_work(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])))
