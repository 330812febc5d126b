"""Whether a memory made the difference: a past choice is asked again, with it and without it."""

from __future__ import annotations

from datetime import datetime

from townsfolk.errors import InputError
from townsfolk.mind.decide import Situation, choose
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Think, Thought
from townsfolk.models.roster import Choice
from townsfolk.store import decisions, history
from townsfolk.store.address import Address
from townsfolk.store.decisions import Made
from townsfolk.store.records import Record
from townsfolk.study.inquiry import Inquiry, inquire
from townsfolk.study.lens import Lens, When, shown
from townsfolk.study.why import choice_made, numbered


def without_memory(
    world: Address, models: Choice, name: str, at: When, number: int | None, memory: int | str
) -> Record:
    """The decision with this `number`, or else the latest that had the memory in its prompt."""

    def read(lens: Lens) -> tuple[Record, Mind, Made, list[Memory], Memory]:
        resident, moment = lens.resident(name), lens.moment(at)
        made, seen, left_out = _resting_on(lens, resident, moment, number, memory)
        return choice_made(lens, made), lens.mind(resident, made.step), made, seen, left_out

    async def ask(
        found: tuple[Record, Mind, Made, list[Memory], Memory], inquiry: Inquiry
    ) -> Record:
        record, mind, made, seen, left_out = found
        thought = Thought(Think("heed", made.time, "why"), made.time, mind, None, inquiry)
        situation = Situation(made.kind, "", made.question, tuple(made.options))
        # Both are asked, since the model need not be the one that chose.
        for way, memories in (("with", seen), ("without", [m for m in seen if m != left_out])):
            again = await choose(thought, mind, situation, memories)
            answer = None if again.by == "fallback" else again.choice
            record[way] = {"odds": again.odds, "choice": answer}
        return record | {"left_out": shown(left_out)}

    return inquire(world, models, read, ask)


def _resting_on(
    lens: Lens, name: str, moment: datetime, number: int | None, wanted: int | str
) -> tuple[Made, list[Memory], Memory]:
    latest = decisions.latest_first(lens.connection, moment, resident=name)
    for made in list(latest) if number is None else [numbered(lens, name, number)]:
        if isinstance(wanted, int) and wanted not in made.memories:
            continue
        seen = [history.memory(lens.connection, id) for id in made.memories]
        meant = [m for m in seen if _is_meant(m, wanted)]
        if len(meant) > 1:
            listing = "; ".join(f"{m.id}, {m.text}" for m in meant)
            raise InputError(f"'{wanted}' could be any of these. Give one's number: {listing}")
        if meant:
            return made, seen, meant[0]
    among = f"decision {number}" if number else f"any choice up to {moment:%Y-%m-%d %H:%M}"
    raise InputError(
        f"{name} did not have the memory '{str(wanted)[:80]}' in mind for {among}. "
        "`why` and `export WORLD decisions` show the memories behind each choice."
    )


def _is_meant(memory: Memory, wanted: int | str) -> bool:
    if isinstance(wanted, int):
        return memory.id == wanted
    return wanted.casefold() in memory.text.casefold()
