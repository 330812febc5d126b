"""The awake choose from what they remember; the dormant keep to what they chose."""

import pytest
from stories import MARKET, Scripted, rows

from townsfolk.society import factions, relations

BALLOT = """\
name: Ballot
start: 2026-03-02 18:00
society:
  offices: [{name: reeve, holder: Rafe Stone, term: 1d}]
residents:
  - {name: Rafe Stone, persona: The reeve.}
  - {name: Bess Oven, persona: The baker., seeks: reeve}
  - name: Milo Wheel
    regards: {Rafe Stone: 40}
    memories: [Bess Oven nursed my son.]
  - name: Sim Anvil
    regards: {Bess Oven: 40}
    memories: [Rafe Stone saved my forge.]
"""
OWING = MARKET.replace(
    "inventory: {gold: 30, flour: 6, bread: 3}", "inventory: {flour: 6}"
).replace("start: 2026-03-02 09:00", "start: 2026-03-02 10:00")


def grateful(prompt, _):
    """It votes for Bess if it remembers her kindness, whatever the books say of its regard."""
    return "Bess Oven" if "nursed" in prompt.text else "Rafe Stone"


def votes(town):
    return {v["resident"]: (v["choice"], v["by"]) for v in rows(town, "decisions", kind="vote")}


def deeds(town, kind):
    return [deed["text"] for deed in rows(town, "deeds", kind=kind)]


def test_the_awake_vote_on_what_they_remember_and_the_books_only_count(make):
    town = make(BALLOT)
    town.advance("24h")
    town.run("26h", model=Scripted(vote=grateful))
    cast = votes(town)
    assert (cast["Milo Wheel"], cast["Sim Anvil"]) == (
        ("Bess Oven", "model"),
        ("Rafe Stone", "model"),
    )
    assert deeds(town, "election") == [
        "Rafe Stone stays reeve, with votes of 3 for Rafe Stone and 1 for Bess Oven."
    ]


def test_someone_never_awake_votes_by_regard_and_asks_no_model(make):
    town = make(BALLOT)
    town.advance("26h")
    cast = votes(town)
    assert (cast["Milo Wheel"], cast["Sim Anvil"]) == (
        ("Rafe Stone", "routine"),
        ("Bess Oven", "routine"),
    )
    assert not rows(town, "calls", task="vote") + rows(town, "calls", task="leaning")


def test_a_dormant_vote_follows_the_leaning_that_was_formed_awake(make):
    town = make(BALLOT)
    town.run("40m", model=Scripted(leaning=grateful))
    town.advance("26h")
    cast = votes(town)
    assert (cast["Milo Wheel"], cast["Sim Anvil"]) == (
        ("Bess Oven", "routine"),
        ("Rafe Stone", "routine"),
    )
    assert len(rows(town, "decisions", kind="leaning")) == 4


def test_an_awake_holder_sets_the_tax_and_keeps_to_that_when_dormant(make):
    for choice, changes in (("raise it", 1), ("leave it as it is", 0)):
        town = make(MARKET.replace("09:00", "15:50").replace("4d", "30d"), f"{changes}.db")
        town.run("80m", model=Scripted(tax=choice))
        assert len(deeds(town, "tax_set")) == changes
        town.advance("8d")
        assert bool(deeds(town, "tax_set")) == bool(changes)


def test_credit_is_the_sellers_choice(make):
    town = make(OWING)
    town.run("1h", model=Scripted(request="refuse"))
    assert "Bess Oven refused Milo Wheel credit for bread." in deeds(town, "refusal")
    assert not deeds(town, "promise")


@pytest.mark.parametrize("fine", ["take the fine", "let it pass"])
def test_a_debtor_chooses_to_default_and_the_holder_whether_to_fine_it(make, fine):
    town = make(
        OWING.replace("flour: 6}\n    makes: {flour: 2}", "flour: 6}\n    makes: {gold: 40}")
    )
    model = Scripted(request="give credit", repay="break my promise", fine=fine)
    town.run("8h", model=model)
    [promised] = (deed["time"] for deed in rows(town, "deeds", kind="promise"))
    town.advance("63h")
    town.run("75h", model=model)
    [broken] = rows(town, "deeds", kind="broken")
    assert broken["time"][10:] == promised[10:]
    assert bool(deeds(town, "fine")) == (fine != "let it pass")


def test_someone_keeps_to_the_side_that_it_chose_whatever_its_regard(books):
    for doer, other in (("Sim", "Bess"), ("Bess", "Sim"), ("Sim", "Rafe")):
        relations.report(books, doer, other, "Something was done.", 60 if other == "Rafe" else -90)
    relations.after_talk(books, "Sim", "Bess", better=False)
    quarrel = factions.quarrel_before(books, "Rafe")
    books.lean("Rafe", "side", "stay out of it", ("Sim", "Bess"), quarrel.deed)
    factions.take_sides(books, "Rafe")
    assert books["Rafe"].side is None
    relations.report(books, "Bess", "Rafe", "Something more was done.", -30)
    factions.take_sides(books, "Rafe")
    assert books["Rafe"].side.leader == "Sim"
