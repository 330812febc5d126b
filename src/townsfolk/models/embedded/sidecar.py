"""The embedded model, as the engine reaches it: in a process of its own.

OpenVINO holds Python's interpreter lock for the whole of each pass, which can take seconds.
In the engine's process it would stop the clock, the viewer and every player.
"""

from __future__ import annotations

import asyncio
import itertools
import os
import pickle
import queue
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from townsfolk.errors import StoppedError, TownsfolkError
from townsfolk.models.base import LISTENER, Answer, Prompt
from townsfolk.models.embedded.leanings import corrected

# A pass cannot be interrupted. Long ones are the more efficient, but a player has to sit them out.
_TOKENS_PER_PASS, _TOKENS_PER_BRISK_PASS = 256, 48
_DIED = "The model's process ended, perhaps for want of memory."
_WORKER = "townsfolk.models.embedded.worker"
Receivers = dict[int, Callable[[object], None]]


class Sidecar:
    def __init__(self, name: str, backend: str, path: Path, brisk: bool) -> None:
        self.name, self.backend = name, backend
        tokens = _TOKENS_PER_BRISK_PASS if brisk else _TOKENS_PER_PASS
        self._process = process = python_running(_WORKER, backend, path, str(tokens))
        assert process.stdin and process.stdout
        self._requests: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._receivers: Receivers = {}
        self._ids, self._ended = itertools.count(1), threading.Event()
        self.close = weakref.finalize(self, _end, process, self._requests)
        try:
            if trouble := pickle.load(process.stdout)[1]:
                raise trouble
        except BaseException as error:
            self.close()
            raise StoppedError(_DIED) if isinstance(error, EOFError) else error from None
        reading = process.stdout, self._receivers, self._ended
        threading.Thread(target=_read, args=reading, daemon=True).start()
        threading.Thread(target=_write, args=(process.stdin, self._requests), daemon=True).start()

    @property
    def alive(self) -> bool:
        return self.close.alive and not self._ended.is_set()

    async def answer(self, prompt: Prompt, seed: int) -> Answer:
        loop, id, listener = asyncio.get_running_loop(), next(self._ids), LISTENER.get()
        inbox: asyncio.Queue[object] = asyncio.Queue()

        def receive(message: object) -> None:
            with suppress(RuntimeError):  # Its loop has closed.
                loop.call_soon_threadsafe(inbox.put_nowait, message)

        self._receivers[id] = receive
        try:
            if not self.alive:
                raise StoppedError(_DIED)
            self._requests.put((id, (prompt, seed, listener is not None)))
            while not isinstance(message := await inbox.get(), Answer):
                if isinstance(message, TownsfolkError):
                    raise message
                assert listener and isinstance(message, str)
                listener(message)
            return corrected(self.name, prompt, message)
        except asyncio.CancelledError:
            self._requests.put((id, None))
            raise
        finally:
            del self._receivers[id]


def python_running(module: str, *arguments: str | Path) -> subprocess.Popen[bytes]:
    """A new process that finds the same packages as this one."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
    )


def _read(answers: IO[bytes], receivers: Receivers, ended: threading.Event) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError), answers:
        while True:
            id, message = pickle.load(answers)
            if receiver := receivers.get(id):
                receiver(message)
    ended.set()
    for receiver in list(receivers.values()):
        receiver(StoppedError(_DIED))


def _write(pipe: IO[bytes], requests: queue.SimpleQueue[object]) -> None:
    """The pipe fills while the model is in a pass, and the engine must not wait for it."""
    with suppress(OSError), pipe:
        for request in iter(requests.get, None):
            pickle.dump(request, pipe)
            pipe.flush()


def _end(process: subprocess.Popen[Any], requests: queue.SimpleQueue[object]) -> None:
    requests.put(None)
    process.kill()
    process.wait()
