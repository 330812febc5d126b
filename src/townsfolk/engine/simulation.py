"""One step of the town's life: world to perceptions, to minds, to intents, and back."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from townsfolk.actions.action import Refusal
from townsfolk.actions.do import Do, Travel
from townsfolk.engine import (
    acting,
    board,
    business,
    conversations,
    deeds,
    dormant,
    game_actions,
    meetings,
    orders,
    reacting,
    replies,
    rounds,
    table_talk,
    unlocking,
)
from townsfolk.engine.agenda import ACT, BOARD, CHANGE, MEETING, OUTCOME, REPEAT, Due
from townsfolk.engine.state import State
from townsfolk.mind import perception
from townsfolk.mind.decision import Decision
from townsfolk.mind.details import Changed, Message, Repeat
from townsfolk.mind.dialogue import approach
from townsfolk.mind.dormant import routine
from townsfolk.mind.folding import fold_old_days
from townsfolk.mind.planning import attendance, execution
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Landing, Think, Thought
from townsfolk.world.doing import Doing
from townsfolk.world.places import IDLE
from townsfolk.world.world import Body


class Simulation(State):
    @contextmanager
    def step(self) -> Iterator[None]:
        """If it fails part way, `mid_step` stays set and nothing more may be saved."""
        self.mid_step = True
        self.journal.step += 1
        yield
        self.save_changes()
        self.mid_step = False
        self._begin_thoughts()

    def take_step(self, due: Due) -> Landing | None:
        """If `due` is a thought, it must have finished."""
        with self.step():
            self.journal.now = max(due.time, self.now)
            self.agenda.remove(due)
            if due.is_thought:
                return self._land(due)
            if due.kind == CHANGE:
                self.change(due.subject, Changed.of(due.details).state, None)
            elif due.kind == ACT:
                self._end_action(due.resident)
            elif due.kind == MEETING:
                for name in meetings.take(self, due):
                    self.reconsider(name)
                    self.wish(name)
            elif due.kind == BOARD:
                for name in board.take(self, due):
                    self.wish(name)
            elif due.kind == REPEAT:
                self._repeat(Repeat.of(due.details))
            elif due.kind == OUTCOME:
                game_actions.settle(self, due, done=False)
            else:
                rounds.take(self, due)
        return None

    def save_changes(self) -> None:
        deeds.take_to_heart(self)
        self.journal.books(self.books)
        for mind in self._touched.values():
            unlocking.keep_unlocked(self, mind)
            game_actions.keep_offers(self, mind)
            self.journal.mind(mind)
        self._touched.clear()

    def think_now(self, due: Due) -> Due:
        """Whoever asks for it lands it, so the clock passes it by."""
        self.thinking.expect(due := self.agenda.add(due))
        self.agenda.set_aside(due)
        self._begin_thoughts()
        return due

    async def think_out(self, wishes: Iterable[Due]) -> list[Landing]:
        """Think these side by side at the present, and land them in order."""
        dues = [self.think_now(wish) for wish in wishes]
        await asyncio.gather(*(self.thinking.under_way[due.id].task for due in dues))
        return [landing for due in dues if (landing := self.take_step(due))]

    def release_thoughts(self) -> None:
        self.thinking.release_some()
        self._begin_thoughts()

    def send_away(self, name: str) -> None:
        before = self.world.bodies[name]
        self.world.send_away(name, self.now)
        self.journal.body(name, self.world.bodies[name])
        self.audience.acted(name, before)
        acting.conclude(self, name, before)
        if before.action and before.action.partner:
            self.part(name, before.action.partner)

    def clear_out(self, place: str) -> None:
        """Everyone there who is not on the way in or in mid-conversation leaves at once."""
        for name, body in list(self.world.bodies.items()):
            if body.approachable and self.world.atlas[body.spot].place.name == place:
                (self.act if name in self.minds else self.send_away)(name)

    def change(self, thing: str, state: str, by: str | None) -> None:
        self.world.states[thing] = state
        self.journal.thing(thing, state)
        self.journal.event("object_state", object=thing, state=state, resident=by)
        self.happenings.append((self.now, f"{thing} is {state}"))
        for name in filter(self.awake.__contains__, self.world.present(thing)):
            self.perceive(name)
            if name != by:
                self.reconsider(name)
        reacting.stir_sleepers(self, thing, state)

    def act(self, name: str) -> None:
        mind, before = self.mind(name), self.world.bodies[name]
        if before.gone:
            return
        if mind.state.attention == "frozen":
            if before.manner != "frozen":
                # Frozen from the start, it waits where a player would look for it.
                post = None if before.action else mind.identity.work
                self.world.freeze(name, post or before.spot, self.now)
                acting.began(self, name, Body(before.spot))
            return
        execution.forget_old_revisions(mind, self.now)
        dealt, awake = business.deal_here(self, name), name in self.awake
        if awake:
            fold_old_days(mind, self.now)
        if awake and self.audience.live:
            routine.take_up_routine(mind, self.now, for_good=False)
        if awake:
            intent = self._intent(mind)
        else:
            intent = orders.obeying(self, mind, dormant.next_intent(self, mind, dealt))
        steered = mind.state.steered and self.audience.live
        travel: Travel = "straight" if not awake else "reported" if steered else "path"
        while True:
            try:
                acting.perform(self, name, replace(intent, travel=travel))
                break
            except Refusal as no:
                self.journal.event("refusal", resident=name, place=intent.place, reason=no.reason)
                execution.refused(mind, intent, no, before.spot, self.now)
                intent = self._intent(mind)
        body = self.world.bodies[name]
        assert body.action
        self.agenda.add(Due(body.action.end, ACT, name))
        if before.manner == body.manner == "wait" and before.spot == body.spot:
            self.perceive(name)
        elif not body.walking:
            self.be_seen(name)
        self.wish(name)

    def part(self, name: str, partner: str) -> None:
        """It leaves a conversation, which ends unless two remain."""
        for leaver in conversations.leave(self, name, partner):
            self.act(leaver)

    def stop_waiting(self, name: str, player: str) -> None:
        """The player has gone, and nobody goes on talking to the empty air."""
        revisions, action = self.minds[name].state.revisions, self.world.bodies[name].action
        self.mind(name).change(revisions=tuple(e for e in revisions if e.partner != player))
        if action and any(e.partner == player and e.activity == action.activity for e in revisions):
            self.act(name)

    def be_seen(self, name: str) -> None:
        for onlooker in (name, *self.world.near(name, self.awake)):
            self.perceive(onlooker)

    def perceive(self, name: str) -> None:
        body = self.world.bodies[name]
        if not body.perceiving or name not in self.awake:
            return
        mind, sight = self.mind(name), self.world.look(name)
        doing = body.action.activity if body.action else ""
        for wish in perception.perceive(mind, sight, self.now, doing):
            self.think(name, wish)
        if body.approachable and not self.thinking.of(name, "approach"):
            mingling, stance = body.manner == "attend", self.books.stance
            if urge := approach.wish_to_approach(mind, sight, self.now, mingling, stance):
                self.think(name, urge)

    def wish(self, name: str) -> None:
        if name in self.awake and not self.world.bodies[name].gone:
            for wish in execution.wishes(self.minds[name], self.now):
                self.think(name, wish)
            if doubt := attendance.wish_to_rethink(self.minds[name], self.now):
                self.think(name, doubt)

    def reconsider(self, name: str) -> None:
        """Drop what it is doing if its plan now says otherwise."""
        mind, action = self.minds[name], self.world.bodies[name].action
        if action is None or action.manner == "walk" or action.end <= self.now:
            return
        if name not in self.awake and all(e.end <= self.now for e in mind.state.revisions):
            return
        intent = self._intent(mind)
        if action.partner:
            if intent.manner == "urgent":
                self.part(name, action.partner)
        elif intent.activity != action.activity or intent.until < action.end:
            self.act(name)

    def _intent(self, mind: Mind) -> Do:
        """By its plan or, if it is dormant, by its routine, unless a game has ordered otherwise."""
        source = execution if mind.name in self.awake else routine
        return orders.obeying(self, mind, source.next_intent(mind, self.now))

    def _begin_thoughts(self) -> None:
        self.thinking.begin(lambda name, _: self.minds[name].snapshot())

    def _repeat(self, again: Repeat) -> None:
        self.journal.event("announcement_repeated", text=again.message.text)
        for name in self.living():
            if again.to is None or name in again.to:
                self.think(name, Think("heed", self.now, str(self.journal.step), again.message))

    def _end_action(self, name: str) -> None:
        action = self.world.bodies[name].action
        if action and action.end > self.now:
            return  # Something else has taken its place since.
        if name not in self.minds:
            self.audience.arrived(name)
        elif action and action.partner:
            self.part(name, action.partner)
        elif name not in self.awake:
            self.act(name)
            for listener in dormant.meet_someone(self, name):
                self.reconsider(listener)
        else:
            self._move_on(name, action)

    def _move_on(self, name: str, action: Doing | None) -> None:
        if action and action.mends:
            perception.note_mending(self.mind(name), action, self.now)
            if self.world.states.get(action.place, IDLE) != IDLE:
                self.change(action.place, IDLE, name)
        elif action and action.manner == "urgent" and action.end == self.now:
            # If that has not put the thing right, it thinks again: once, as it then waits here.
            reacting.think_again(self, name, action.place)
        if action and action.manner == "walk":
            self.mind(name).learn(*self.world.passed(action.path))
        # Nobody walks away from something startling before deciding what to do about it.
        here = self.world.spot_of(name).place
        startled = [due for due in self.thinking.of(name, "react") if due.time > self.now]
        if startled and here.open_to(name, startled[-1].time):
            self.agenda.add(Due(startled[-1].time, ACT, name))
        else:
            self.act(name)

    def _land(self, due: Due) -> Landing:
        finished = self.thinking.take(due)
        at = Landing(self.now, self.mind(due.resident))
        finished.task.result()(at)
        game_actions.land(self, finished.thought, at)
        self._record(finished.thought, at)
        business.land(self, at)
        rounds.land(self, due, finished.thought.decisions)
        meetings.land(self, due, at, finished.thought.decisions)
        for name in conversations.carry_on(self, due, at) if due.kind == "converse" else ():
            if (action := self.world.bodies[name].action) and action.partner:
                self.part(name, action.partner)
        replies.land(self, due, at)
        board.land(self, due, at)
        table_talk.land(self, due, at)
        if isinstance(due.details, Message) and due.details.for_all:
            message = replace(due.details, for_all=False)
            for name in (name for name in self.living() if name != due.resident):
                self.think(name, Think("heed", self.now, due.subject, message))
        if at.alarm:
            reacting.raise_alarm(self, due.resident, *at.alarm)
        if at.talk:
            conversations.begin(self, due.resident, at.talk)
        self.reconsider(due.resident)
        self.wish(due.resident)
        return at

    def _record(self, thought: Thought, at: Landing) -> None:
        for mind in filter(None, (at.mind, at.partner)):
            if ids := sorted(id for name, id in thought.retrieved if name == mind.name):
                mind.stream.refresh(ids, self.now)
                self.journal.add("retrievals", resident=mind.name, memories=ids)
        # Not in the order that they were made, which depends on when answers arrive.
        for made in sorted((*thought.decisions, *at.habits), key=_in_order):
            self.journal.decision(made, next((id for d, id in at.links if d is made), None))
        self.thinking.asker.remembered.add(thought.learned, self.journal)
        for resident, task, kind in sorted(thought.substitutes):
            self.journal.add("substitutes", resident=resident, task=task, kind=kind)
            if kind == "fallback":
                self.journal.event("fallback", resident=resident, task=task)
        for kind, fields in at.events:
            self.journal.event(kind, **{"resident": at.mind.name, **fields})
            if kind == "reflection":
                self.happenings.append((self.now, f"{at.mind.name} has been reflecting"))
            elif kind == "understood":
                reading = f'{at.mind.name} reads "{fields["text"]}" as: {fields["meaning"]}'
                self.happenings.append((self.now, reading))


def _in_order(made: Decision) -> tuple[object, ...]:
    return made.time, made.resident, made.kind, made.question, made.choice
