"""A player asks for something. The resident decides, and the books state the terms."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from townsfolk.language.numbers import number_in
from townsfolk.mind.decide import Situation, decide
from townsfolk.mind.details import PlayerTurn
from townsfolk.mind.memory import Memory
from townsfolk.mind.regard import FEELS
from townsfolk.mind.thought import Question, Thought
from townsfolk.models.base import Blank, Prompt
from townsfolk.society.deeds import so_many
from townsfolk.society.favours import LOAN_DAYS, Favour, Terms

ABOUT_GOODS = ("price", "discount", "gift", "loan")
_SHORTLIST, _QUOTED = 12, 3
_ANY, _OTHER = "unsaid", "other"
_ASKS = {
    "gift": ("to give them {}", "give it"),
    "loan": ("to lend them {}", "lend it"),
    "discount": ("for a lower price", "come down"),
    "order": ("to do something", "do it"),
}


@dataclass(frozen=True)
class Settled:
    direction: str = ""
    stated: str = ""
    """The books' own words, with which the reply begins, so that no model misquotes a figure."""
    favour: Favour | None = None
    not_on_offer: bool = False
    """Whether what was asked for is nothing that the books know of."""


async def settle(thought: Thought, intent: str, where: Callable[[Memory], bool]) -> Settled:
    turn, money = PlayerTurn.of(thought.details), thought.mind.commons.charter.money
    player, terms, favour = turn.player, turn.terms, None
    refusal = Settled(f"Refuse {player}, and say why. You hand nothing over.")
    if terms.shuns:
        return Settled(f"You will have no dealings with {player}. Say so.")
    if intent == "price":
        good, _ = await _wanted(thought, turn.words, counted=False)
        return Settled(stated=_quote(terms, good, money), not_on_offer=good == _OTHER)
    if intent == "discount":
        favour = Favour("discount")
    elif intent != "order":
        good, number = await _wanted(thought, turn.words, counted=intent == "loan")
        favour = Favour("gift", good)
        if intent == "loan":
            good = money if good == _ANY else good
            favour = Favour("loan", good, number or max(1, terms.loans.get(good, 0) // 2))
    if favour and not terms.allow(favour):
        return replace(refusal, not_on_offer=favour.good in (_OTHER, _ANY, ""))
    lot = so_many(favour.number, favour.good) if favour else ""
    asked = request(player, turn.words, intent, lot, FEELS[turn.stance].format(player))
    if (await decide(thought, replace(asked, where=where))).choice != asked.options[0]:
        return refusal
    if favour is None:
        return Settled("You are willing, but cannot leave or hand anything over just now.")
    cheaper = _quote(Terms(sells=terms.discounts), _ANY, money, len(terms.discounts))
    stated = {
        "gift": f"Here, take {lot}.",
        "loan": f"I'll lend you {lot}, for {LOAN_DAYS} days.",
        "discount": f"For you, today, {cheaper}",
    }
    return Settled(stated=stated[favour.kind], favour=favour)


def request(player: str, words: str, kind: str, lot: str = "", feeling: str = "") -> Situation:
    asks, agree = _ASKS[kind]
    text = f'{feeling} {player} asks you {asks.format(lot)}: "{words}"'.strip()
    return Situation("request", text, "Do you agree?", (agree, "refuse"), (player, words))


def _quote(terms: Terms, good: str, money: str, most: int = _QUOTED) -> str:
    if good == _OTHER:
        return "I do not deal in that."
    named = [*terms.sells][:most] if good in (_ANY, money) else [good]
    sides = (("sell", terms.sells), ("buy", terms.buys))
    said = [
        f"I {deal} {one} at {so_many(prices[one], money)} each."
        for deal, prices in sides
        for one in named
        if one in prices
    ]
    if said or not named:
        return " ".join(said) or "I have nothing to sell."
    elsewhere = f" Try {terms.sellers[good]}." if good in terms.sellers else ""
    return f"I have no {good} to sell.{elsewhere}"


async def _wanted(thought: Thought, words: str, counted: bool) -> tuple[str, int]:
    """Which good the words are about, and how many, or 0."""
    mind, charter = thought.mind, thought.mind.commons.charter
    goods = [*dict.fromkeys((charter.money, *charter.goods))] if charter.goods else []
    if len(goods) > _SHORTLIST:
        goods[1:] = sorted(goods[1:], key=lambda good: -mind.likeness(words, good))[:_SHORTLIST]
    if not goods:
        return _OTHER, 0
    examples = (
        ("What have you got for sale?", _ANY, 0),
        (f"Lend me a dozen {goods[0]}.", goods[0], 12),
        ("How much is a unicorn?", _OTHER, 1),
        (f"What does your {goods[-1]} cost?", goods[-1], 0),
    )
    blanks = Blank("good", "Good:", (_ANY, *goods, _OTHER)), Blank("many", "Number:", number=True)
    prompt = Prompt(
        task="goods",
        system=f"Say which good the speaker wants: {', '.join(goods)}, {_OTHER} or {_ANY}.",
        earlier=tuple(
            (f'"{line}"', f"Good: {good}" + f"\nNumber: {number}" * counted)
            for line, good, number in examples
        ),
        text=f'"{words}"',
        blanks=blanks[: 1 + counted],
    )

    def read(answer: dict[str, str]) -> tuple[str, int]:
        return answer["good"], round(number_in(answer.get("many", "")) or 0)

    return await thought.ask(Question(prompt, read, (_ANY, 0), reusable=True))
