"""Appointments: finding them in words, deciding on an invitation, and keeping them."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime

from townsfolk.language.dates import time_set, with_english_dates
from townsfolk.language.places import mentioned_place, without_place
from townsfolk.mind.importance import NOTABLE
from townsfolk.mind.memory import Memory
from townsfolk.mind.plan import Entry
from townsfolk.mind.planning.outline import waking_day, work_shift
from townsfolk.mind.state import Appointment, Mind
from townsfolk.mind.summary import more_of_persona
from townsfolk.mind.thought import Landing, Question, Thought
from townsfolk.mind.voice import recollections, within_budget
from townsfolk.models.base import Blank, Prompt
from townsfolk.world import clock
from townsfolk.world.clock import DAY, HOUR
from townsfolk.world.places import Place

USUAL_LENGTH, LONGEST = 2 * HOUR, 8 * HOUR


def find_appointment(
    text: str, now: datetime, places: Iterable[Place], usual_place: str | None = None
) -> Appointment | None:
    """The day, time and place that `text` gives, if it gives all three and they lie ahead."""
    start, length = time_set(text, now) or (now, None)
    if start <= now:
        return None
    place = named.name if (named := mentioned_place(text, places)) else usual_place
    end = start + min(length or USUAL_LENGTH, LONGEST)
    return Appointment(start, end, place) if place else None


def appointment_in(
    mind: Mind, text: str, now: datetime, usual_place: str | None = None
) -> Appointment | None:
    """The same, in the town's own language and among its places."""
    readable = with_english_dates(text, mind.commons.settings.language)
    places = (place for place in mind.commons.atlas.places.values() if not place.gone)
    return find_appointment(readable, now, places, usual_place)


def when_and_where(appointment: Appointment) -> str:
    start, end = appointment.start, appointment.end
    times = f"at {clock.say_clock(start)}"
    if end - start != USUAL_LENGTH:
        times = f"from {clock.say_clock(start)} to {clock.say_clock(end)}"
    return f"at {appointment.place} on {clock.say_date(start)} {times}"


def clashes(mind: Mind, appointment: Appointment) -> bool:
    """Whether the resident will be asleep, or has promised to be elsewhere."""
    others = (booked for booked in mind.state.calendar if not booked.same_as(appointment))
    promised = any(b.start < appointment.end and appointment.start < b.end for b in others)
    return promised or not mind.identity.awake.include(appointment.start)


def book(at: Landing, mind: Mind, new: Appointment) -> None:
    """Put it on the calendar and, if today is already planned or being planned, into today."""
    fields = {"resident": mind.name, "title": new.title, "place": new.place, "hosting": new.hosting}
    times = {"start": new.start.isoformat(), "end": new.end.isoformat()}
    at.events.append(("appointment", {**fields, **times}))
    if is_booked(mind, new):
        return
    # Yesterday's are kept, since a late one moves the bedtime that follows it.
    kept = (booked for booked in mind.state.calendar if booked.end > at.now - DAY)
    mind.change(calendar=tuple(sorted((*kept, new), key=lambda booked: booked.start)))
    mind.learn(new.place)
    if new.start < waking_day(mind, at.now)[1]:
        mind.revise(entry_for(new))


def is_booked(mind: Mind, occasion: Appointment) -> bool:
    return any(map(occasion.same_as, mind.state.calendar))


def entry_for(appointment: Appointment) -> Entry:
    return Entry(
        appointment.start,
        appointment.end,
        f"{'hosting' if appointment.hosting else 'attending'} {appointment.title}",
        appointment.place,
        importance=NOTABLE,
        manner="attend",
        memory=appointment.memory,
    )


def occasion_in(mind: Mind, speaker: str, said: str) -> Question[tuple[str, bool]]:
    """What to call the occasion that was spoken of, and whether guests are wanted."""
    prompt = Prompt(
        task="occasion",
        system=(
            "Name the occasion in a few words, with whose it is. "
            "Then say whether it is a gathering for guests or a private errand."
        ),
        earlier=(
            (
                "Ruth Bell: Come to my harvest supper at the barn on Friday at 7pm!",
                "Occasion: Ruth Bell's harvest supper\nKind: gathering",
            ),
            (
                "Ned Cole: I must see the dentist tomorrow at 9am.",
                "Occasion: Ned Cole's dentist visit\nKind: errand",
            ),
            (
                "Ann Roy: I heard that Bill is giving a concert at the hall on June 3 at 8pm.",
                "Occasion: Bill's concert\nKind: gathering",
            ),
        ),
        text=f"{speaker}: {said}",
        blanks=(Blank("title", "Occasion:"), Blank("kind", "Kind:", ("gathering", "errand"))),
    )

    def read(answer: dict[str, str]) -> tuple[str, bool]:
        return without_place(answer["title"], mind.commons.atlas), answer["kind"] == "gathering"

    return Question(prompt, read, (f"{speaker}'s appointment", False), reusable=True)


async def accepts(
    thought: Thought,
    mind: Mind,
    inviter: str,
    said: str,
    occasion: Appointment,
    regard: list[Memory],
) -> bool:
    if clashes(mind, occasion):
        return False
    me, shift = mind.identity.first_name, work_shift(mind, occasion.start)
    working = shift is not None and shift[0] <= occasion.start and shift[1] >= occasion.end
    memories = within_budget([*regard[:1], *more_of_persona(thought, mind, said)])
    known = " ".join(recollections(memories, thought.now, mind.identity))
    prompt = Prompt(
        task="invitation",
        system="Say whether this person would accept the invitation: yes or no.",
        earlier=(
            (
                "Ruth: Warm and curious. Remembers: Ned is a good friend.\n"
                'Ned says: "Come to my picnic on Sunday."\n'
                "Ned invites Ruth to a picnic. Ruth is free then.",
                "yes",
            ),
            (
                "Ned: Sour and solitary. Remembers: You cannot stand Bill.\n"
                'Bill says: "Join us at the dance tonight!"\n'
                "Bill invites Ned to a dance. Ned is free then.",
                "no",
            ),
            (
                'Bill: Quiet and practical.\nAnn says: "There is a concert at the hall at 8pm."\n'
                "Ann invites Bill to a concert. Bill is free then.",
                "yes",
            ),
            (
                'Ann: Dutiful.\nTim says: "We play cards at noon."\n'
                "Tim invites Ann to a card game. Ann has to work then.",
                "no",
            ),
        ),
        text=(
            f"{me}: {mind.identity.persona_shown}{f' Remembers: {known}' if known else ''}"
            f'\n{inviter} says: "{said}"'
            f"\n{inviter} invites {me} to {occasion.title}. "
            f"{me} {'has to work' if working else 'is free'} then."
        ),
        blanks=(Blank("accepts", choices=("yes", "no")),),
    )
    return await thought.ask(Question(prompt, lambda a: a["accepts"] == "yes", False), mind)
