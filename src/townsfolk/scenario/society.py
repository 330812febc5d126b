"""From what an author wrote about goods and offices to a society's rules."""

from __future__ import annotations

import difflib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from townsfolk.language.goods import COINS
from townsfolk.mind.identity import Identity
from townsfolk.scenario.document import Document, Where
from townsfolk.scenario.files import folded
from townsfolk.scenario.schema import ResidentSpec, SocietySpec
from townsfolk.society.charter import Calling, Charter, Office
from townsfolk.text import suggestion

MOST_GOODS = 200
_USUAL_PURSE = 50
_NO_CALLING = Calling()


def calling_of(spec: ResidentSpec) -> Calling:
    sells = tuple(spec.makes) if spec.sells is None else tuple(spec.sells)
    lots = spec.makes, spec.needs, spec.uses
    calling = Calling(*lots, sells, tuple(spec.buys), spec.target, spec.seeks, spec.regards)
    return _NO_CALLING if calling == _NO_CALLING else calling


def charter_of(document: Document, spec: SocietySpec, residents: Sequence[Identity]) -> Charter:
    names = [resident.name for resident in residents]
    for n, office in enumerate(spec.offices):
        where = ("society", "offices", n)
        if office.holder not in names:
            hint = suggestion(office.holder, names)
            document.problem((*where, "holder"), f"nobody is called '{office.holder}'. {hint}")
        if office.most_tax is not None and office.most_tax < office.tax:
            document.problem((*where, "most_tax"), f"this is below `tax:`, which is {office.tax}.")
        if office.name in (earlier.name for earlier in spec.offices[:n]):
            document.problem(where, f"'{office.name}' is there twice. Give each its own name.")
    held = Counter(good for r in residents for good, _ in r.inventory if good.lower() in COINS)
    money = spec.money or next((good for good, _ in held.most_common(1)), Charter.money)
    if money in spec.prices:
        document.problem(("society", "prices", money), f"'{money}' is the money, and has no price.")
    offices = tuple(
        Office(o.name, o.holder, o.term, o.tax, o.most_tax or o.tax, o.fine) for o in spec.offices
    )
    usual_purse = {money: _USUAL_PURSE} if spec.money or held else {}
    purse = usual_purse if spec.players_bring is None else spec.players_bring
    rules = (
        spec.prices,
        spec.uses,
        offices,
        purse,
        spec.beat,
        spec.most_awake,
        spec.romance,
    )
    charter = Charter(money, (), *rules)
    lots = {"uses": spec.uses, "prices": spec.prices, "players_bring": purse}
    wanted: list[tuple[Where, str]] = [(("society", "money"), money)] * bool(spec.money)
    wanted += [(("society", key, g), g) for key, lot in lots.items() for g in lot if g != money]
    return with_goods_of(document, charter, residents, (), wanted)


def with_goods_of(
    document: Document,
    charter: Charter,
    residents: Sequence[Identity],
    others: Sequence[Identity] = (),
    also_wanted: Sequence[tuple[Where, str]] = (),
) -> Charter:
    """Checks the names in these residents' callings, and takes in their goods."""
    had = {*charter.goods, *(g for r in residents for g in (*dict(r.inventory), *r.calling.makes))}
    wanted = [*also_wanted, *(w for n, r in enumerate(residents) for w in _wanted(n, r.calling))]
    goods = had | {good for _, good in wanted}
    if len(goods) > MOST_GOODS:
        document.problem(("residents",), f"a town has at most {MOST_GOODS} kinds of goods.")
        return charter
    spelt = {_singular(good): good for good in charter.goods}
    for n, resident in enumerate(residents):
        for key, lot in (
            ("inventory", dict(resident.inventory)),
            ("makes", resident.calling.makes),
        ):
            for good in (good for good in lot if spelt.setdefault(_singular(good), good) != good):
                message = f"'{good}' is spelt '{spelt[_singular(good)]}' elsewhere. Choose one."
                document.problem(("residents", n, key, good), message)
    for where, good in wanted:
        # What nobody has may be for a player to bring, unless it looks like a misspelling.
        near = [] if good in had else difflib.get_close_matches(_singular(good), spelt, 1, 0.8)
        if near:
            document.problem(
                where, f"nobody has or makes '{good}'. Did you mean '{spelt[near[0]]}'?"
            )
    names, offices = {r.name for r in (*residents, *others)}, [o.name for o in charter.offices]
    for n, resident in enumerate(residents):
        if (seeks := resident.calling.seeks) and seeks not in offices:
            hint = suggestion(seeks, offices)
            document.problem(("residents", n, "seeks"), f"there is no office '{seeks}'. {hint}")
        for name in resident.calling.regards.keys() - names:
            hint = suggestion(name, sorted(names))
            document.problem(
                ("residents", n, "regards", name), f"nobody is called '{name}'. {hint}"
            )
        if resident.calling.needs and not resident.calling.makes:
            document.problem(("residents", n, "needs"), "`needs:` goes with `makes:`. Try `uses:`.")
    return replace(charter, goods=tuple(sorted(goods | {charter.money} if goods else ())))


def _singular(good: str) -> str:
    return folded(good).removesuffix("s")


def _wanted(n: int, calling: Calling) -> Iterator[tuple[Where, str]]:
    for key in ("needs", "uses", "sells", "buys", "target"):
        yield from ((("residents", n, key), good) for good in getattr(calling, key))
