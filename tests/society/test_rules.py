"""The rules keep the books, whatever anyone tries."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from townsfolk.actions import errands
from townsfolk.actions.action import Refusal, Scene
from townsfolk.actions.goods import Give, Trade
from townsfolk.society import elections, factions, market, offices, promises, relations, work
from townsfolk.society.deeds import Tale
from townsfolk.society.favours import Favour, grant
from townsfolk.society.standing import HALF_LIFE
from townsfolk.world.clock import DAY, HOUR

RESIDENTS = ["Sim", "Bess", "Rafe"]
lots = st.dictionaries(st.sampled_from(["gold", "bread", "nails"]), st.integers(1, 40), max_size=2)
pairs = st.permutations([*RESIDENTS, "Pat"]).map(lambda names: names[:2])
moves = st.tuples(
    st.sampled_from("trade credit give promise day errands".split()), pairs, lots, lots
)


class FaceToFace(Scene):
    def check_beside(self, other):
        pass


def take(books, name, action):
    """The last deed in the books, or why the action was refused."""
    try:
        action.take(FaceToFace(None, books, name, "", books.now, books.now))
    except Refusal as refusal:
        return refusal
    return books.fresh[-1] if books.fresh else None


def trade(books, name, *terms):
    return take(books, name, Trade(*terms))


def give(books, name, *gift):
    return take(books, name, Give(*gift))


def totals(books):
    return sum((Counter(standing.goods) for standing in books.people.values()), Counter())


def a_day(books):
    books.time += DAY
    for name in books.people:
        for promise in books[name].owes:
            deed = promise.due <= books.now and promises.fall_due(books, name, promise.id)
            if deed and deed.kind == "broken":
                for office in offices.able_to_fine(books, name):
                    offices.fine_by_habit(books, office, deed)
    for name in RESIDENTS:
        for chore in (work.work, work.use, offices.pay_taxes, offices.govern):
            chore(books, name)
        books.change(name, tried=())


def cheat(books, victim="Sim"):
    promise = promises.make(books, "Pat", victim, "gold", 20, books.now + HOUR)
    return promises.fall_due(books, "Pat", promise.id)


@given(st.lists(moves, max_size=40))
def test_goods_are_conserved_but_for_declared_making_and_using(shop, moves):
    books = shop()
    expected = totals(books)
    for move, (name, other), mine, theirs in moves:
        if move in ("trade", "credit"):
            trade(books, name, other, mine, theirs, books.now + DAY if move == "credit" else None)
        elif move == "give":
            give(books, name, other, mine)
        elif move == "promise":
            for good, number in mine.items():
                promises.make(books, name, other, good, number, books.now + DAY)
        elif move == "day":
            a_day(books)
        elif move == "errands" and name != "Pat":
            while errand := next(errands.errands(books, name, lambda _: True), None):
                take(books, name, errand)
        assert all(n >= 0 for standing in books.people.values() for n in standing.goods.values())
    for deed in books.fresh:
        if deed.kind == "make":
            expected.update(books[deed.doer].calling.makes)
            expected.subtract(books[deed.doer].calling.needs)
        elif deed.kind == "use":
            expected.subtract(books.charter.uses)
    assert totals(books) == +expected


def test_a_trade_needs_both_sides(books):
    refusals = {
        "too_little": ({"gold": 19}, {"nails": 2}),
        "lacking": ({"gold": 101}, {"nails": 2}),
        "not_for_sale": ({"gold": 99}, {"bread": 1}),
        "unclear": ({"gold": 1}, {"gold": 60}),
    }
    for reason, terms in refusals.items():
        assert trade(books, "Pat", "Sim", *terms).reason == reason
    assert trade(books, "Pat", "Bess", {"bread": 1}, {"gold": 1}).reason == "unwanted"
    assert not books.fresh
    deed = trade(books, "Pat", "Sim", {"gold": 20}, {"nails": 2})
    assert deed.text == "Pat bought 2 nails from Sim for 20 gold."
    assert (books.held("Pat", "nails"), books.held("Sim", "gold")) == (2, 80)


def test_a_grudge_raises_prices_ends_credit_and_fades(books):
    def on_credit():
        return trade(books, "Pat", "Sim", {"gold": 14}, {"nails": 1}, books.now + DAY)

    assert market.asking(books, "Sim", "Pat", "nails") == 10
    breach = cheat(books)
    assert books.causes("Sim", "Pat", -1) == [breach.id]
    assert market.asking(books, "Sim", "Pat", "nails") == 14
    assert market.asking(books, "Sim", "Bess", "nails") == 10
    assert on_credit().reason == "no_credit"
    books.time += HALF_LIFE
    assert books.regard("Sim", "Pat") == -22


def test_paying_late_mends_most_of_a_grudge_and_two_wrongs_end_all_dealing(books):
    cheat(books)
    paid = give(books, "Pat", "Sim", {"gold": 20})
    assert (paid.kind, books["Pat"].owes, books.regard("Sim", "Pat")) == ("mended", (), -15)
    cheat(books)
    assert trade(books, "Pat", "Sim", {"gold": 50}, {"nails": 1}).reason == "shunned"


def test_a_friend_gets_a_discount_and_one_gift_a_day_but_never_money(books):
    give(books, "Pat", "Sim", {"gold": 80})
    assert market.asking(books, "Sim", "Pat", "nails") == 8
    asked = [Favour("gift", good) for good in ("gold", "nails", "nails")]
    assert [grant(books, "Sim", "Pat", favour) for favour in asked] == [False, True, False]


def test_a_loan_stays_within_the_lenders_credit_and_is_the_only_one(books):
    most = min(market.credit(books, "Sim", "Pat"), books.held("Sim", "gold"))
    asked = [Favour("loan", "gold", number) for number in (most + 1, -5, most, 1)]
    assert [grant(books, "Sim", "Pat", favour) for favour in asked] == [False, False, True, False]


def test_crumbs_flattery_and_penny_promises_buy_no_friend(books):
    for _ in range(20):
        relations.spoken_to(books, "Sim", "Pat", kindly=True)
        promises.make(books, "Pat", "Sim", "gold", 1, books.now + DAY)
        give(books, "Pat", "Sim", {"gold": 2})
    assert market.asking(books, "Sim", "Pat", "nails") == 10


def test_gossip_sways_once_and_a_friend_of_the_doer_blames_the_victim(books):
    tale = Tale(cheat(books).id, "Pat", "Sim", -45)
    give(books, "Pat", "Rafe", {"gold": 50})
    for listener in ("Bess", "Bess", "Rafe"):
        relations.hear(books, listener, "Sim", tale)
    assert books.regard("Bess", "Pat") == -18
    assert books.regard("Rafe", "Pat") > 0 > books.regard("Rafe", "Sim")


def test_a_tax_is_paid_on_takings_and_resented_into_a_dormant_vote(books):
    trade(books, "Pat", "Sim", {"gold": 100}, {"nails": 10})
    offices.set_tax(books, "reeve", 60)
    for name in RESIDENTS:
        offices.pay_taxes(books, name)
    assert books.held("Rafe", "gold") == 160
    assert elections.by_habit(books, "Sim", "reeve", ["Rafe", "Bess"])[0] == "Bess"


def test_enemies_gather_sides_feud_and_make_peace(books):
    books.enrol("Tom", books["Sim"])
    books.enrol("Una", books["Bess"])
    for doer, other, sway in [("Sim", "Bess", -90), ("Bess", "Sim", -90)] + [
        (leader, friend, 80)
        for leader, friend in (("Sim", "Tom"), ("Sim", "Rafe"), ("Bess", "Una"))
    ]:
        relations.report(books, doer, other, "Something was done.", sway)
    while not any(deed.kind == "feud" for deed in books.fresh):
        books.time += HOUR
        relations.meet(books, "Sim", "Bess", "rude")
        for name in ("Tom", "Rafe", "Una"):
            factions.take_sides(books, name)
        assert len(books.fresh) < 100
    refused = trade(books, "Una", "Tom", {"gold": 20}, {"nails": 1})
    assert refused.reason == "shunned"
    books.time += 3 * HALF_LIFE
    factions.take_sides(books, "Sim")
    assert books.fresh[-1].kind == "peace" and not factions.at_feud(books, "Una", "Tom")
