"""A town that nobody watches lives by routine, into a ledger that is true."""

import re
from collections import Counter
from functools import partial
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stories import APART, MARKET, Scripted, command, faithful, grouped, history, rows

from townsfolk import InputError, StoppedError, Town
from townsfolk.engine.interventions import set_tax
from townsfolk.models.roster import Choice
from townsfolk.runtime.access import intervene
from townsfolk.store import file, past


def flows(deeds, name, kind):
    gained, lost = Counter(), Counter()
    for moved in (t for deed in deeds if deed["kind"] == kind for t in deed["transfers"]):
        gained[moved["good"]] += moved["count"] * (moved["to"] == name)
        lost[moved["good"]] += moved["count"] * (moved["from"] == name)
    return +gained, +lost


def leaves(tree):
    return [leaf for child in tree["because"] for leaf in leaves(child)] or [tree]


@pytest.fixture(scope="module")
def month(tmp_path_factory):
    town = Town.create(
        tmp_path_factory.mktemp("month") / "w.db", "alderford", seed=1, model="dummy"
    )
    town.advance("30d")
    return town


@settings(max_examples=6)
@given(st.integers(0, 10**6), st.integers(10, 24 * 9))
def test_stocks_and_waking_memories_agree_with_the_ledger(tmp_path_factory, seed, hours):
    folder = tmp_path_factory.mktemp("ledger")
    (folder / "town.yaml").write_text(MARKET)
    town = Town.create(folder / "w.db", folder, seed=seed, model="dummy")
    stocks = {r["name"]: Counter(r["inventory"]) for r in town.export("residents")}
    town.advance(f"{hours}h")
    deeds = rows(town, "deeds")
    for deed in deeds:
        for moved in deed["transfers"]:
            assert (moved["from"] and moved["to"]) or deed["kind"] in ("make", "use")
            stocks.get(moved["from"], Counter())[moved["good"]] -= moved["count"]
            stocks.get(moved["to"], Counter())[moved["good"]] += moved["count"]
        assert all(count >= 0 for stock in stocks.values() for count in stock.values())
    assert {r["name"]: +Counter(r["inventory"]) for r in town.export("residents")} == {
        name: +stock for name, stock in stocks.items()
    }
    town.run(f"{hours * 60 + 1}m")
    woken = grouped(rows(town, "memories", source="ledger"), "resident")
    assert woken.keys() == stocks.keys()
    for name, memories in woken.items():
        assert len(memories) <= 6
        (made, needed), used = flows(deeds, name, "make"), flows(deeds, name, "use")[1]
        (got, gave), (taxes, taxed) = flows(deeds, name, "trade"), flows(deeds, name, "tax")
        gold = {"took in": got.pop("gold", 0), "spent": gave.pop("gold", 0)}
        gold |= {"collected taxes of": taxes["gold"], "paid taxes of": taxed["gold"]}
        truth = {"made": made, "used": needed + used, "sold": gave, "bought": got}
        truth |= {verb: Counter(gold=count) for verb, count in gold.items()}
        truth["went short on"] = Counter(day=len(rows(town, "deeds", kind="want", doer=name)))
        told = {}
        for memory in memories:
            if memory["deed"]:
                assert memory["text"].endswith(deeds[memory["deed"] - 1]["text"])
            elif company := re.fullmatch(r"Lately I have talked with (.*)\.", memory["text"]):
                met = {frozenset((d["doer"], d["other"])) for d in deeds if d["kind"] == "chat"}
                assert all({name, other} in met for other in re.split(", | and ", company[1]))
            else:
                for verb, lot in re.findall(r"I ([a-z ]+) (\d[^;.]*)", memory["text"]):
                    told[verb] = {g.rstrip("s"): int(n) for n, g in re.findall(r"(\d+) (\w+)", lot)}
        singular = {
            verb: {g.rstrip("s"): n for g, n in (+lot).items()} for verb, lot in truth.items()
        }
        assert told == {verb: lot for verb, lot in singular.items() if lot}


def test_a_month_needs_the_model_only_at_its_start_and_leaves_no_gaps(month):
    assert {call["time"] for call in month.export("calls")} == {month.stats()["start"]}
    assert month.stats()["calls"] <= 3 * month.stats()["residents"]
    for life in grouped(month.export("actions"), "resident").values():
        assert (life[0]["start"], life[-1]["end"]) == (
            month.stats()["start"],
            month.stats()["time"],
        )
        assert all(a["end"] == b["start"] for a, b in pairwise(life))


def test_a_character_who_does_not_persist_is_frozen_in_one_action(month):
    [action] = rows(month, "actions", resident="Lambert Tull")
    assert action["manner"] == "frozen"
    assert not any("Lambert" in deed["text"] for deed in month.export("deeds"))


def test_why_traces_an_upset_to_deeds(month):
    upsets = [n for n in month.society()["news"] if n["kind"] == "feud" or "replaces" in n["text"]]
    assert upsets
    for upset in upsets:
        roots = {leaf["deed"] for leaf in leaves(month.why(upset["id"]))}
        assert roots & {"tax_set", "trade", "refusal", "quarrel", "broken"}
    shown = command("why", month.path, upsets[0]["id"]).stdout
    assert shown.startswith(upsets[0]["text"]) and "└─" in shown
    assert upsets[0]["text"] in command("society", month.path).stdout
    with pytest.raises(InputError, match="no deed 999999"):
        month.why(999_999)


def test_every_change_of_regard_has_a_cause_that_why_shows(month):
    quarrel = rows(month, "deeds", kind="quarrel")[0]
    tree = month.why(quarrel["other"], quarrel["time"][:10] + " 23:59", about=quarrel["doer"])
    assert tree["because"] and all(
        cause.get("change") or cause["kind"] == "author" for cause in tree["because"]
    )
    assert {"resident": quarrel["other"], "for": quarrel["doer"], "change": -12} in quarrel[
        "regard"
    ]


def test_a_dormant_resident_is_interviewed_from_its_ledger_and_nothing_changes(month):
    before = month.stats()["memories"]
    found = month.recall("Joan Crumb", "Lately I made bread and used flour", top=20)
    assert any(re.match(r"Lately I made \d+ bread", memory["text"]) for memory in found)
    assert month.stats()["memories"] == before


def test_a_goal_in_words_becomes_trades_with_no_prices_or_rules_declared(shared, tmp_path):
    town = Town.create(tmp_path / "w.db", shared / "scenarios/forge.yaml", model="dummy")
    role = Scripted(calling=lambda p, _: "sell" if "selling" in p.text else "buy", price="8 gold")
    town.advance("7d", model=role)
    smith, reeve, ferryman = town.export("residents")
    assert smith["inventory"]["gold"] > 300 and smith["progress"] == min(
        1, smith["inventory"]["gold"] / 400
    )
    assert smith["inventory"]["ore"] + reeve["inventory"]["ore"] == 40
    assert smith["inventory"]["gold"] + reeve["inventory"]["gold"] == 720
    assert ferryman["attention"] == "frozen" and town.stats()["calls"] <= 2 * 3 * 7

    def aims_on_his_mind():
        with file.reading(town.path) as connection:
            state = past.mind_state(connection, "Hob Garrick", past.header(connection).step)
        return [topic for topic in state.topics if topic.own]

    assert aims_on_his_mind()
    town.run("169h")
    assert smith["progress"] == 1 and not aims_on_his_mind()


def test_news_passes_word_for_word_and_can_be_traced(make):
    town = make(APART)
    town.whisper("Asha", "The zeppelin has landed.", model=faithful())
    town.advance("3d")
    assert ["Asha Noakes", "Bram Ødegård", "Cleo Wynn"] in town.trace("the zeppelin")["paths"]


def test_an_interrupted_advance_keeps_its_target_and_its_history(make):
    whole, broken = make(MARKET, "whole.db"), make(MARKET, "broken.db")
    whole.advance("6d")

    def interrupt(progress):
        if progress.until > progress.time > broken_at[-1] and len(broken_at) < 3:
            broken_at.append(progress.time)
            raise StoppedError

    broken_at = [broken.time]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("townsfolk.engine.clock._SAVE_EVERY_SECONDS", 0.01)
        for _ in range(2):
            with pytest.raises(StoppedError):
                broken.advance("6d", on_progress=interrupt)
    broken.advance("6d")
    assert history(broken) == history(whole)
    broken.advance("1d")
    assert (broken.time - whole.time).days == 1


def test_a_society_has_the_same_history_when_stopped_or_forked(make, tmp_path):
    whole, halves = make(MARKET, "whole.db"), make(MARKET, "halves.db")
    whole.run("2d")
    for end in ("5h", "9h", "2d"):
        halves.run(end)
    fork = whole.fork(tmp_path / "fork.db", "2026-03-03 10:00")
    fork.run("2d")
    assert history(halves) == history(whole) == history(fork)
    assert rows(whole, "deeds", kind="trade")


def test_someone_awake_who_resents_a_tax_says_so_to_its_holder(make):
    town = make(MARKET.replace("work: Ale House", "work: Green"))
    model = faithful(regard="hurt")
    intervene(town.path, Choice(model), partial(set_tax, office="reeve", rate=40))
    town.run("2d", model=model)
    complaints = rows(town, "utterances", text="The tax is too high.")
    assert complaints and all(line["listeners"][0] == "Rafe Stone" for line in complaints)
    assert rows(town, "deeds", kind="quarrel", other="Rafe Stone")


def test_taking_stock_asks_the_model_only_about_a_new_errand(make):
    town, model = make(MARKET), faithful(reckon=lambda _, blank: blank.choices[0])
    town.run("12h", model=model)
    asked = rows(town, "calls", task="reckon")
    assert 0 < len(asked) <= 12, "of 288 looks"
    errand = next(a for a in rows(town, "actions") if re.match("buying|offering", a["activity"]))
    assert town.why(errand["resident"], errand["start"].replace("T", " ")[:16])["because"]
    assert any("nails" in deed["text"] for deed in rows(town, "deeds", kind="trade"))
    town.run("1d", model=model)
    assert any(
        "of the 200 gold that you aim for" in p.text for p in model.prompts if p.task == "day_plan"
    )
