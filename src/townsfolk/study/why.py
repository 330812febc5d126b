"""Why a resident did something: the action, its plan, and the memories beneath, as a tree."""

from __future__ import annotations

from datetime import datetime, timedelta
from itertools import islice

from townsfolk.errors import InputError
from townsfolk.mind.memory import Memory
from townsfolk.mind.plan import lineage
from townsfolk.store import decisions, history, past
from townsfolk.store.decisions import Made
from townsfolk.store.records import Record, iso, pick
from townsfolk.study.lens import Lens, shown
from townsfolk.study.society import behind
from townsfolk.study.trace import words_behind

_DEEPEST, _LATEST = 12, 5
_UNPLANNED = {
    "sleep": "It sleeps at this hour.",
    "walk": "It is on the way to one of its daily habits.",
    "frozen": "Its persistence_mode is false, and no player is near.",
    "talk": "It felt like company.",
}


def why(lens: Lens, name: str, moment: datetime) -> Record:
    last = history.last_actions(lens.connection, name, moment + timedelta.resolution, 1)
    lately = islice(decisions.latest_first(lens.connection, moment, resident=name), _LATEST)
    choices = {"resident": name, "decisions": [choice_made(lens, made, 0) for made in [*lately]]}
    if (action := next(iter(last), None)) is None:
        return _node("action", f"{name} has done nothing yet.", moment) | choices
    where = "" if action.manner == "walk" else f" ({action.place})"
    root = _node("action", f"{name} is {action.activity}{where}.", action.time)
    root |= choices | {"activity": action.activity, "place": action.place}
    because, parent = action.because, root
    if action.manner == "talk" and because is None:
        theirs = [*history.actions(lens.connection, resident=action.partner, step=action.step)]
        if theirs and theirs[0].id < action.id:
            parent = _under(root, _node("approach", f"{action.partner} came over.", action.time))
            because = theirs[0].because
    elif action.manner == "do" and because is not None:
        plan = lineage(past.mind_state(lens.connection, name, action.step).plan, action.time)
        blocks = [entry for entry in plan if entry.level == "block" and plan[0].memory == because]
        for block in (block for block in blocks if block.activity != action.activity):
            parent = _under(parent, _node("step", f"Part of {block.activity}.", block.start))
    elif action.manner in ("attend", "meet") and because is not None:
        because = _resolve_to_go(lens, name, because, action.time) or because
    if because is not None:
        _under(parent, _grounds(lens, history.memory(lens.connection, because), set(), _DEEPEST))
    elif parent is root:
        reason = _UNPLANNED.get(action.manner, "It is one of its daily habits.")
        _under(root, _node("habit", reason, action.time))
    return root


def _resolve_to_go(lens: Lens, name: str, because: int, moment: datetime) -> int | None:
    """Its memory of last choosing to be there, which rests first on the invitation."""
    grounds = history.memory(lens.connection, because)
    invitation = grounds.evidence[:1] if grounds.source == "planned" else (because,)
    for made in [*decisions.latest_first(lens.connection, moment, resident=name, kind="attend")]:
        kept = history.memory(lens.connection, made.memory) if made.memory else None
        if kept and kept.time <= moment and invitation and kept.evidence[:1] == invitation:
            return kept.id
    return None


def numbered(lens: Lens, name: str, number: int) -> Made:
    found = decisions.latest_first(lens.connection, resident=name, id=max(0, min(number, 2**62)))
    if (made := next(iter([*found]), None)) is None:
        raise InputError(
            f"{name} made no decision {number}. `export WORLD decisions` lists each one's id."
        )
    return made


def choice_made(
    lens: Lens, made: Made, depth: int = _DEEPEST, seen: set[int] | None = None
) -> Record:
    """Beneath it are the memories that were in its prompt."""
    node = _node("decision", f"{made.question} → {made.choice}", made.time)
    node |= pick(made, "id", "resident", "question", "options", "choice", "odds", "reason", "by")
    seen = set() if seen is None else seen
    for id in made.memories:
        _under(node, _grounds(lens, history.memory(lens.connection, id), seen, depth))
    return node


def _grounds(lens: Lens, memory: Memory, seen: set[int], depth: int) -> Record:
    """A memory that two branches rest on is unfolded under the first."""
    node = shown(memory) | {"resident": memory.resident, "source": memory.source, "because": []}
    node |= {"teller": memory.teller, "conversation": memory.conversation}
    if memory.id in seen or not depth:
        return node
    seen.add(memory.id)
    behind_it = [*decisions.latest_first(lens.connection, memory=memory.id)][:1]
    for made in behind_it:
        _under(node, choice_made(lens, made, depth - 1, seen))
    for id in (id for id in memory.evidence if all(id not in d.memories for d in behind_it)):
        _under(node, _grounds(lens, history.memory(lens.connection, id), seen, depth - 1))
    if memory.deed:
        _under(node, behind(lens, memory.deed))
    if said := words_behind(lens, memory):
        _under(node, _node("utterance", f"{memory.teller}: “{said.text}”", said.time))
    return node


def _node(kind: str, text: str, time: datetime) -> Record:
    return {"kind": kind, "text": text, "time": iso(time), "because": []}


def _under(parent: Record, child: Record) -> Record:
    parent["because"].append(child)
    return child
