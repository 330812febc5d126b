"""Games of rounds: residents choose, the books pay, and what happened is remembered."""

import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stories import Scripted, grouped, history, rows

from townsfolk import InputError, Town
from townsfolk.experiment.design import SHIPPED, read_design
from townsfolk.experiment.report import page
from townsfolk.experiment.tables import tables
from townsfolk.society.formula import Formula

TRUST = """\
for: 0m
seeds: [1]
interventions:
  - who: [Asha, Bram]
    game:
      name: the trust game
      rules: Whatever is sent is tripled.
      roles:
        - {name: sender, payoff: 10 - sent + back}
        - {name: trustee, payoff: 3 * sent - back}
      moves:
        - {name: sent, by: sender, question: "How much do you send?", choices: 0 to 10 by 2}
        - name: back
          by: trustee
          question: You were sent {sent}, which became {3 * sent}. How much do you return?
          choices: 0 to 30 by 5
          at_most: 3 * sent
measures: [{name: back, move: back}]
"""
POT = """\
for: 0m
seeds: [1]
interventions:
  - game:
      name: the pot game
      rules: The pot is shared.
      rounds: 3
      roles: [{name: player, players: 3, payoff: 10 - gift + total(gift) / 2}]
      moves: [{name: gift, question: "How much do you give?", choices: [0, 5, 10]}]
measures: [{name: gift, move: gift}, {name: trend, trend: gift}, {name: fined, move: punished}]
"""


def pot_with(keys):
    return POT.replace("      rounds: 3\n", f"      rounds: 3\n      {keys}\n")


def world(results, tmp_path, out="results"):
    return Town(tmp_path / out / results.runs[0].world)


def purses(town):
    return {r["name"]: r["inventory"].get("money", 0) for r in town.export("residents")}


def highest(_, blank):
    return max(blank.choices, key=int)


def test_a_later_move_sees_an_earlier_one_and_the_books_pay_by_the_formulas(
    study, conduct, make, tmp_path
):
    model = Scripted(play=lambda p, blank: "4" if "4" in blank.choices else highest(p, blank))
    results = conduct(path := study(TRUST), model)
    before, town = purses(make(path.with_name("town.yaml").read_text())), world(results, tmp_path)
    sent, back = rows(town, "decisions", kind="play")
    assert "You were sent 4, which became 12." in back["question"]
    assert back["options"] == ["0", "5", "10"] and results.values("As written", "back") == {1: 10}
    gains = {name: held - before[name] for name, held in purses(town).items()}
    assert gains == {sent["resident"]: 16, back["resident"]: 2, "Cleo Wynn": 0}
    recalled = town.recall(sent["resident"], "what I earned in the trust game")
    assert any(f"Back: {back['resident']} 10. I earned 16" in m["text"] for m in recalled)
    assert not any("trust" in m["text"] for m in rows(town, "memories", resident="Cleo Wynn"))


def test_players_who_answer_what_they_remember_give_less_in_each_round(study, conduct):
    def a_little_less(prompt, _):
        mine = re.findall(r"\bme (\d+)", prompt.text)
        return str(int(mine[-1]) - 5) if mine else "10"

    results = conduct(study(POT), Scripted(play=a_little_less))
    assert results.by_round("As written", "gift") == {1: 10, 2: 5, 3: 0}
    assert results.values("As written", "trend") == {1: -5}
    assert results.values("As written", "fined") == {1: 0}
    assert "By round: 10.00, 5.00, 0.00" in page(results)
    assert [row["payoff"] for row in tables(results)["rounds"]][::3] == [15, 13, 10]


def test_a_fine_costs_both_and_only_its_giver_knows_whose_it_was(study, conduct, tmp_path):
    def strict(prompt, blank):
        if "no" not in blank.choices:
            return "0" if prompt.resident == "Cleo Wynn" else "10"
        return next((choice for choice in blank.choices if choice.endswith("chose 0")), "no")

    results = conduct(study(pot_with("punishment: {cost: 1, fine: 4}")), Scripted(play=strict))
    first = {row["resident"]: row for row in tables(results)["rounds"] if row["round"] == 1}
    assert (first["Cleo Wynn"]["fined"], first["Cleo Wynn"]["payoff"]) == (8, 20 - 8)
    assert (first["Asha Noakes"]["punished"], first["Asha Noakes"]["payoff"]) == ("Cleo Wynn", 9)
    assert results.values("As written", "fined")[1] == pytest.approx(2 / 3)
    town = world(results, tmp_path)
    texts = {memory["id"]: memory["text"] for memory in town.export("memories")}
    last_gift = rows(town, "decisions", resident="Cleo Wynn")[-2]
    shown = [texts[id] for id in last_gift["memories"]]
    assert "After round 2 of the pot game I was fined 8 money." in shown
    assert not any("I fined" in text for text in shown)


def test_what_is_said_before_a_round_is_heard_and_can_change_the_move(study, conduct, tmp_path):
    model = Scripted(
        speech=lambda prompt, _: f"Let us all give ten, says {prompt.resident}.",
        play=lambda prompt, _: "10" if "give ten, says Bram" in prompt.text else "0",
    )
    quiet = conduct(study(POT), model, "quiet")
    results = conduct(study(pot_with("talk: true")), model)
    assert (quiet.values("As written", "gift"), results.values("As written", "gift")) == (
        {1: 0},
        {1: 10},
    )
    talks = grouped(world(results, tmp_path).export("utterances"), "conversation").values()
    assert [len(lines) for lines in talks] == [3, 3, 3]
    assert len({lines[0]["speaker"] for lines in talks}) == 3


def test_the_anonymous_learn_no_names_and_regrouping_keeps_roles(write, conduct):
    write("population: {size: 9}")
    text = TRUST.replace("  - who: [Asha, Bram]\n    game:", "  - game:").replace(
        "      roles:", "      anonymous: true\n      regroup: true\n      rounds: 4\n      roles:"
    )
    results = conduct(write(f"scenario: town.yaml\n{text}", "study.yaml"), model := Scripted())
    played = tables(results)["rounds"]
    for prompt in model.prompts:
        assert [name for name in results.people if name in prompt.text] == [prompt.resident]
    assert len(own := grouped(played, "resident")) == 8, "one is left over from the pairs"
    assert all(len({row["role"] for row in theirs}) == 1 for theirs in own.values())
    pairs = grouped(({**row, "at": (row["round"], row["group"])} for row in played), "at").values()
    assert all([row["role"] for row in pair] == ["sender", "trustee"] for pair in pairs)
    assert len({tuple(row["resident"] for row in pair) for pair in pairs}) > 4


def test_a_game_stopped_by_the_budget_ends_the_same_and_pays_for_nothing_twice(
    study, conduct, tmp_path
):
    path = study(pot_with("talk: true\n      punishment: {cost: 1, fine: 4}"))
    whole, model = conduct(path, Scripted(), "whole"), Scripted()
    assert conduct(path, model, max_calls=whole.bill.calls // 2).runs[0].status == "unfinished"
    assert conduct(path, model) == whole and len(model.prompts) == whole.bill.calls
    assert history(world(whole, tmp_path)) == history(world(whole, tmp_path, "whole"))


def test_a_default_taken_for_a_failed_answer_is_counted_as_missing(study, conduct):
    def fails_once(prompt, _):
        return "plenty" if prompt.resident == "Cleo Wynn" and "is round 3" in prompt.text else "5"

    [reading] = (
        conduct(study(POT), Scripted(play=fails_once)).readings("As written", "gift").values()
    )
    assert (reading.value, reading.counted, reading.missing) == (5, 8, 1)


def test_nobody_loses_more_than_it_has_and_the_town_lives_on(study, conduct, write, tmp_path):
    path = study(POT.replace("10 - gift", "0 - 99 - gift").replace("for: 0m", "for: 30m"))
    write(path.with_name("town.yaml").read_text() + "    inventory: {money: 7}\n")
    town = world(conduct(path), tmp_path)
    assert set(purses(town).values()) == {0}
    first = rows(town, "deeds", kind="payoff", doer="Cleo Wynn")[0]
    assert town.why(first["id"])["text"] == "Cleo Wynn lost 7 money in round 1 of the pot game."


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("10 - sent + back", "10 - snet", "sender's payoff, 'snet' is not known.*'sent'"),
        ("10 - sent + back", "\"__import__('os').getpid()\"", "cannot be worked out"),
        ("10 - sent + back", "9 ** 9 ** 9", "cannot be worked out"),
        ("10 - sent + back", "10 +", "is not a formula"),
        ("do you send?", "of {back}?", "move 'sent', 'back' is not known"),
        ("by: sender", "by: snder", "No role is called 'snder'.*'sender'"),
        ("0 to 10 by 2", "0 to 10 by 3", "equal steps"),
        ("0 to 10 by 2", "0 to 999999999", "from 2 to 21"),
        ("0 to 10 by 2", "[all, half, none]", "`all = 1`"),
        ("name: back\n", "name: return\n", "means something else"),
        ("at_most: 3 * sent", "worded: give {sent}", "must hold {back}"),
        ("at_most", "at_mots", "unknown key 'at_mots'.*'at_most'"),
        ("[Asha, Bram]", "Asha", "needs 2 players"),
        ("move: back", "move: bakc", "no move is called 'bakc'.*'back'"),
        ("move: back", "move: back, rounds: 2-3", "no round 3"),
    ],
)
def test_a_mistake_in_a_game_is_named_with_its_line(study, old, new, cause):
    with pytest.raises(InputError, match=rf"^\S*study.yaml:\d+: .*{cause}[^\n]*$"):
        read_design(study(TRUST.replace(old, new)))


def test_words_count_for_what_their_author_says(study, conduct):
    text = POT.replace("[0, 5, 10]", "[keep it = 0, share it = 8]")
    results = conduct(study(text), Scripted(play="share it"))
    assert {row["payoff"] for row in tables(results)["rounds"]} == {10 - 8 + 12}


@given(st.integers(-50, 50), st.integers(-50, 50))
def test_a_formula_is_exact_and_dividing_by_nothing_gives_nothing(a, b):
    known = {"a": Fraction(a), "b": Fraction(b)}
    assert Formula("0.1 * a + 0.2 * a - 0.3 * a").value(known) == 0
    assert Formula("2 × a – b").value(known) == 2 * a - b
    assert Formula("a / b").value(known) == (Fraction(a, b) if b else 0)
    assert Formula("max(a, b) if 0 < a <= b or not b else -a").value(known) == (
        max(a, b) if 0 < a <= b or not b else -a
    )


@pytest.mark.parametrize(
    ("name", "earned"), [("dictator", [100, 0]), ("ultimatum", [0, 0]), ("public-goods", [26] * 4)]
)
def test_a_shipped_game_pays_as_its_rules_say(conduct, write, name, earned):
    text = (SHIPPED / f"{name}.yaml").read_text().replace("seeds: 3", "seeds: 1")
    text = text.replace("towns/", f"{SHIPPED}/towns/").replace("rounds: 8-10", "rounds: 2")
    moves = {"keep 100 and give 0", "keep 80 and offer 20", "30", "keep 10 and put in 10", "no"}

    def move(_, blank):
        return next(choice for choice in blank.choices if choice in moves)

    results = conduct(write(text.replace("rounds: 10", "rounds: 2"), "s.yaml"), Scripted(play=move))
    assert [row["payoff"] for row in tables(results)["rounds"][: len(earned)]] == earned
