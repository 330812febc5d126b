"""From the plan to the next intent, and what to do when the world refuses it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from townsfolk.actions.action import Refusal
from townsfolk.actions.do import Do
from townsfolk.mind.perception import note_once
from townsfolk.mind.plan import Entry, lineage
from townsfolk.mind.planning import habits
from townsfolk.mind.planning.decomposition import wish_to_detail
from townsfolk.mind.planning.location import shuns
from townsfolk.mind.planning.outline import WINDING_DOWN, outline, waking_day
from townsfolk.mind.planning.replanning import wish_to_replan
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Think
from townsfolk.world.clock import DAY, HOUR, MINUTE

PLANNING_TIME, REFLECTION_TIME = 30 * MINUTE, HOUR
_PATIENCE = 5 * MINUTE


def next_intent(
    mind: Mind, now: datetime, planned: Callable[[Mind, datetime], list[Entry]] | None = None
) -> Do:
    revisions = mind.state.revisions
    # What is urgent comes first, and otherwise the latest change of mind.
    current = sorted((e for e in revisions if e.covers(now)), key=lambda e: e.manner == "urgent")
    entries = current[-1:] or (planned or _planned)(mind, now)
    entry = entries[-1]
    if not current and entry.manner != "attend" and shuns(mind, entry.place):
        home = mind.commons.atlas[mind.identity.bed].room_path
        entries = [entry := Entry(now, entry.end, "passing the time at home", home)]
    upcoming = (e.start for e in revisions if e.start > now and entry.manner != "urgent")
    # Whatever goes wrong with a plan, the clock must move on.
    until = min([entry.end if entry.end > now else now + _PATIENCE, *upcoming])
    return Do(
        entry.activity,
        entry.place,
        until,
        entry.manner,
        entry.importance,
        entry.mends,
        entries[0].memory,
    )


def wishes(mind: Mind, now: datetime) -> list[Think]:
    """The slow thoughts that should be under way by now."""
    wanted = [wish_to_detail(mind, now), news := wish_to_replan(mind, now)]
    wake, bed = waking_day(mind, now)
    # It plans once it knows where it will not go.
    if wake <= now < bed - WINDING_DOWN - PLANNING_TIME and not (news or _has_plan(mind, wake)):
        wanted.append(Think("plan", now + PLANNING_TIME))
    if mind.state.unreflected > mind.commons.settings.reflection_threshold:
        wanted.append(Think("reflect", now + REFLECTION_TIME))
    return [wish for wish in wanted if wish]


def forget_old_revisions(mind: Mind, now: datetime) -> None:
    if any(entry.end < now - DAY for entry in mind.state.revisions):
        mind.change(revisions=tuple(e for e in mind.state.revisions if e.end >= now - DAY))


def refused(mind: Mind, intent: Do, refusal: Refusal, here: str, now: datetime) -> None:
    """Perceive the refusal and revise the plan, so that the next intent is a different one."""
    note_once(mind, now, "seen", refusal.words, 2, intent.because)
    atlas, identity = mind.commons.atlas, mind.identity
    spot, home = atlas[intent.place], atlas[identity.bed].room_path
    if refusal.reason == "full" and intent.manner != "wait" and spot.place is atlas[here].place:
        entry = Entry(
            now, now + _PATIENCE, f"waiting for the {spot.room.name}", here, manner="wait"
        )
    else:
        # A guest tries again soon, since the host may only be late.
        until = (
            min(intent.until, now + 2 * _PATIENCE) if intent.manner == "attend" else intent.until
        )
        if refusal.reason == "full":
            until = min(until, now + 3 * _PATIENCE)
        elif spot.place.hours and (opens := spot.place.hours.current_or_next(now)[0]) > now:
            until = min(until, opens)
        doing = intent.activity if intent.activity in habits.EATING else "passing the time at home"
        entry = Entry(now, until, doing, home, manner="wait")
    # An emergency that cannot be reached must not outrank the change of plan.
    calmed = (
        replace(e, end=now) if e.manner == "urgent" and e.covers(now) else e
        for e in mind.state.revisions
    )
    mind.change(revisions=(*calmed, replace(entry, memory=intent.because)))


def _has_plan(mind: Mind, wake: datetime) -> bool:
    return mind.state.day is not None and abs(wake - mind.state.day) < DAY / 2


def _planned(mind: Mind, now: datetime) -> list[Entry]:
    wake, bed = waking_day(mind, now)
    if now < wake:
        return [Entry(now, wake, "sleeping", mind.identity.bed, manner="sleep")]
    if now >= bed - WINDING_DOWN:
        return lineage([habits.bedtime(mind, bed)], now)
    if found := lineage(mind.state.plan, now):
        return found
    first = outline(mind, wake, bed)[0]
    if first.kind == "morning" and now < first.end:
        return lineage([habits.morning(mind, wake, first.end)], now)
    until = min(now + PLANNING_TIME, bed - WINDING_DOWN)
    doing = "resting" if _has_plan(mind, wake) else "thinking about the day"
    return [Entry(now, until, doing, mind.commons.atlas[mind.identity.bed].room_path)]
