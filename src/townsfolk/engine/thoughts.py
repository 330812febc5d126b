"""The thoughts under way: begun from a snapshot, and run side by side until they are due."""

from __future__ import annotations

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import cast

from townsfolk.engine.agenda import Due
from townsfolk.engine.asker import Asker, AsOf
from townsfolk.mind import board, meeting, play
from townsfolk.mind.deliberation import deliberate
from townsfolk.mind.details import PlayerTurn
from townsfolk.mind.dialogue.approach import approach
from townsfolk.mind.dialogue.conversation import converse, overhear
from townsfolk.mind.dialogue.player_aftermath import mull
from townsfolk.mind.dialogue.player_reply import reply
from townsfolk.mind.game_actions import act_unasked
from townsfolk.mind.interview.remembering import keep_exchange
from townsfolk.mind.planning.attendance import rethink
from townsfolk.mind.planning.day_plan import plan_day
from townsfolk.mind.planning.decomposition import detail
from townsfolk.mind.planning.replanning import replan
from townsfolk.mind.reaction import react
from townsfolk.mind.reflection import reflect
from townsfolk.mind.regard import weigh_talk
from townsfolk.mind.seeding import take_stock
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Outcome, Think, Thinker, Thought, ThoughtKind
from townsfolk.mind.trade import appraise, reckon
from townsfolk.mind.whisper import heed

THINKERS: dict[ThoughtKind, Thinker] = {
    "take_stock": take_stock,
    "plan": plan_day,
    "detail": detail,
    "replan": replan,
    "reflect": reflect,
    "react": react,
    "approach": approach,
    "converse": converse,
    "overhear": overhear,
    "weigh_talk": weigh_talk,
    "heed": heed,
    "rethink": rethink,
    "appraise": appraise,
    "reckon": reckon,
    "deliberate": deliberate,
    "vote": deliberate,
    "convene": meeting.convene,
    "take_the_floor": meeting.take_the_floor,
    "meeting_vote": meeting.vote,
    "reply": reply,
    "mull": mull,
    "keep_exchange": keep_exchange,
    "act_unasked": act_unasked,
    "play": play.play,
    "table_talk": play.table_talk,
    "read_post": board.read_post,
    "glance": board.glance,
    "weigh_post": board.weigh_post,
    "offer_post": board.offer_post,
}
_FEW = 4


@dataclass(frozen=True)
class UnderWay:
    due: Due
    thought: Thought
    task: asyncio.Future[Outcome]


class Thinking:
    def __init__(self, asker: Asker, held_back: Collection[str] = ()) -> None:
        """Thoughts of the kinds `held_back` stay on the agenda, and begin only when released."""
        self.asker, self._held_back = asker, held_back
        self.on_finish: Callable[[Due], None] = lambda _: None
        self._held: dict[str, list[Due]] = {}
        self._released: set[int] = set()
        self.under_way: dict[int, UnderWay] = {}
        self._of: defaultdict[str, list[Due]] = defaultdict(list)
        self._expected: list[Due] = []

    def of(self, resident: str, kind: str) -> list[Due]:
        return [due for due in self._of[resident] if due.kind == kind]

    def expect(self, due: Due) -> None:
        """It begins with the next `begin`, once the step that wished for it is complete."""
        self._of[due.resident].append(due)
        if due.kind in self._held_back:
            self._held.setdefault(due.resident, []).append(due)
        else:
            self._expected.append(due)

    def release(self, resident: str) -> None:
        dues = self._held.pop(resident, [])
        self._expected += dues
        self._released.update(due.id for due in dues)

    def release_some(self) -> None:
        while self._held and len(self._released) < _FEW:
            self.release(next(iter(self._held)))

    def has_finished(self, due: Due) -> bool:
        """Raises whatever stopped it."""
        begun = self.under_way.get(due.id)
        return bool(begun and begun.task.done() and begun.task.result())

    def begin(self, snapshot: Callable[[str, int], Mind]) -> None:
        for due in self._expected:
            kind = cast(ThoughtKind, due.kind)
            thought = Thought(
                Think(kind, due.time, due.subject, due.details),
                due.begun,
                snapshot(due.resident, due.step),
                None,
                AsOf(self.asker, due.step, due.begun, isinstance(due.details, PlayerTurn)),
            )
            task = asyncio.ensure_future(THINKERS[kind](thought))
            task.add_done_callback(partial(self._finished, due))
            self.under_way[due.id] = UnderWay(due, thought, task)
        self._expected.clear()

    def take(self, due: Due) -> UnderWay:
        self._of[due.resident].remove(due)
        return self.under_way.pop(due.id)

    def drop(self, due: Due) -> None:
        """It never lands, whether or not it has begun."""
        for dues in (self._of[due.resident], self._held.get(due.resident, []), self._expected):
            dues[:] = [other for other in dues if other.id != due.id]
        if begun := self.under_way.pop(due.id, None):
            begun.task.cancel()

    def all_of(self, resident: str) -> list[Due]:
        return list(self._of[resident])

    async def stop(self, at_once: bool) -> None:
        tasks = [thinking.task for thinking in self.under_way.values()]
        for task in tasks if at_once else ():
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self.asker.finish()

    def _finished(self, due: Due, _: object) -> None:
        self._released.discard(due.id)
        self.on_finish(due)
