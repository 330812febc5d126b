"""An interview as a whole session, with its transcript and feedback on the interviewer."""

from __future__ import annotations

import threading
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from os import PathLike
from pathlib import Path

from townsfolk.engine.agenda import Due
from townsfolk.engine.simulation import Simulation
from townsfolk.errors import InputError
from townsfolk.mind.details import Exchange
from townsfolk.mind.interview.questions import Asked
from townsfolk.mind.state import Mind
from townsfolk.models.roster import Choice
from townsfolk.runtime.access import intervene
from townsfolk.store import file
from townsfolk.store.address import Address
from townsfolk.store.records import Record
from townsfolk.study import transcripts
from townsfolk.study.inquiry import Inquiry, inquire
from townsfolk.study.interview import Interview, OnWords, Round, thinking, without
from townsfolk.study.lens import Lens, When
from townsfolk.study.rubric import Criterion, feedback_on, read_rubric
from townsfolk.text import one_line

MOST_RESIDENTS = 20


class Session:
    """Made by `Town.session`. It holds nothing open, so there is nothing to close."""

    def __init__(
        self,
        world: Address,
        choice: Choice,
        names: Sequence[str],
        asking: Asked,
        at: When = None,
        hidden: Collection[str] = (),
        remember: bool = False,
        trust: bool = False,
    ) -> None:
        if remember and (at is not None or hidden):
            raise InputError(
                "Only an interview at the present, with nothing hidden, is remembered."
            )
        if not 0 < len(names) <= MOST_RESIDENTS:
            raise InputError(f"Interview 1 to {MOST_RESIDENTS} residents, not {len(names):,}.")
        with file.reading(world) as connection:
            lens = Lens(connection)
            self.residents = list(dict.fromkeys(lens.resident(n, lens.moment(at)) for n in names))
        if asking.asker.casefold() in map(str.casefold, self.residents):
            raise InputError(f"{asking.asker} is being interviewed, so give yourself another name.")
        self.interviewer = asking.asker
        self.transcript: list[Record] = []
        """A record for each thing said, with `turn`, `speaker`, `text` and `trust`."""
        self._world, self._choice, self._asking = world, choice, asking
        self._at, self._hidden, self._remember = at, hidden, remember
        self._interview, self._feedback = Interview(trust), list[Record]()
        self._one_at_a_time = threading.Lock()

    def ask(
        self, question: str, on_words: OnWords | None = None, *, choices: Iterable[str] = ()
    ) -> list[Record]:
        """A record for each answer, as from `Town.interview`. `on_words` gets a name and its words
        so far, which may yet be taken back.
        """

        async def put(found: tuple[list[Mind], datetime], inquiry: Inquiry) -> Round:
            return await self._interview.put(inquiry, *found, asked, on_words)

        with self._one_at_a_time:
            said = one_line(question, "question")
            asked = replace(self._asking, question=said, choices=tuple(choices))
            done = inquire(self._world, self._choice, self._minds, put)
            self._asking = replace(asked, earlier=((said, done.records[-1]["answer"] or ""),))
            lines = [(self.interviewer, said, None)]
            lines += [(r["resident"], r["answer"] or "", r["trust"]) for r in done.records]
            self.transcript += [
                {"turn": self._interview.rounds, "speaker": speaker, "text": text, "trust": trust}
                for speaker, text, trust in lines
            ]
            if not self._remember:
                return done.records
            kept = intervene(self._world, self._choice, partial(_keep, exchanges=done.exchanges))
            return [record | {"memory": kept[record["resident"]]} for record in done.records]

    def feedback(self, rubric: str | PathLike[str] | Sequence[Criterion]) -> list[Record]:
        """A model's opinion of the interviewer, which takes a short call for each line and
        criterion.

        Each record has `criterion`, `verdict`, `quote`, `comment` and `by`. The verdict is `well`
        if some line clearly meets it and none clearly breaks it, `partly` if there are both, and
        otherwise `poorly`.
        """
        criteria = read_rubric(rubric) if isinstance(rubric, str | PathLike) else rubric
        if not self.transcript:
            raise InputError("Nothing has been asked, so there is nothing to give feedback on.")

        async def judge(found: tuple[list[Mind], datetime], inquiry: Inquiry) -> list[Record]:
            thought = thinking(inquiry, found[0][0], found[1])
            return await feedback_on(thought, self.transcript, self.interviewer, criteria)

        with self._one_at_a_time:
            self._feedback = inquire(self._world, self._choice, self._minds, judge)
        return self._feedback

    def save(self, path: str | PathLike[str]) -> None:
        """The transcript, and the latest feedback, as .md, .csv or .jsonl. The rows of `transcript`
        have `turn`, `speaker`, `text` and `trust`.
        """
        transcripts.save(Path(path).expanduser(), self.transcript, self._feedback)

    def written_as(self, format: str) -> bytes:
        return transcripts.written(format, self.transcript, self._feedback)

    def _minds(self, lens: Lens) -> tuple[list[Mind], datetime]:
        moment = lens.moment(self._at)
        minds = (lens.mind_at(lens.resident(n, moment), moment) for n in self.residents)
        return [without(mind, self._hidden) for mind in minds], moment


async def _keep(sim: Simulation, exchanges: dict[str, Exchange]) -> dict[str, int | None]:
    kept = {}
    for name, exchange in exchanges.items():
        sim.receive("interview", resident=name, text=exchange.text)
        due = sim.think_now(Due(sim.now, "keep_exchange", name, "interviewed", exchange))
        await sim.thinking.under_way[due.id].task
        landing = sim.take_step(due)
        kept[name] = landing.memory if landing else None
    return kept
