"""How far news has spread: everyone is asked, and each yes is looked up in the records."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from townsfolk.language.places import mentioned_place
from townsfolk.mind.gist import Gist
from townsfolk.mind.interview.answering import Asked
from townsfolk.mind.state import Mind
from townsfolk.scenario.town import Gathering
from townsfolk.store.records import Record
from townsfolk.study import gatherings
from townsfolk.study.lens import Lens
from townsfolk.study.trace import STANCES, Held, knower
from townsfolk.world.clock import MONTHS, WEEKDAYS

YES_OR_NO = ("yes", "no")
Ask = Callable[[Mind, Asked], Awaitable[Record]]
_TRACED = {"heard": "told", "seeded": "given", "whispered": "given", "announced": "given"}
_TRACED |= {"seen": "witnessed", "done": "witnessed"}
_KNOWING = ("given", "told")


@dataclass(frozen=True)
class Spread:
    topic: str
    gathering: Gathering | None
    records: dict[str, Record]
    """For each resident with a memory of it: the first that traces to a telling, or the first."""

    @classmethod
    def of(cls, lens: Lens, topic: str, minds: list[Mind], held: list[Gathering]) -> Spread:
        gist, records = Gist(topic, lens.commons), {}
        for mind in minds:
            has = Held.by(lens, mind, gist, lens.header.step)
            found = [knower(lens, gist, memory) for memory in has.tellings]
            traced = [known for known in found if _TRACED.get(known["how"]) in _KNOWING]
            if found:
                records[mind.name] = (traced or found)[0] | {"stance": has.stance}
        named = (g for g in held if any(gist.is_in(t, "") for t in gatherings.titles(lens, g)))
        return cls(topic, next(named, None), records)

    def told(self) -> list[str]:
        """Those whose memory of it traces to its author or to someone's words."""
        return [name for name, one in self.records.items() if _TRACED.get(one["how"]) in _KNOWING]

    def recorded(self) -> Record:
        stances = [self.records[name]["stance"] for name in self.told()]
        counts = {stance: stances.count(stance) for stance in STANCES}
        return {"topic": self.topic, "remember": len(stances), **counts}

    async def measured(self, ask: Ask, minds: list[Mind]) -> Record:
        answers = await asyncio.gather(*(self._asked(ask, mind) for mind in minds))
        yes = [answer for answer in answers if answer["answer"] == "yes"]
        count = {
            basis: sum(answer["basis"] == basis for answer in yes)
            for basis in ("given", "told", "witnessed", "untraced")
        }
        know = [answer for answer in yes if answer["basis"] in _KNOWING]
        right = sum(answer["particulars_right"] for answer in know) if self.gathering else None
        return {
            **self.recorded(),
            "know": len(know),
            **count,
            "know_place_and_day": right,
            "deny_despite_a_memory": sum(a["answer"] == "no" and bool(a["basis"]) for a in answers),
            "answers": answers,
        }

    async def _asked(self, ask: Ask, mind: Mind) -> Record:
        question = f"Have you heard about this: {self.topic}?"
        reply = await ask(mind, Asked(question, choices=YES_OR_NO))
        record = self.records.get(mind.name, {})
        basis = _TRACED.get(record.get("how", ""), "untraced" if reply["answer"] == "yes" else None)
        found = {name: reply[name] for name in ("resident", "answer", "by")} | {"basis": basis}
        found |= {name: record.get(name) for name in ("time", "from", "conversation", "stance")}
        if self.gathering and reply["answer"] == "yes":
            said = (await ask(mind, Asked(f"Where and when is {self.topic}?")))["answer"] or ""
            found |= {
                "particulars": said,
                "particulars_right": _is_right(said, self.gathering, mind),
            }
        return found


def _is_right(said: str, gathering: Gathering, mind: Mind) -> bool:
    """It names the place, and the weekday or the date, and no other day."""
    place, start = mentioned_place(said, mind.commons.atlas.places.values()), gathering.start
    weekdays = {day for day in WEEKDAYS if day in said}
    months = "|".join(MONTHS)
    dates = set(re.findall(rf"({months}) (?:the )?(\d\d?)(?!\d|:| ?[ap]m)", said))
    dates |= {d[::-1] for d in re.findall(rf"(\d\d?)(?:st|nd|rd|th)? (?:of )?({months})", said)}
    true = {WEEKDAYS[start.weekday()], (MONTHS[start.month - 1], str(start.day))}
    days = {*weekdays, *dates}
    return place is not None and place.name == gathering.place and bool(days) and days <= true
