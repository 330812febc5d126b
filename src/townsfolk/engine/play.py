"""A study's game, played through at the world's present. Its groups play side by side."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, takewhile

from townsfolk.engine.agenda import Due
from townsfolk.engine.simulation import Simulation
from townsfolk.mind.decision import Decision
from townsfolk.mind.details import Move
from townsfolk.mind.importance import NOTABLE, ROUTINE
from townsfolk.mind.memory import Memory
from townsfolk.mind.thought import Landing
from townsfolk.mind.transcript import Transcript
from townsfolk.mind.voice import MEMORY_BUDGET
from townsfolk.society.deeds import so_many
from townsfolk.society.rounds_game import BEGUN, PLAYED, Round, Rules, Turn, outcome
from townsfolk.store.records import Record
from townsfolk.text import as_sentence, listed

_TALK = "Say something to the others about how to play this round."


@dataclass
class _Player:
    began: int
    rules: Memory
    results: list[Memory] = field(default_factory=list)
    this_round: list[Memory] = field(default_factory=list)
    record: Record = field(default_factory=dict)
    """Of this round."""

    def in_view(self) -> tuple[int, ...]:
        """The latest that there is room for, and then the rules. A prompt shows them reversed."""
        latest = [*self.results, *self.this_round][::-1]
        lengths = accumulate(len(memory.text) for memory in latest)
        room = sum(length <= MEMORY_BUDGET * 2 // 3 for length in lengths)
        return tuple(memory.id for memory in (*latest[:room], self.rules))


async def play(sim: Simulation, rules: Rules, names: Sequence[str]) -> None:
    sim.receive(BEGUN, game=rules.name, text=rules.text, players=[*names])
    await _Game(sim, rules, names).play()


class _Game:
    def __init__(self, sim: Simulation, rules: Rules, names: Sequence[str]) -> None:
        self._sim, self._rules = sim, rules
        self._chance = sim.books.chance("game", rules.name, sim.now)
        self._cast = rules.cast(names, self._chance)
        self._groups = rules.groups(self._cast, self._chance)
        self._rounds = self._round(1)
        with sim.step():
            self._players = {name: self._briefed(round, name) for round, name in self._seats()}

    async def play(self) -> None:
        for number in range(1, self._rules.rounds + 1):
            if self._rules.regroup and number > 1:
                self._groups = self._rules.groups(self._cast, self._chance)
            self._rounds = self._round(number)
            for player in self._players.values():
                player.record = {"choices": {}, "values": {}, "fallbacks": 0}
            if self._rules.talk:
                await self._talk()
            for turn in self._rules.turns:
                await self._take(turn)
            self._pay()
            if self._rules.punishment:
                await self._punish()
            self._record()

    def _round(self, number: int) -> list[Round]:
        return [Round(self._rules, number, n, group) for n, group in enumerate(self._groups, 1)]

    def _seats(self) -> Iterator[tuple[Round, str]]:
        return ((round, name) for round in self._rounds for name in round.roles)

    def _briefed(self, round: Round, name: str) -> _Player:
        rules, mind, money = self._rules, self._sim.mind(name), self._sim.books.money
        role = f" as the {round.roles[name].name}" if rules.roles[1:] else ""
        company = "" if rules.regroup else _with(round, name)
        told = [f"I am playing {rules.name}{role}{company}.", f"The rules: {rules.text}"]
        if rules.rounds > 1:
            who = "groups are drawn anew for each" if rules.regroup else "group stays the same"
            told.append(f"There are {rules.rounds} rounds, and the {who}.")
        if terms := rules.punishment:
            price = so_many(terms.cost, money)
            told.append(f"After each round anyone may pay {price} to fine another {terms.fine}.")
        began = mind.stream.last_id
        text = " ".join(map(as_sentence, told))
        return _Player(began, mind.remember(self._sim.now, "observation", "done", text, ROUTINE))

    def _move(self, round: Round, name: str, question: str, options: Sequence[str] = ()) -> Move:
        rules, player = self._rules, self._players[name]
        text = f"This is {round.title}{_with(round, name) if rules.regroup else ''}."
        company = () if rules.anonymous else tuple(other for other in round.roles if other != name)
        shown = text, question, player.in_view(), round.title, tuple(options)
        return Move(*shown, company, rules.text, player.began)

    async def _think(self, kind: str, moves: dict[str, Move]) -> dict[str, Landing]:
        sim = self._sim
        dues = [Due(sim.now, kind, name, str(sim.journal.step), m) for name, m in moves.items()]
        return {at.mind.name: at for at in await sim.think_out(dues)}

    async def _decide(self, moves: dict[str, Move]) -> dict[str, Decision]:
        made = {}
        for name, at in (await self._think("play", moves)).items():
            assert at.decision and at.memory
            player, made[name] = self._players[name], at.decision
            player.this_round += filter(None, [at.mind.stream.find(at.memory)])
            player.record["fallbacks"] += at.decision.by == "fallback"
        return made

    async def _talk(self) -> None:
        """Each speaks once, and a different player begins each round."""
        sim, numbers = self._sim, []
        for _ in self._rounds:
            # A step's number names a conversation.
            with sim.step():
                numbers.append(sim.journal.step)
        talks = dict.fromkeys(numbers, Transcript())
        for place in range(size := self._rules.group_size):
            moves = {}
            for round, number in zip(self._rounds, numbers, strict=True):
                name = [*round.roles][(place + round.number - 1) % size]
                move = self._move(round, name, _TALK)
                moves[name] = replace(move, conversation=number, talk=talks[number])
            for name, at in (await self._think("table_talk", moves)).items():
                number = moves[name].conversation
                talks[number] = talks[number].plus(*filter(None, [at.said]))
        for name, player in self._players.items():
            latest = sim.minds[name].stream.newest_first()
            player.this_round += [*takewhile(lambda m: m.conversation in talks, latest)][::-1]

    async def _take(self, turn: Turn) -> None:
        seats = {name: round for round, name in self._seats() if round.roles[name].name in turn.by}
        options = {name: round.options(turn, name) for name, round in seats.items()}
        made = await self._decide(
            {
                name: self._move(round, name, round.filled(turn.question, name), [*options[name]])
                for name, round in seats.items()
            }
        )
        for name, round in seats.items():
            choice, record = options[name][made[name].choice], self._players[name].record
            round.chosen.setdefault(turn.name, {})[name] = choice
            failed = made[name].by == "fallback"
            record["choices"][turn.name] = choice
            record["values"][turn.name] = None if failed else float(turn.choices[choice])

    def _pay(self) -> None:
        books = self._sim.books
        with self._sim.step():
            for round, name in self._seats():
                gain, deed = round.pay(books, name)
                self._players[name].record["payoff"] = gain
                told = [f"{round.title} is over", *_choices(round, name)]
                told.append(f"I {outcome(gain, books.money)}")
                self._remember(name, " ".join(map(as_sentence, told)), deed.id)

    async def _punish(self) -> None:
        """All choose before any fine is taken, and nobody learns who fined it."""
        books, terms = self._sim.books, self._rules.punishment
        assert terms
        # Asked whom it fines, a small model always names somebody.
        price = so_many(terms.cost, books.money)
        question = f"Do you pay {price} to fine one of the others {terms.fine}?"
        others = {
            name: {_fining(round, other): other for other in round.roles if other != name}
            for round, name in self._seats()
        }
        made = await self._decide(
            {
                name: self._move(round, name, question, (*others[name], "no"))
                for round, name in self._seats()
                if books.held(name, books.money) >= terms.cost
            }
        )
        records = {name: player.record for name, player in self._players.items()}
        for name, record in records.items():
            whom = others[name].get(made[name].choice) if name in made else None
            record |= {"punished": whom, "fined": 0}
        with self._sim.step():
            for round, name in self._seats():
                self._players[name].this_round.clear()
                if whom := records[name]["punished"]:
                    cost, fine, deed = round.punish(books, name, whom)
                    records[name]["payoff"] -= cost
                    records[whom]["payoff"] -= fine
                    records[whom]["fined"] += fine
                    self._remember(
                        name, f"After {round.title} I fined {round.called(whom)}.", deed.id
                    )
            for round, name in self._seats():
                if fined := records[name]["fined"]:
                    text = f"After {round.title} I was fined {so_many(fined, books.money)}."
                    self._remember(name, text)

    def _remember(self, name: str, text: str, deed: int | None = None) -> None:
        mind, player = self._sim.mind(name), self._players[name]
        memory = mind.remember(self._sim.now, "observation", "done", text, NOTABLE, deed=deed)
        player.results.append(memory)
        player.this_round.clear()

    def _record(self) -> None:
        with self._sim.step():
            for round, name in self._seats():
                place = {"game": self._rules.name, "round": round.number, "group": round.group}
                who = {"resident": name, "role": round.roles[name].name}
                self._sim.journal.event(PLAYED, **place, **who, **self._players[name].record)


def _with(round: Round, name: str) -> str:
    if round.rules.anonymous:
        return ", with nobody knowing who is who"
    return f", with {listed(other for other in round.roles if other != name)}"


def _fining(round: Round, name: str) -> str:
    chose = listed(made[name] for made in round.chosen.values() if name in made)
    return f"yes, {round.called(name)}" + f", who chose {chose}" * bool(chose)


def _choices(round: Round, name: str) -> Iterator[str]:
    for move, made in round.chosen.items():
        each = (f"{'me' if n == name else round.called(n)} {choice}" for n, choice in made.items())
        yield f"{move.replace('_', ' ')}: {', '.join(each)}"
