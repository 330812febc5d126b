"""A client for a served town. It needs only the address that `townsfolk serve` prints."""

from __future__ import annotations

import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Self
from urllib.parse import parse_qs, quote, urlsplit

import httpx2

from townsfolk.errors import InputError, StoppedError

Record = dict[str, Any]
_TRIES, _POLL_SECONDS = 6, 20


class Client:
    """With the game's key it joins players and reports. With a player's token it is that player.

    Each write has an idempotency key, and is sent again if no answer comes. A bad request raises
    `InputError`, and so does a refusal of `join`, `go` or `say`. Other refusals come back as an
    outcome whose `accepted` is false. A server that does not answer raises `StoppedError`.
    """

    def __init__(self, address: str, token: str | None = None) -> None:
        parts = urlsplit(address.strip())
        self.token = token or parse_qs(parts.query).get("token", [""])[0]
        if parts.scheme not in ("http", "https") or not self.token:
            raise InputError(
                "Give the whole address that `townsfolk serve` printed, or a token too."
            )
        self.address = f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"
        self.account: list[str] = []
        """For a player who has just come back: what has changed."""
        headers = {"Authorization": f"Bearer {self.token}"}
        local = parts.hostname in ("localhost", "127.0.0.1", "::1")
        self._http = httpx2.Client(headers=headers, timeout=2 * _POLL_SECONDS, trust_env=not local)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """It does not leave town."""
        self._http.close()

    def join(self, name: str, place: str | None = None) -> Client:
        """A client for this player, who is new or has come back. It has the player's `token`, and
        an `account` of what changed while it was away.
        """
        joined = self._accepted(self._write("players", {"name": name, "place": place}))
        player = Client(self.address, joined["token"])
        player.account = joined["account"]
        return player

    def town(self) -> Record:
        """The time, speed and pause, public places, goods and offices."""
        return self._request("GET", "town")

    def resident(self, name: str) -> Record:
        """Its state, place, goods, debts, progress and regard."""
        return self._request("GET", f"residents/{quote(name, safe='')}")

    def quests(self) -> Record:
        """The flags, the game's actions, and those that await an outcome."""
        return self._request("GET", "quests")

    def report(self, kind: str, **fields: object) -> Record:
        """Any report. Its outcome says whether it was `accepted`."""
        return self._write("reports", {"kind": kind, **fields})

    def clock(self, *, paused: bool | None = None, speed: float | None = None) -> Record:
        """Pause, go on, or change the speed. What is left out stays as it is."""
        return self._write("clock", {"paused": paused, "speed": speed})

    def save(self, name: str) -> Record:
        """It replaces any save of that name. The answer has its `file`."""
        return self._write("saves", {"name": name})

    def saves(self) -> list[Record]:
        """The latest first."""
        return list(self._request("GET", "saves")["saves"])

    def load(self, name: str) -> Record:
        """Go back to that save, and forget all that came after it."""
        return self._write(f"saves/{quote(name, safe='')}/load", None)

    def delete_save(self, name: str) -> Record:
        """Delete that save's file."""
        return self._write(f"saves/{quote(name, safe='')}", None, method="DELETE")

    def look(self) -> Record:
        """The player's place, goods and debts, and the people there."""
        return self._request("GET", "me")

    def intend(self, kind: str, *, key: str | None = None, **fields: object) -> Record:
        """Any intent. Its outcome says whether it was `accepted`."""
        return self._write("me/intents", {"kind": kind, **fields}, key)

    def go(self, place: str) -> Record:
        """Walk there, and look around on arriving."""
        cursor = self._accepted(self.intend("go", place=place))["cursor"]
        while (seen := self.look())["state"] == "walking":
            cursor = self._poll(cursor, _POLL_SECONDS)["cursor"]
        return seen

    def say(
        self, to: str | None, text: str, on_words: Callable[[str], None] = lambda _: None
    ) -> str:
        """The resident's reply, or the room's first if `to` is None.

        `on_words` is given all of it so far, whenever there is more. It raises `InputError` if a
        save is loaded before the reply comes.
        """
        outcome, heard = self._accepted(self.intend("say", to=to, text=text)), ""
        number, cursor, wait = outcome.get("reply"), outcome["cursor"], 0
        while number is not None:
            news = self._poll(cursor, wait)
            for event in news["events"]:
                if event["kind"] == "loaded":
                    raise InputError("A save was loaded before the reply came.")
                if event.get("reply") == number:
                    on_words(event["text"])
                    return str(event["text"])
            for words in news["words"]:
                if words["reply"] == number and words["text"] != heard:
                    on_words(heard := words["text"])
            cursor, wait = news["cursor"], _POLL_SECONDS
        return ""

    def give(self, to: str, goods: Mapping[str, int]) -> Record:
        """The goods pay any debt first."""
        return self.intend("give", to=to, goods=_lot(goods))

    def trade(
        self,
        to: str,
        give: Mapping[str, int],
        take: Mapping[str, int],
        due_in_hours: float | None = None,
    ) -> Record:
        """With `due_in_hours` it is on credit."""
        return self.intend(
            "trade", to=to, give=_lot(give), take=_lot(take), due_in_hours=due_in_hours
        )

    def leave(self) -> Record:
        """Leave town. `join` brings the player back."""
        return self.intend("leave")

    def events(self, after: int = 0, *, follow: bool = False) -> Iterator[Record]:
        """Those after a cursor. With `follow` it waits for more, for ever."""
        while (news := self._poll(after, _POLL_SECONDS * follow))["events"] or follow:
            yield from news["events"]
            after = news["cursor"]

    def _poll(self, after: int, wait: float) -> Record:
        return self._request("GET", "events", params={"after": after, "wait": wait})

    def _write(
        self, path: str, body: Record | None, key: str | None = None, method: str = "POST"
    ) -> Record:
        return self._request(
            method, path, json=body, headers={"Idempotency-Key": key or uuid.uuid4().hex}
        )

    def _request(self, method: str, path: str, **options: Any) -> Record:
        """Every write has a key, so anything may be sent again."""
        for tries in range(_TRIES):
            time.sleep(0.1 * (2**tries - 1))
            try:
                response = self._http.request(method, f"{self.address}/v1/{path}", **options)
                answer: Record = response.json()
            except (httpx2.TransportError, ValueError) as error:
                trouble = str(error) or type(error).__name__
                continue
            if response.is_success:
                return answer
            trouble = answer.get("error", response.reason_phrase)
            if response.status_code not in (429, 503):
                raise InputError(trouble)
        raise StoppedError(f"{self.address} does not answer as a served town ({trouble}).")

    @staticmethod
    def _accepted(outcome: Record) -> Record:
        if not outcome["accepted"]:
            raise InputError(outcome["words"])
        return outcome


def _lot(goods: object) -> Record:
    if not isinstance(goods, Mapping):
        raise InputError(f"Give goods with their numbers, such as {{'bread': 2}}, not {goods!r}.")
    return dict(goods)
