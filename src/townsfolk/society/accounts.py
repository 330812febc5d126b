"""The ledger in a few sentences, for whoever has been away. Rules write them, so they are true."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from townsfolk.society.deeds import PUBLIC, Deed, in_words, so_many
from townsfolk.text import listed
from townsfolk.world.clock import say_date

_MOST_NEWS, _MOST_TOLD = 3, 10
_NEWS = {"feud": 4, "election": 3, "peace": 3, "tax_set": 2, "price": 1}


class Line(NamedTuple):
    text: str
    importance: int
    deed: int | None = None


def recollection(name: str, money: str, deeds: Sequence[Deed]) -> list[Line]:
    """`deeds` are its own and the public ones. Its wrongs and favours it remembers already."""
    mine = [deed for deed in deeds if name in (deed.doer, deed.other)]
    lines = [Line(text, 3) for text in (_work(name, mine), _trade(name, money, mine)) if text]
    company = Counter(d.other if d.doer == name else d.doer for d in mine if d.kind == "chat")
    if company:
        lines.append(
            Line(f"Lately I have talked with {listed(n for n, _ in company.most_common(3))}.", 3)
        )
    return lines + [Line(_dated(deed), 6, deed.id) for deed in _news(deeds, _MOST_NEWS)]


def account(name: str, deeds: Sequence[Deed]) -> list[str]:
    """For a player who returns: what became of its own affairs, and the town's news."""
    own = [d for d in deeds if name in (d.doer, d.other) and d.kind not in PUBLIC][-_MOST_TOLD:]
    told = sorted([*own, *_news(deeds, _MOST_TOLD)], key=lambda deed: deed.id)
    return [_dated(deed) for deed in told]


def _news(deeds: Sequence[Deed], most: int) -> list[Deed]:
    """A tax or a price that has changed again is old news."""
    latest = {deed.good: deed for deed in deeds if deed.kind in ("price", "tax_set")}
    public = [*(d for d in deeds if d.kind in ("election", "feud", "peace")), *latest.values()]
    weightiest = sorted(public, key=lambda deed: (-_NEWS[deed.kind], -deed.id))[:most]
    return sorted(weightiest, key=lambda deed: deed.id)


def _dated(deed: Deed) -> str:
    return f"On {say_date(deed.time)}: {deed.text}"


def _work(name: str, deeds: Sequence[Deed]) -> str:
    made, used = _flows(name, deeds, "make", "use")
    parts = [f"{verb} {in_words(lot)}" for verb, lot in (("made", made), ("used", used)) if lot]
    if days := sum(deed.kind == "want" for deed in deeds):
        parts.append(f"went short on {so_many(days, 'days')}")
    return f"Lately I {'; I '.join(parts)}." if parts else ""


def _trade(name: str, money: str, deeds: Sequence[Deed]) -> str:
    got, gave = _flows(name, deeds, "trade")
    earned, spent = got.pop(money, 0), gave.pop(money, 0)
    taxed = _flows(name, deeds, "tax")

    def parts() -> Iterator[str]:
        yield from (
            f"{verb} {in_words(lot)}" for verb, lot in (("sold", gave), ("bought", got)) if lot
        )
        sums = {"took in": earned, "spent": spent}
        sums |= {"collected taxes of": taxed[0][money], "paid taxes of": taxed[1][money]}
        yield from (f"{verb} {so_many(number, money)}" for verb, number in sums.items() if number)

    return f"Lately I {'; I '.join(said)}." if (said := list(parts())) else ""


def _flows(name: str, deeds: Sequence[Deed], *kinds: str) -> tuple[Counter[str], Counter[str]]:
    """What came in, and what went out."""
    gained, lost = Counter[str](), Counter[str]()
    for giver, taker, good, number in (t for d in deeds if d.kind in kinds for t in d.transfers):
        if name in (giver, taker):
            (gained if taker == name else lost)[good] += number
    return gained, lost
