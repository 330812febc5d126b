"""One step of the town's life: world to perceptions, to minds, to intents, and back."""

from __future__ import annotations

from datetime import datetime

from townsfolk.engine.agenda import ACT, CHANGE, Agenda, Due
from townsfolk.engine.thinking import Thinking
from townsfolk.mind import acting, approaching, conversation, perception
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Landing, Think, Thought
from townsfolk.store import tables
from townsfolk.store.journal import Journal
from townsfolk.world.intents import Action, Refusal, Talk
from townsfolk.world.places import IDLE
from townsfolk.world.world import World


class Life:
    def __init__(
        self,
        world: World,
        minds: dict[str, Mind],
        agenda: Agenda,
        thinking: Thinking,
        journal: Journal,
    ) -> None:
        self.world, self.minds = world, minds
        self.agenda, self.thinking, self.journal = agenda, thinking, journal
        self.happenings: list[tuple[datetime, str]] = []
        """What an onlooker would report, for whoever is showing progress."""
        self.mid_step = False
        self._touched: dict[str, Mind] = {}

    @property
    def now(self) -> datetime:
        return self.journal.now

    def receive(self, kind: str, **fields: object) -> None:
        """Record an input from outside, as a step of its own."""
        self.journal.step += 1
        self.journal.event(kind, **fields)

    def think_now(self, due: Due) -> Due:
        self.thinking.expect(due := self.agenda.add(due))
        self._begin_thoughts()
        return due

    def take_step(self, due: Due) -> Landing | None:
        """If `due` is a thought, it must have finished."""
        landing = None
        self.mid_step = True
        self.journal.step += 1
        self.journal.now = due.time
        self.agenda.remove(due)
        if due.kind == CHANGE:
            self._change(due.subject, due.details["state"], None)
        elif due.kind == ACT:
            self._end_action(due.resident)
        else:
            landing = self._land(due)
        self.save_minds()
        self.mid_step = False
        self._begin_thoughts()
        return landing

    def save_minds(self) -> None:
        for mind in self._touched.values():
            self.journal.mind(mind)
        self._touched.clear()

    def send_away(self, name: str) -> None:
        action = self.world.bodies[name].action
        self.world.send_away(name, self.now)
        self.journal.body(name, self.world.bodies[name])
        if action and action.partner:
            self._part(name, action.partner)

    def clear_out(self, place: str) -> None:
        """Everyone there who is not on the way in or in mid-conversation leaves at once."""
        for name, body in list(self.world.bodies.items()):
            if body.approachable and self.world.atlas[body.spot].place.name == place:
                self._act(name)

    def _begin_thoughts(self) -> None:
        self.thinking.begin(lambda name, _: self.minds[name].snapshot())

    def _mind(self, name: str) -> Mind:
        """A mind that is about to change, and so must be saved with this step."""
        return self._touched.setdefault(name, self.minds[name])

    def _think(self, name: str, wish: Think) -> None:
        if all(due.subject != wish.subject for due in self.thinking.of(name, wish.kind)):
            due = Due(wish.due, wish.kind, name, wish.subject, wish.details)
            self.thinking.expect(self.agenda.add(due))

    def _change(self, thing: str, state: str, by: str | None) -> None:
        self.world.states[thing] = state
        self.journal.thing(thing, state)
        self.journal.event("object_state", object=thing, state=state, resident=by)
        self.happenings.append((self.now, f"{thing} is {state}"))
        for name in self.world.present(thing):
            self._perceive(name)
            if name != by:
                self._reconsider(name)

    def _end_action(self, name: str) -> None:
        action = self.world.bodies[name].action
        if action and action.end > self.now:
            return  # Something else has taken its place since.
        if action and action.partner:
            self._part(name, action.partner)
            return
        if action and action.mends:
            perception.note_mending(self._mind(name), action, self.now)
            if self.world.states.get(action.place, IDLE) != IDLE:
                self._change(action.place, IDLE, name)
        if action and action.manner == "walk":
            self._mind(name).learn(*self.world.passed(action.path))
        # Nobody walks away from something startling before deciding what to do about it.
        here = self.world.atlas[self.world.bodies[name].spot].place
        reacting = self.thinking.of(name, "react")
        if reacting and here.open_to(name, reacting[-1].time):
            self.agenda.add(Due(reacting[-1].time, ACT, name))
        else:
            self._act(name)

    def _act(self, name: str) -> None:
        mind, before = self._mind(name), self.world.bodies[name]
        if before.gone:
            return
        acting.forget_old_revisions(mind, self.now)
        intent = acting.next_intent(mind, self.now)
        while isinstance(action := self.world.do(name, intent, self.now), Refusal):
            self.journal.event("refusal", resident=name, place=intent.place, reason=action.reason)
            acting.refused(mind, intent, action, before.spot, self.now)
            intent = acting.next_intent(mind, self.now)
        self.agenda.add(Due(action.end, ACT, name))
        self._began(name, before.action, action)
        if action.manner != "walk":
            for onlooker in (name, *self.world.near(name)):
                self._perceive(onlooker)
        self._wish(name)

    def _began(self, name: str, before: Action | None, action: Action) -> None:
        self.journal.body(name, self.world.bodies[name])
        where = "" if action.manner == "walk" else f" ({action.place})"
        self.happenings.append((self.now, f"{name} is {action.activity}{where}"))
        if before:
            cut_short = before.end > self.now and action.manner in ("talk", "urgent")
            instead = action.activity if cut_short else None
            perception.note_own_action(self._mind(name), before, self.now, instead)

    def _perceive(self, name: str) -> None:
        body = self.world.bodies[name]
        if not body.perceiving:
            return
        mind, sight = self._mind(name), self.world.look(name)
        for wish in perception.perceive(mind, sight, self.now):
            self._think(name, wish)
        if body.approachable and not self.thinking.of(name, "approach"):
            urge = approaching.wish_to_approach(mind, sight, self.now, body.attending)
            if urge:
                self._think(name, urge)

    def _wish(self, name: str) -> None:
        for wish in (
            () if self.world.bodies[name].gone else acting.wishes(self.minds[name], self.now)
        ):
            self._think(name, wish)

    def _reconsider(self, name: str) -> None:
        """Drop what it is doing if its plan now says otherwise."""
        action = self.world.bodies[name].action
        if action is None or action.manner == "walk" or action.end <= self.now:
            return
        intent = acting.next_intent(self.minds[name], self.now)
        if action.partner:
            if intent.manner == "urgent":
                self._part(name, action.partner)
        elif intent.activity != action.activity or intent.until < action.end:
            self._act(name)

    def _land(self, due: Due) -> Landing:
        finished = self.thinking.take(due)
        partner = self._mind(due.subject) if due.kind == "converse" else None
        at = Landing(self.now, self._mind(due.resident), partner)
        finished.task.result()(at)
        self._record(finished.thought, at)
        if partner:
            self._record_words(due, at)
        if at.talk:
            self._talk(due.resident, at.talk)
        for mind in filter(None, (at.mind, partner)):
            self._reconsider(mind.name)
            self._wish(mind.name)
        return at

    def _record(self, thought: Thought, at: Landing) -> None:
        for mind in filter(None, (at.mind, at.partner)):
            if ids := sorted(id for name, id in thought.retrieved if name == mind.name):
                mind.stream.refresh(ids, self.now)
                self.journal.add(tables.retrievals, resident=mind.name, memories=ids)
        self.thinking.asker.remember(thought.learned, self.journal)
        for resident, task, kind in sorted(thought.substitutes):
            self.journal.add(tables.substitutes, resident=resident, task=task, kind=kind)
            if kind == "fallback":
                self.journal.event("fallback", resident=resident, task=task)
        for kind, fields in at.events:
            self.journal.event(kind, **{"resident": at.mind.name, **fields})
            if kind == "reflection":
                self.happenings.append((self.now, f"{at.mind.name} has been reflecting"))

    def _talk(self, name: str, intent: Talk) -> None:
        pair = (name, intent.partner)
        before = [self.world.bodies[person].action for person in pair]
        startled = any(self.thinking.of(person, "react") for person in pair)
        willing = not startled and approaching.willing_to_talk(self.minds[intent.partner], self.now)
        end = self.world.talk(name, intent, self.now, conversation.LENGTH) if willing else None
        if not isinstance(end, datetime):
            approaching.note_rebuff(self._mind(name), intent.partner, self.now)
            return
        place = self.world.atlas[self.world.bodies[name].spot].room_path
        # The step's number names the conversation: it is unique, and the same in every rerun.
        number = self.journal.step
        details = {"place": place, "conversation": str(number)}
        for role, person, dropped in zip(("opener", "partner"), pair, before, strict=True):
            talking = self.world.bodies[person].action
            assert dropped and talking
            details[f"{role}_doing"] = dropped.activity
            self._began(person, dropped, talking)
        self.journal.event("conversation", conversation=number, residents=list(pair), place=place)
        self.agenda.add(Due(end, ACT, name))
        self._think(name, Think("converse", end + conversation.SINKING_IN, intent.partner, details))

    def _part(self, *pair: str) -> None:
        for name, other in (pair, pair[::-1]):
            mind = self._mind(name)
            mind.change(talked=mind.state.talked | {other: self.now})
        for name in pair:
            self._act(name)

    def _record_words(self, due: Due, at: Landing) -> None:
        pair, length = (due.resident, due.subject), at.mind.state.talked[due.subject] - due.begun
        for n, (speaker, text) in enumerate(at.lines):
            time = (due.begun + length * n / len(at.lines)).replace(microsecond=0)
            self.journal.add(
                tables.utterances,
                time=time,
                conversation=int(due.details["conversation"]),
                speaker=speaker,
                listeners=[name for name in pair if name != speaker],
                place=due.details["place"],
                text=text,
            )
            self.happenings.append((time, f"{speaker}: “{text}”"))
