"""What an author may write about goods and offices, and the mistakes that are caught."""

import pytest
from stories import MARKET

from townsfolk import InputError
from townsfolk.scenario.sources import load_scenario


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("needs: {flour: 2}", "needs: {flower: 2, flours: 1}", "Did you mean 'flour'?"),
        ("buys: [nails]", "buys: [Nails]", "Did you mean 'nails'?"),
        ("holder: Rafe Stone", "holder: Raf Stone", "Did you mean 'Rafe Stone'?"),
        ("buys: [nails]", "seeks: mayor", "there is no office 'mayor'"),
        ("buys: [nails]", "regards: {Sim: -20}", "Did you mean 'Sim Anvil'?"),
        ("money: gold", "money: GOLD", "Did you mean 'gold'?"),
        ("nails: 10}", "nail: 10}", "Did you mean 'nails'?"),
        ("{gold: 30,", "{Gold: 30,", "is spelt 'gold' elsewhere"),
        ("makes: {flour: 2}", "makes: {flours: 2}", "is spelt 'flour' elsewhere"),
        ("tax: 10%", "tax: 0.1", "not a whole percentage"),
        ("most_tax: 30%", "most_tax: 5", "below `tax:`"),
        ("term: 4d", "term: 4h", "whole days"),
        ("bread: 5, flour", "gold: 5, flour", "is the money"),
        ("makes: {flour: 2}", "makes: {flour: -2}", "at least 0"),
        ("sells: [nails]", "needs: {nails: 1}", "goes with `makes:`"),
    ],
)
def test_a_mistake_is_named_with_its_line(write, right, wrong, said):
    line = MARKET[: MARKET.index(right)].count("\n") + 1
    with pytest.raises(InputError) as refusal:
        load_scenario(write(MARKET.replace(right, wrong, 1)))
    assert f"town.yaml:{line}: " in str(refusal.value) and said in str(refusal.value)


def test_goods_keep_their_authors_spelling(write):
    town = load_scenario(write(MARKET.replace("nails", "Horse-shoe Nails")))
    assert town.charter.prices["Horse-shoe Nails"] == 10
    assert town.residents[2].calling.sells == ("Horse-shoe Nails",)


def test_a_lone_character_sheet_has_every_effect(write):
    sheet = """\
inventory: {gold: 5}
agent_config:
  persona: A toll keeper
  memory_retrieval: top_k=2
  autonomous_goal: Save 90 gold
  interaction_style: Curt
  persistence_mode: false
"""
    town = load_scenario(write(sheet))
    [keeper] = town.residents
    assert (keeper.persona, keeper.goal) == ("A toll keeper. Curt.", "Save 90 gold")
    assert (keeper.top_k, keeper.persistent, town.charter.money) == (2, False, "gold")
