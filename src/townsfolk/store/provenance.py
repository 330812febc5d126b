"""What in a world's history was made from private words, however a model has reworded them.

A thought is private if a private text was among what it recalled or was shown, and then so is all
that it wrote. Texts are compared only where a rule copied them, and never with a model's answer.
"""

from __future__ import annotations

import heapq
import itertools
import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, get_args

from sqlalchemy import Connection, Row, Select, select

from townsfolk.language.sentences import shorten
from townsfolk.mind.memory import Quote
from townsfolk.mind.thought import ThoughtKind, digest_of
from townsfolk.society.posts import POSTED, READ
from townsfolk.store import calls, history, past, tables
from townsfolk.store.players import names as player_names

WORDED_PARTS = ("summary", "new_goals", "plan", "revisions", "calendar", "heard_of", "topics")
"""The parts of a mind's state that hold a model's words."""
_WORDED_MANNERS = ("do", "attend", "urgent")
_WORDLESS_EVENTS = ("conversation", "refusal", "fallback", "object_state")
_THOUGHTS = select(tables.agenda).where(
    tables.agenda.c.kind.in_((*get_args(ThoughtKind), "meeting"))
)
"""A meeting's other stages count too, since they repeat its subject."""
_WORD = re.compile(r"[^\W\u2e80-\uffff]+|\w")
_PERSONAL = frozenset(
    "i you we me my your our his her their myself yourself am are is was were m re s".split()
)
_LEAST_SHOWN = 140
"""A prompt may hold only the beginning of a longer text."""


@dataclass
class Private:
    """The players whose words these are, and the rows that repeat them, by their ids or keys."""

    players: set[str]
    memories: set[int] = field(default_factory=set)
    utterances: set[int] = field(default_factory=set)
    conversations: set[int] = field(default_factory=set)
    events: set[int] = field(default_factory=set)
    calls: set[str] = field(default_factory=set)
    spoken_to: set[int] = field(default_factory=set)
    """The agenda's entries that hold the words themselves."""
    steps: set[int] = field(default_factory=set)
    """Those at which a private thought landed, or private words were said."""
    texts: set[str] = field(default_factory=set)
    """Activities, topics, titles, goals and summaries, which states and actions copy whole."""
    knowers: set[str] = field(default_factory=set)
    """The residents who have had any of it in mind."""


def said_by(connection: Connection, player: str) -> Private:
    return _Tracer(connection, {player}, secrets=False).trace()


def unpublishable(connection: Connection) -> Private:
    """From every player's and interviewer's words, and from every confidence."""
    return _Tracer(connection, player_names(connection), secrets=True).trace()


def holds_any(connection: Connection) -> bool:
    """Quickly, whether there can be anything unpublishable."""
    return _beginning(connection, player_names(connection), secrets=True) is not None


def _beginning(connection: Connection, players: Collection[str], secrets: bool) -> datetime | None:
    """When there was first anything private, if ever."""
    if secrets and any(resident.confides for resident in past.scenario(connection).residents):
        return past.header(connection).start
    kinds = ("player_entered", "interview") if secrets else ("player_entered",)
    inputs = history.events(connection, *kinds)
    theirs = (e for e in inputs if e.kind == "interview" or e.fields["player"] in players)
    return min((event.time for event in theirs), default=None)


class _Tracer:
    def __init__(self, connection: Connection, players: Collection[str], secrets: bool) -> None:
        self._connection, self._players, self._secrets = connection, set(players), secrets
        self._other_players = set(player_names(connection)) - self._players
        self._private = Private(self._players)
        self._held: defaultdict[str, set[str]] = defaultdict(set)
        """The private texts that each resident has had in mind, as `_bare` gives them."""
        self._ordinary: set[str] = set()
        """Texts that the town had come to without anything private."""
        self._doings: dict[str, tuple[str, str]] = {}
        """Each resident's last two activities."""
        self._told: set[tuple[int, str]] = set()
        """Who has said something private in which conversation."""
        self._calls: defaultdict[int, list[str]] = defaultdict(list)

    def trace(self) -> Private:
        if (began := _beginning(self._connection, self._players, self._secrets)) is None:
            return self._private
        thoughts = list(self._connection.execute(_THOUGHTS))
        self._attribute_calls(thoughts, began)
        landings = {thought.done_step: thought for thought in thoughts}
        for step, rows in _steps(self._connection, landings):
            thought = landings.get(step)
            self._take_step(step, rows, bool(thought and self._think(thought, rows["retrievals"])))
        for thought in thoughts:
            if thought.done_step is None:
                self._think(thought, [])
        return self._private

    def _attribute_calls(self, thoughts: list[Row[Any]], since: datetime) -> None:
        """A call bears its resident and time, which several thoughts may share. Its key tells."""
        connection, made = self._connection, tables.calls.c
        seeds = [past.header(connection).seed, *connection.scalars(select(tables.parent.c.seed))]
        begun = defaultdict(list)
        for thought in thoughts:
            for name in _thinkers(thought):
                begun[name, thought.time].append(thought)
        for call in calls.read(connection, made.resident != "", made.time >= since):
            possible, question = begun[call.resident, call.time], digest_of(call.task, call.prompt)
            askers = (
                thought
                for times, attempt, seed in itertools.product(range(1, 4), range(3), seeds)
                for thought in possible
                for identity in [(seed, thought.resident, thought.kind, thought.subject)]
                if call.key.startswith(digest_of(*identity, call.time, question, times, attempt))
            )
            if (asker := next(askers, None)) is None:
                # Such as one of a thought that a crash undid. Nothing shows that it is harmless.
                self._private.calls.add(call.key)
            for thought in [asker] if asker else possible:
                self._calls[thought.id].append(call.key)

    def _think(self, thought: Row[Any], retrievals: list[Row[Any]]) -> bool:
        """Whether the thought is private."""
        private, details = self._private, thought.details
        of_private_subject = details.get("notice", {}).get("about") in private.texts
        if thought.kind == "meeting":
            return of_private_subject
        # An older world kept an interview as it did a whisper.
        exchange = thought.kind == "keep_exchange" or details.get("source") == "interviewed"
        interview = exchange and self._interview(thought.resident)
        if interview or details.get("player") in self._players:
            private.spoken_to.add(thought.id)
        elif not (
            of_private_subject
            or any(private.memories.intersection(row.memories) for row in retrievals)
            or (thought.kind != "mull" and details.get("conversation") in private.conversations)
            or self._was_shown(thought)
        ):
            return False
        private.calls.update(self._calls[thought.id])
        return True

    def _interview(self, name: str) -> bool:
        """Whether one with this resident is private. No record says what its answer drew on."""
        return self._secrets or name in self._private.knowers

    def _was_shown(self, thought: Row[Any]) -> bool:
        keys = self._calls[thought.id]
        if not keys or not any(self._held[name] for name in _thinkers(thought)):
            return False
        asked = list(calls.read(self._connection, tables.calls.c.key.in_(keys)))
        return any(self._quotes(call.resident, call.prompt) for call in asked)

    def _take_step(self, step: int, rows: dict[str, list[Row[Any]]], thought: bool) -> None:
        """`thought` says whether a private one landed."""
        private = self._private
        if thought:
            private.steps.add(step)
        for line in rows["utterances"]:
            if line.speaker in self._other_players:
                continue
            to_or_from = self._players.intersection((line.speaker, *line.listeners))
            if thought or to_or_from or self._quotes(line.speaker, line.text):
                private.utterances.add(line.id)
                private.conversations.add(line.conversation)
                private.steps.add(step)
                self._told.add((line.conversation, line.speaker))
        states = [(row, json.loads(row.json)) for row in rows["states"]]
        # Meals and getting up come ready split, since rules word them and not the model.
        plans = (plan for row, plan in states if row.part == "plan")
        habits = {entry["memory"] for plan in plans for entry in plan if entry["parts"]}
        memories = [memory for memory in rows["memories"] if memory.id not in habits]
        self._remember(memories, thought)
        for row, value in states:
            for text, derived in self._texts_in(row.part, value, thought):
                self._note(row.subject, text, derived)
        for action in rows["actions"]:
            derived = action.manner in _WORDED_MANNERS and action.because in private.memories
            self._note(action.resident, action.activity, derived)
            _, before = self._doings.get(action.resident, ("", ""))
            self._doings[action.resident] = before, action.activity
        # Again, since what was begun in this step may have been seen in it.
        self._remember(memories, thought)
        for event in rows["events"]:
            worded = step in private.steps and event.kind not in _WORDLESS_EVENTS
            # A post is a topic's words, whether a thought or a rule put it up.
            worded |= event.kind in (POSTED, READ) and event.fields["text"] in private.texts
            if worded or (event.kind == "interview" and self._interview(event.fields["resident"])):
                private.events.add(event.id)
            if worded and event.kind == "meeting_convened":
                private.texts.add(event.fields["about"])

    def _remember(self, memories: list[Row[Any]], thought: bool) -> None:
        for memory in memories:
            if memory.id not in self._private.memories and self._is_private(memory, thought):
                self._private.memories.add(memory.id)
                self._hold(memory.resident, _confidence(memory) or memory.text)

    def _is_private(self, memory: Row[Any], thought: bool) -> bool:
        if memory.teller in self._other_players:
            return False
        if (
            (self._secrets and _confidence(memory))
            or (memory.conversation, memory.teller) in self._told
            or self._private.memories.intersection(memory.evidence)
        ):
            return True
        if (memory.kind, memory.source) == ("observation", "heard") and memory.quote:
            return Quote(*memory.quote).words in self._private.texts  # It has read a post.
        if memory.source == "summarised":
            # It quotes the day's main doings, which need not be among those that it folded.
            return self._quotes(memory.resident, memory.text)
        if memory.kind != "observation":
            return thought
        # Rules word an observation, around an activity if it is of someone.
        return memory.source in ("seen", "done") and any(
            _bare(activity, name) in _bare(memory.text, name)
            for name, activities in self._doings.items()
            for activity in self._private.texts.intersection(activities)
            if name == memory.resident or memory.text.startswith(name)
        )

    def _texts_in(self, part: str, value: Any, thought: bool) -> Iterator[tuple[str, bool]]:
        """Each with whether it was made from something private, if it is new."""
        memories = self._private.memories
        if part == "summary":
            yield value, thought
        elif part == "new_goals":
            yield from ((goal, thought) for goal in value)
        elif part in ("plan", "revisions"):
            yield from self._activities(value, False)
        else:
            for item in value:
                occasion = item["occasion"] if part == "topics" else item
                if occasion:
                    yield occasion["title"], occasion["memory"] in memories
                if part == "topics":
                    titled = bool(occasion) and occasion["title"] in self._private.texts
                    yield item["text"], titled or item["memory"] in memories

    def _activities(self, entries: list[Any], of_private: bool) -> Iterator[tuple[str, bool]]:
        for entry in entries:
            planned = entry["memory"] in self._private.memories
            yield entry["activity"], of_private or (planned and entry["manner"] in _WORDED_MANNERS)
            yield from self._activities(entry["parts"], entry["activity"] in self._private.texts)

    def _note(self, name: str, text: str, derived: bool) -> None:
        if text in self._private.texts or (derived and text and text not in self._ordinary):
            self._private.texts.add(text)
            self._hold(name, text)
        else:
            self._ordinary.add(text)

    def _hold(self, name: str, text: str) -> None:
        self._private.knowers.add(name)
        if (bare := _bare(shorten(text, _LEAST_SHOWN), name)).strip():
            self._held[name].add(bare)

    def _quotes(self, name: str, text: str) -> bool:
        """Whether `text` shows anything private that this resident holds."""
        if not self._held[name]:
            return False
        bare = _bare(text, name)
        return any(held in bare for held in self._held[name])


def _steps(
    connection: Connection, landings: Iterable[int | None]
) -> Iterator[tuple[int, dict[str, list[Row[Any]]]]]:
    """Each step's rows, by table."""
    memories, states, actions = tables.memories, tables.states, tables.actions
    queries: list[Select[Any]] = [
        select(*(column for column in memories.c if column.name != "vector")),
        select(states).where(states.c.part.in_(WORDED_PARTS)),
        select(*actions.c["step", "resident", "manner", "activity", "because"]),
        *map(select, (tables.retrievals, tables.utterances, tables.events)),
    ]

    def read(query: Select[Any]) -> Iterator[tuple[int, str, Any]]:
        table = query.selected_columns.step.table
        for row in connection.execute(query.order_by(table.c.step, table.c.id)):
            yield row.step, table.name, row

    landed = ((step, "", None) for step in sorted(filter(None, landings)))
    merged = heapq.merge(landed, *map(read, queries), key=lambda found: found[0])
    for step, together in itertools.groupby(merged, lambda found: found[0]):
        rows: dict[str, list[Any]] = defaultdict(list)
        for _, name, row in together:
            rows[name].append(row)
        yield step, rows


def _confidence(memory: Row[Any]) -> str:
    quote = Quote(*memory.quote) if memory.quote else None
    return quote.words if quote and quote.kind == "confidence" else ""


def _thinkers(thought: Row[Any]) -> tuple[str, ...]:
    return (
        (thought.resident, thought.subject) if thought.kind == "converse" else (thought.resident,)
    )


def _bare(text: str, owner: str) -> str:
    """Without what changes when a prompt addresses it to its owner: "Ann sews" and "You sew"."""
    skipped = _PERSONAL.union(_WORD.findall(owner.casefold()))
    kept = (word for word in _WORD.findall(text.casefold()) if word not in skipped)
    return f" {' '.join(word.removesuffix('s') for word in kept)} "
