"""An awake resident's trade: what it deals in and at what price, and when to run an errand."""

from __future__ import annotations

import asyncio
from dataclasses import replace

from townsfolk.language.goods import amounts_in, named_goods
from townsfolk.language.grammar import as_you
from townsfolk.mind.decide import Situation, decide
from townsfolk.mind.details import Errands, Unpriced
from townsfolk.mind.identity import Identity
from townsfolk.mind.plan import Entry
from townsfolk.mind.planning.day_plan import remember_plan
from townsfolk.mind.thought import Landing, Outcome, Question, Thought, choice
from townsfolk.models.base import Blank, Prompt
from townsfolk.society.charter import Charter
from townsfolk.world.clock import MINUTE

GO = "go now"
_PRICES = (1, 2, 3, 5, 8, 12, 20, 30, 50, 80, 120, 200, 500, 1000)
_MOST_GOODS = 3
_ERRAND = 25 * MINUTE


def errand(activity: str, place: str, holding: str, doing: str) -> Situation:
    text = f"{as_you(holding)} You are {doing}. You could break off for {activity}, at {place}."
    return Situation("reckon", text, "Do you go now?", (GO, "carry on"))


async def reckon(thought: Thought) -> Outcome:
    """It weighs its errands in turn, the most pressing first, until it takes one up."""
    mind, details = thought.mind, Errands.of(thought.details)
    for chosen, place in details.errands.items():
        people = mind.commons.names.named_in(chosen)
        about = mind.commons.names.without_names(chosen), *people
        aims = tuple(memory for memory in mind.seeds() if memory.text in mind.identity.aims)
        situation = errand(chosen, place, details.holding, details.doing)
        decision = await decide(thought, replace(situation, about=about, given=aims[:1]))
        if decision.choice == GO:
            break
    else:
        return lambda _: None
    passed_over = [*details.errands][[*details.errands].index(chosen) + 1 :]

    def land(at: Landing) -> None:
        entry = Entry(at.now, at.now + _ERRAND, chosen, place, importance=3)
        grounds = [memory.id for memory in decision.memories]
        entry = remember_plan(at.mind, entry, at.now, grounds)
        at.mind.revise(entry)
        at.link(decision, at.mind.stream.last_id)
        at.mind.change(reckoned=tuple(a for a in at.mind.state.reckoned if a not in passed_over))

    return land


def goods_in_goal(identity: Identity, charter: Charter) -> list[str]:
    """Those that its goal speaks of, unless its author has said what it does with goods."""
    calling = identity.calling
    declared = calling.target or calling.buys or calling.sells
    return [] if declared else named_goods(identity.goal, charter.goods)[:_MOST_GOODS]


async def appraise(thought: Thought) -> Outcome:
    """What an author left unsaid is asked of the model once."""
    identity, charter = thought.mind.identity, thought.mind.commons.charter
    named, details = goods_in_goal(identity, charter), Unpriced.of(thought.details)
    unpriced, purse = details.unpriced, details.purse
    wares = [good for good in named if good != charter.money]
    roles, prices = await asyncio.gather(
        asyncio.gather(*(thought.ask(_role(identity, good)) for good in wares)),
        asyncio.gather(*(thought.ask(_price(good, charter.money, purse)) for good in unpriced)),
    )
    sells, buys = (
        [g for g, r in zip(wares, roles, strict=True) if r == role] for role in ("sell", "buy")
    )
    target = amounts_in(identity.goal, [good for good in named if good not in sells])

    def land(at: Landing) -> None:
        at.prices = dict(zip(unpriced, prices, strict=True))
        if named:
            gathered = tuple(good for good in buys if good not in target)
            at.calling = replace(identity.calling, sells=tuple(sells), buys=gathered, target=target)

    return land


def _role(identity: Identity, good: str) -> Question[str]:
    system = "Say what the person means to do with the thing: sell, buy or neither."
    examples = {
        "Aim: Earn a dowry from my wool.\nThing: wool": "sell",
        "Aim: Lay in timber and hire men for a new barn.\nThing: timber": "buy",
        "Aim: Find out who poisoned the ale.\nThing: ale": "neither",
    }
    blank = Blank("role", choices=("sell", "buy", "neither"))
    return choice(
        "calling", system, examples, f"Aim: {identity.goal}\nThing: {good}", blank, "neither"
    )


def _price(good: str, money: str, purse: int) -> Question[int]:
    """Only prices that the town could pay are offered."""
    fitting = [price for price in _PRICES if purse / 100 <= price <= max(3, purse / 10)] or [1000]
    offered = {f"{price} {money}": price for price in fitting}
    prompt = Prompt(
        task="price",
        system="Give a fair market price for one of the thing.",
        earlier=(("People hold about 200 florins each.\nOne sack of wool:", "8 florins"),),
        text=f"People hold about {purse} {money} each.\nOne lot of {good}:",
        blanks=(Blank("price", choices=tuple(offered)),),
    )
    return Question(
        prompt, lambda answer: offered[answer["price"]], fitting[len(fitting) // 2], True
    )
