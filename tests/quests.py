"""A walled town with a quest in it, served inside the test's own process."""

import asyncio
from contextlib import asynccontextmanager, suppress
from datetime import timedelta

import httpx2
from stories import Scripted

from townsfolk.game.session import serve
from townsfolk.models.roster import Choice
from townsfolk.server.api.routes import api_app

KEEP = """\
name: Keep
start: 2026-06-01 09:00
era: A castle town. Nobody has heard of engines.
settings: {sight: 3}
lore:
  - The drawbridge has been up since the siege.
  - {text: The armoury key hangs inside the chimney., known_by: [Hild Marr]}
  - {text: The plague has closed the harbour., when: {unless: cured}}
places:
  - {name: Barbican, about: guarding the drawbridge}
  - {name: Forge, about: shoeing horses}
  - {name: Chapel, about: praying, open: 18:00-20:00}
residents:
  - name: Hild Marr
    persona: The porter. Stern.
    work: Barbican
    hours: 08:00-18:00
    confides:
      - {text: A zymurgy cellar lies under the font., when: {flag: son_found}}
      - {text: I forged the quillon warrant., when: {regard: 30}}
    goals: [{text: I must thank whoever found my son., when: son_found}]
  - {name: Pip Oake, persona: A page., work: Barbican, hours: 08:00-18:00}
  - {name: Gunnar Holt, persona: The smith., work: Forge, hours: 08:00-18:00}
actions:
  - name: lower_bridge
    about: Lower the drawbridge for someone
    who: [Hild Marr]
    takes: {traveller: person}
    sets: bridge_down
  - name: escort
    about: Lead someone to a place
    takes: {to: place, pace: [slowly, quickly], fee: number}
    when: {flag: son_found}
"""


def choosing(*wanted, **scripts):
    """Takes the first of `wanted` that is offered, and otherwise the last option, the default."""

    def pick(_, blank):
        if blank.choices:
            return next((one for one in wanted if one in blank.choices), blank.choices[-1])
        return "7" if blank.number else None

    tasks = ("wanted", "request", "act", "arguments", "react", "approach")
    return Scripted(
        **dict.fromkeys(tasks, pick)
        | {"intent": "question", "tone": "factual", "bounds": "native"}
        | scripts
    )


class Table:
    """The game's side of the API, and one player's, who is called Ro."""

    patience = 20

    def __init__(self, session, http):
        self.session, self.http, self.token = session, http, None

    async def get(self, path, token="key"):
        return (await self.http.get(path, headers={"Authorization": f"Bearer {token}"})).json()

    async def post(self, path, body, token="key", key=None):
        headers = {"Authorization": f"Bearer {token}"} | ({"Idempotency-Key": key} if key else {})
        return await self.http.post(path, json=body, headers=headers)

    async def join(self, place, name="Ro"):
        self.token = (await self.post("/players", {"name": name, "place": place})).json()["token"]
        self.session.game.look_after_players()  # Those who are there wake.

    async def report(self, kind, **fields):
        answer = await self.post("/reports", {"kind": kind, **fields})
        assert answer.status_code == 200, answer.text
        return answer.json()

    async def intend(self, kind, **fields):
        return (await self.post("/me/intents", {"kind": kind, **fields}, self.token)).json()

    async def say(self, to, text):
        said = await self.intend("say", to=to, text=text)
        return (await self.event(reply=said["reply"]))["text"]

    def events(self, **fields):
        feed, found = self.session.game.feed, []
        while more := feed.read("", found[-1]["cursor"] if found else 0):
            found += more
        return [event for event in found if fields.items() <= event.items()]

    async def event(self, **fields):
        async with asyncio.timeout(self.patience):
            while not (found := self.events(**fields)):
                await asyncio.sleep(0.01)
        return found[-1]

    async def wait(self, minutes):
        """About so long: the clock is hurried, and may run a little past."""
        sim = self.session.game.sim
        until = sim.now + timedelta(minutes=minutes)
        await self.settled()
        await self.post("/clock", {"speed": min(3600, 400 * minutes)})
        while sim.now < until:
            await asyncio.sleep(0.005)
        await self.post("/clock", {"speed": 0.01})
        await self.settled()

    async def settled(self):
        """Once all that is due has happened."""
        sim = self.session.game.sim
        while any(due.time <= sim.now for due in sim.agenda.waiting.values()):
            await asyncio.sleep(0.01)
        self.session.game.save()

    async def place_of(self, name):
        return (await self.get(f"/residents/{name}"))["place"].partition("/")[0]


def play(town, story, model=None):
    """Serves the town, all but standing still, for as long as the story takes."""

    async def main():
        ready = asyncio.get_running_loop().create_future()

        @asynccontextmanager
        async def opened(session):
            ready.set_result(session)
            yield

        choice = Choice(model or choosing())
        serving = asyncio.create_task(serve(town.path, choice, 0.01, print, opened, catch_up=False))
        await asyncio.wait([ready, serving], return_when=asyncio.FIRST_COMPLETED)
        if serving.done():
            serving.result()
        transport = httpx2.ASGITransport(api_app(ready.result(), "key"))
        async with httpx2.AsyncClient(transport=transport, base_url="http://town/v1") as http:
            telling = asyncio.create_task(story(Table(ready.result(), http)))
            await asyncio.wait([telling, serving], return_when=asyncio.FIRST_COMPLETED)
            serving.cancel()
            with suppress(asyncio.CancelledError):
                await serving
            return await telling

    return asyncio.run(main())
