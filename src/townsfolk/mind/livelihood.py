"""What an author left unsaid about a living: asked of the model once, checked and stored."""

from __future__ import annotations

import asyncio
from dataclasses import replace

from townsfolk.language.goods import amounts_in, named_goods
from townsfolk.mind.details import Unpriced
from townsfolk.mind.identity import Identity
from townsfolk.mind.thought import Landing, Outcome, Question, Thought
from townsfolk.models.base import Blank, Prompt
from townsfolk.society.charter import Charter

_PRICES = (1, 2, 3, 5, 8, 12, 20, 30, 50, 80, 120, 200, 500, 1000)
_MOST_GOODS = 3


def goods_in_goal(identity: Identity, charter: Charter) -> list[str]:
    """Those that its goal speaks of, unless its author has said what it does with goods."""
    calling = identity.calling
    declared = calling.target or calling.buys or calling.sells
    return [] if declared else named_goods(identity.goal, charter.goods)[:_MOST_GOODS]


async def appraise(thought: Thought) -> Outcome:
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
    prompt = Prompt(
        task="calling",
        system="Say what the person means to do with the thing: sell, buy or neither.",
        earlier=(
            ("Aim: Earn a dowry from my wool.\nThing: wool", "sell"),
            ("Aim: Lay in timber and hire men for a new barn.\nThing: timber", "buy"),
            ("Aim: Find out who poisoned the ale.\nThing: ale", "neither"),
        ),
        text=f"Aim: {identity.goal}\nThing: {good}",
        blanks=(Blank("role", choices=("sell", "buy", "neither")),),
    )
    return Question(prompt, lambda answer: answer["role"], "neither", reusable=True)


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
