"""A small market town, and `townsfolk serve` on loopback as a game meets it."""

import asyncio
import json
import signal
import subprocess
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from datetime import datetime

import httpx2
from stories import TOWNSFOLK
from websockets.sync.client import connect

from townsfolk import Client
from townsfolk.game.session import serve
from townsfolk.models.roster import Choice

# Everyone works all day, so that a test finds them where it looks. Sight ends at the door.
MARKET = """\
name: Market
start: 2026-03-02 08:00
settings: {sight: 3}
society:
  money: pence
  prices: {bread: 5, flour: 4}
  players_bring: {pence: 100000}
places:
  - {name: Bakehouse, about: baking bread, objects: [oven]}
  - {name: Mill, about: grinding flour, objects: [millstone]}
  - {name: Ferry, about: crossing the river}
  - {name: Green, about: strolling, outdoor: true}
residents:
  - name: Joan Crumb
    persona: The baker.
    work: Bakehouse
    hours: 07:00-19:00
    inventory: {pence: 50, bread: 100000}
    sells: [bread]
    memories: [I am secretly learning the bassoon.]
  - name: Osbert Quern
    persona: The miller.
    work: Mill
    hours: 07:00-19:00
    inventory: {pence: 50, flour: 20}
    sells: [flour]
  - name: Lambert Tull
    persona: The ferryman.
    work: Ferry
    hours: 07:00-19:00
    agent_config: {persistence_mode: false}
"""
A_LOAF = {"kind": "trade", "to": "Joan", "give": {"pence": 9}, "take": {"bread": 1}}


class Served:
    def __init__(self, process, log):
        self.process, self.log = process, log
        address = process.stdout.readline()
        assert address, log.read_text("utf-8")
        self.game = Client(address)
        self.http = httpx2.Client(base_url=self.game.address, trust_env=False, timeout=60)

    def get(self, path, token, /, **params):
        return self.http.get(path, params=params, headers={"Authorization": f"Bearer {token}"})

    def post(self, path, token, body, key=None):
        headers = {"Authorization": f"Bearer {token}"} | ({"Idempotency-Key": key} if key else {})
        return self.http.post(path, json=body, headers=headers)

    def whisper(self, text):
        """As the viewer does, to the first resident."""
        said = {"resident": 0, "text": text}
        return self.http.post("/viewer/whisper", params={"token": self.game.token}, json=said)

    @contextmanager
    def socket(self, **hello):
        with connect(f"ws{self.game.address[4:]}/v1/stream", proxy=None) as socket:
            socket.send(json.dumps(hello))
            yield socket

    @property
    def time(self):
        return datetime.fromisoformat(self.game.town()["time"])

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)


@contextmanager
def serving(world, folder, *options):
    """It fails the test if the command prints a traceback."""
    log = folder / "serve.log"
    command = [*TOWNSFOLK, "serve", str(world), "--port=0", *options]
    with (
        log.open("w") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True) as process,
    ):
        try:
            served = Served(process, log)
            with served.game, served.http:
                yield served
            served.stop()
        finally:
            process.kill()
            print(log.read_text("utf-8"))
    assert "Traceback" not in log.read_text("utf-8")


def briefly(town, look=lambda game: None, speed=0.01, **options):
    """Serves it from this process just long enough for one look, and gives what that saw."""
    seen = []

    @asynccontextmanager
    async def opened(session):
        seen.append(look(session.game))
        asyncio.current_task().cancel()
        yield

    with suppress(asyncio.CancelledError):
        asyncio.run(serve(town.path, Choice(), speed, print, opened, **options))
    return seen[0]


def eventually(look):
    """What `look` gives, once that is true."""
    deadline = time.monotonic() + 60
    while not (found := look()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.06)
    return found


def heard(socket, kind):
    """The socket's messages, up to the first of this kind."""
    messages = []
    while not messages or messages[-1]["kind"] != kind:
        messages.append(json.loads(socket.recv(60)))
    return messages
