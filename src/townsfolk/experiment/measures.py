"""What is read off a finished run's records. A new kind is one class, and one line in KINDS."""

from __future__ import annotations

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date, datetime
from functools import cache
from statistics import fmean
from typing import Annotated, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from townsfolk.experiment.results import Quote, Reading
from townsfolk.experiment.stage import GameAction, OnTheBoard, Phrase, Place, Time, Ware
from townsfolk.mind.gist import Gist
from townsfolk.mind.state import USUAL_LENGTH
from townsfolk.mind.tasks import check_task
from townsfolk.scenario.schema import Section
from townsfolk.scenario.town import Gathering
from townsfolk.scenario.values import Label
from townsfolk.society.deeds import Deed
from townsfolk.society.posts import POSTED, READ, says
from townsfolk.store import decisions, history, ledgers
from townsfolk.store.records import Record, iso
from townsfolk.study import gatherings, network
from townsfolk.study.lens import Lens, shown
from townsfolk.study.sampling import living_in
from townsfolk.study.trace import trace
from townsfolk.text import as_sentence

QUOTES = 2
"""From each run, for each measure."""


class Measure(Section):
    by_wording: ClassVar[bool] = False
    name: Label | None = None
    """For the report."""

    @property
    @abstractmethod
    def label(self) -> str: ...

    @property
    def closes(self) -> datetime | None:
        """When it stops looking, if not at the run's end."""
        return None

    @property
    def of_memories(self) -> bool:
        """Whether words can change it as soon as they are heard."""
        return False

    @abstractmethod
    def read(self, lens: Lens) -> Reading: ...

    def _share_of(
        self, lens: Lens, times: Mapping[str, datetime], about: str, quotes: Iterable[Quote] = ()
    ) -> Reading:
        """From the time at which each resident came to count."""
        each = {name: float(name in times) for name in sorted(_residents(lens))}
        counted = (time for name, time in times.items() if name in each)
        return replace(self._share(counted, len(each), about, quotes), each=each)

    def _share(
        self, times: Iterable[datetime], among: int, about: str, quotes: Iterable[Quote] = ()
    ) -> Reading:
        """From the time at which each one came to count."""
        curve = {time: count / among for count, time in enumerate(sorted(times), 1)}
        value = max(curve.values(), default=0.0) if among else None
        shape = [*curve.items()]
        return Reading(
            self.label, "share", value, among, 0, about, shape, [*quotes], self.by_wording
        )


class Spread(Measure):
    by_wording = True
    spread: Phrase
    """A topic, for the share of residents that `trace` finds. Name it in a few words, since
    "poisoned" alone misses "contaminated". It counts those who doubt it, but not those who have
    heard only its denial.
    """

    @property
    def label(self) -> str:
        return self.name or f"Heard: {self.spread}"

    @property
    def of_memories(self) -> bool:
        return True

    def read(self, lens: Lens) -> Reading:
        everyone, found = _residents(lens), trace(lens, self.spread, lens.header.step)
        knowers = [knower for knower in found["knowers"] if knower["resident"] in everyone]
        told_first = sorted(knowers, key=lambda knower: knower["from"] is None)
        return self._share_of(
            lens,
            {knower["resident"]: datetime.fromisoformat(knower["time"]) for knower in knowers},
            f"Residents with a memory of “{self.spread}”, whether or not they believe it.",
            (_telling(lens, knower) for knower in told_first[:QUOTES]),
        )


class _AtTheBoard(Measure):
    by_wording = True

    def _those_who(self, lens: Lens, event: str, words: str, did: str) -> Reading:
        everyone, first = _residents(lens), dict[str, Quote]()
        for one in history.events(lens.connection, event):
            name, text = one.fields["resident"], one.fields["text"]
            if name in everyone and not one.fields["denies"] and says(text, words):
                first.setdefault(name, Quote(name, iso(one.time), text, []))
        times = {name: datetime.fromisoformat(quote.time) for name, quote in first.items()}
        about = f"Residents who {did} a post that holds “{words}”."
        return self._share_of(lens, times, about, [*first.values()][:QUOTES])


class Read(_AtTheBoard):
    read_: Annotated[Phrase, OnTheBoard] = Field(alias="read")
    """Some words, for the share who read a post that holds them."""

    @property
    def label(self) -> str:
        return self.name or f"Read: {self.read_}"

    def read(self, lens: Lens) -> Reading:
        return self._those_who(lens, READ, self.read_, "read")


class Posted(_AtTheBoard):
    posted: Annotated[Phrase, OnTheBoard]
    """Some words, for the share who wrote or passed on a post that holds them."""

    @property
    def label(self) -> str:
        return self.name or f"Posted: {self.posted}"

    def read(self, lens: Lens) -> Reading:
        return self._those_who(lens, POSTED, self.posted, "wrote or passed on")


class Attendance(Measure):
    attendance: Place
    """A place, for the share who spent 10 minutes there, hosts apart."""
    at: Time
    """When counting begins."""
    until: Time | None = None
    """When it ends. By default, two hours after `at`."""

    @model_validator(mode="after")
    def _lasts(self) -> Self:
        if self.until and self.until <= self.at:
            raise ValueError("`until` must be later than `at`")
        return self

    @property
    def label(self) -> str:
        return self.name or f"At {self.attendance}, {self.at:%Y-%m-%d %H:%M}"

    @property
    def closes(self) -> datetime:
        return self.until or self.at + USUAL_LENGTH

    def read(self, lens: Lens) -> Reading:
        end = min(self.closes, lens.header.time)
        found = gatherings.attendance(lens, Gathering(self.attendance, self.at, end))
        came = {*found["guests"], *found["there_anyway"]}
        each = {name: float(name in came) for name in sorted(_residents(lens))}
        about = (
            f"Residents, other than its hosts, who spent 10 minutes at {self.attendance} between "
            f"{self.at:%Y-%m-%d %H:%M} and {end:%H:%M}."
        )
        return Reading(self.label, "share", fmean(each.values()), len(each), about=about, each=each)


class Habit(Measure):
    by_wording = True
    habit: Phrase
    """An activity, for the share whose own actions match it. A meal is a fixed routine, which never
    says how it was ordered.
    """
    since: Time | None = None
    """When counting begins."""
    days: Annotated[int, Field(ge=1)] = 1
    """On how many days they must match it."""

    @property
    def label(self) -> str:
        return self.name or f"Took up: {self.habit}"

    def read(self, lens: Lens) -> Reading:
        gist, named = Gist(self.habit, lens.commons), lens.commons.stems(self.habit)

        @cache
        def is_it(activity: str) -> bool:
            # One word in common makes "drinking water" look like "buying bottled water".
            in_part = 0 < len(named & lens.commons.stems(activity)) <= len(named) / 2
            return not in_part and gist.is_in(activity, "")

        since = self.since or lens.header.start
        days: defaultdict[str, set[date]] = defaultdict(set)
        everyone, taken_up = _residents(lens), dict[str, history.Act]()
        for action in history.actions(lens.connection, since):
            own = action.manner not in ("walk", "sleep", "talk")
            if own and action.resident in everyone and is_it(action.activity):
                days[action.resident].add(action.time.date())
                if len(days[action.resident]) == self.days:
                    taken_up.setdefault(action.resident, action)
        quotes = [
            Quote(name, iso(a.time), f"{a.activity} ({a.place})", _memory(lens, a.because))
            for name, a in list(taken_up.items())[:QUOTES]
        ]
        often = f" on {self.days} different days" if self.days > 1 else ""
        about = f"Residents whose own actions include “{self.habit}”{often}"
        about += f", from {since:%Y-%m-%d %H:%M} on."
        times = {name: action.time for name, action in taken_up.items()}
        return self._share_of(lens, times, about, quotes)


class Network(Measure):
    network: Literal["talked", "acquainted"]
    """talked or acquainted, for the share of pairs so tied."""

    @property
    def label(self) -> str:
        return self.name or f"Pairs who {self._tie}"

    @property
    def of_memories(self) -> bool:
        return self.network == "acquainted"

    @property
    def _tie(self) -> str:
        return "have talked" if self.network == "talked" else "know of each other"

    def read(self, lens: Lens) -> Reading:
        size, known = len(everyone := _residents(lens)), network.acquaintances(lens.connection)
        links = [link for link in known if everyone.issuperset(link["residents"])]
        began = (link["talked" if self.network == "talked" else "time"] for link in links)
        times = (datetime.fromisoformat(time) for time in began if time)
        about = f"The density of the network: pairs who {self._tie}, of all pairs."
        return self._share(times, size * (size - 1) // 2, about)


class Trades(Measure):
    trades: Ware
    """A good, for how many changed hands by trade, for each resident."""
    since: Time | None = None
    """When counting begins."""

    @property
    def label(self) -> str:
        return self.name or f"Traded: {self.trades}"

    def read(self, lens: Lens) -> Reading:
        among, since = len(_residents(lens)), self.since or lens.header.start
        trades = [
            (deed, transfer.number)
            for deed in _deeds(lens, since, "trade")
            for transfer in deed.transfers
            if transfer.good == self.trades
        ]
        about = f"{self.trades} traded for each resident, from {since:%Y-%m-%d %H:%M} on."
        value, quotes = sum(n for _, n in trades) / among, [_deed(d) for d, _ in trades[-QUOTES:]]
        return Reading(self.label, "mean", value, among, about=as_sentence(about), quotes=quotes)


class Promises(Measure):
    promises: Literal["kept", "broken"]
    """kept or broken, for their share of the promises that were paid or fell due."""
    since: Time | None = None
    """When counting begins."""

    @property
    def label(self) -> str:
        return self.name or f"Promises {self.promises}"

    def read(self, lens: Lens) -> Reading:
        settled = _deeds(lens, self.since or lens.header.start, "kept", "broken")
        these = [deed for deed in settled if deed.kind == self.promises]
        value = len(these) / len(settled) if settled else None
        about = f"Promises {self.promises}, of those that were paid or fell due."
        quotes = [_deed(deed) for deed in these[-QUOTES:]]
        return Reading(self.label, "share", value, len(settled), about=about, quotes=quotes)


class Action(Measure):
    action: GameAction
    """One of a game's own actions, for the share of residents who chose it."""
    since: Time | None = None
    """When counting begins."""

    @property
    def label(self) -> str:
        return self.name or f"Chose: {self.action}"

    def read(self, lens: Lens) -> Reading:
        since, first = self.since or lens.header.start, {}
        for event in reversed(history.events(lens.connection, "action")):
            if event.fields["action"] == self.action and event.time >= since:
                first[event.fields["who"]] = event.time
        about = f"Residents who chose {self.action}, from {since:%Y-%m-%d %H:%M} on."
        return self._share_of(lens, first, about)


class Decided(Measure):
    by_wording = True
    decided: Phrase
    """An option as `export decisions` words it, for the share of residents who chose it."""
    kind: Annotated[Label, AfterValidator(check_task)] | None = None
    """The kind of choice, if several kinds have that option."""
    since: Time | None = None
    """When counting begins."""

    @property
    def label(self) -> str:
        return self.name or f"Decided: {self.decided}"

    def read(self, lens: Lens) -> Reading:
        everyone, since = _residents(lens), self.since or lens.header.start
        first = {
            made.resident: made
            for made in decisions.latest_first(lens.connection)
            if made.choice.casefold() == self.decided.casefold()
            and self.kind in (None, made.kind)
            and made.by != "fallback"
            and made.resident in everyone
            and made.time >= since
        }
        quotes = [
            Quote(
                made.resident,
                iso(made.time),
                f"{made.question} → {made.choice}",
                [line for id in (*made.memories, made.memory) for line in _memory(lens, id)],
            )
            for made in list(first.values())[:QUOTES]
        ]
        about = f"Residents who chose “{self.decided}”, from {since:%Y-%m-%d %H:%M} on."
        return self._share_of(lens, {name: d.time for name, d in first.items()}, about, quotes)


class Vote(Measure):
    vote: Label
    """An option, for its share of the votes at the last meeting that offered it."""

    @property
    def label(self) -> str:
        return self.name or f"Voted: {self.vote}"

    def read(self, lens: Lens) -> Reading:
        value, cast = None, 0
        for held in history.events(lens.connection, "meeting"):
            tally = {option.casefold(): count for option, count in held.fields["tally"].items()}
            if self.vote.casefold() in tally and (cast := sum(tally.values())):
                value = tally[self.vote.casefold()] / cast
        about = f"Votes for “{self.vote}”, at the last meeting that had that option."
        return Reading(self.label, "share", value, cast, about=about)


def _deeds(lens: Lens, since: datetime, *kinds: str) -> list[Deed]:
    return [d for d in ledgers.deeds(lens.connection, kinds, lens.header.step) if d.time >= since]


def _deed(deed: Deed) -> Quote:
    return Quote(deed.doer, iso(deed.time), deed.text, [f"Deed {deed.id}, at {deed.place}."])


def _residents(lens: Lens) -> set[str]:
    """Shares are of those who live in the town at its present."""
    return {resident.name for resident in living_in(lens.town, lens.header.time)}


def as_evidence(memory: Record) -> str:
    time = memory["time"][:16].replace("T", " ")
    return f"Memory {memory['id']} ({memory['kind']}, {time}): {memory['text']}"


def _memory(lens: Lens, id: int | None) -> list[str]:
    return [] if id is None else [as_evidence(shown(history.memory(lens.connection, id)))]


def _telling(lens: Lens, knower: Record) -> Quote:
    lines = history.conversation(lens.connection, knower["conversation"])
    evidence = [f"{line.time:%H:%M} {line.speaker}: “{line.text}”" for line in lines]
    whose = f"{knower['from']} to " if knower["from"] else f"{knower['how'].capitalize()}: "
    evidence += _memory(lens, knower["memory"])
    return Quote(whose + knower["resident"], knower["time"], knower["words"], evidence)


KINDS: dict[str, type[Measure]] = {
    "spread": Spread,
    "read": Read,
    "posted": Posted,
    "attendance": Attendance,
    "habit": Habit,
    "decided": Decided,
    "network": Network,
    "trades": Trades,
    "promises": Promises,
    "vote": Vote,
    "action": Action,
}
"""By the key that tells an entry's kind."""
