from datetime import datetime, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from stories import HAMLET, history, rows

from townsfolk import InputError
from townsfolk.mind.memory import Memory, Stream, retrieval
from townsfolk.mind.memory.relevance import Searcher
from townsfolk.mind.settings import Retrieval
from townsfolk.models.dummy import DummyEmbedder
from townsfolk.store.vectors import rounded

NOON = datetime(2026, 1, 1, 12)
PAPER = "settings:\n  retrieval:\n    method: paper\n"
TUNED = PAPER + "".join(
    f"    {line}\n"
    for line in "recency: 0.5,importance: 2,relevance: 3,decay: 0.8,top_k: 7".split(",")
)


def embed(text):
    return rounded(DummyEmbedder().embed(text))


def ranked(stream, query, method="hybrid"):
    return list(retrieval.ranked(stream, query, NOON, Searcher(embed), Retrieval(method=method)))


def min_max(values):
    return [(value - min(values)) / (max(values) - min(values)) for value in values]


def stream_of(*memories):
    stream = Stream()
    for id, (hours_ago, importance, text) in enumerate(memories):
        time = NOON - timedelta(hours=hours_ago)
        stream.add(Memory(id, "A", time, "seed", "seeded", text, importance), embed(text))
    return stream


@pytest.mark.parametrize(
    ("settings", "weights", "decay", "top_k"),
    [(PAPER, (1, 1, 1), 0.995, 5), (TUNED, (0.5, 2, 3), 0.8, 7)],
)
def test_the_papers_method_agrees_with_its_formula_worked_out_by_hand(
    make, settings, weights, decay, top_k
):
    town, query = make(HAMLET + settings), "lunch with Asha at the Tea Room"
    town.run("30h")
    memories = rows(town, "memories", resident="Bram Ødegård")
    ages = [town.time - datetime.fromisoformat(m["last_retrieved"]) for m in memories]
    terms = {
        "recency": min_max([decay ** (age.total_seconds() / 3600) for age in ages]),
        "importance": min_max([m["importance"] for m in memories]),
        "relevance": min_max(
            [
                sum(float(a * b) for a, b in zip(embed(m["text"]), embed(query), strict=True))
                for m in memories
            ]
        ),
    }
    expected = {m["id"]: {t: terms[t][n] for t in terms} for n, m in enumerate(memories)}
    for parts in expected.values():
        parts["score"] = sum(w * part for w, part in zip(weights, parts.values(), strict=True))

    found = town.recall("Bram", query, top=10_000)

    assert len(found) == len(memories) > 50
    for memory in found:
        wanted = expected[memory["id"]]
        assert {name: memory[name] for name in wanted} == pytest.approx(wanted, abs=1e-5)
    assert [m["score"] for m in found] == sorted((m["score"] for m in found), reverse=True)
    assert town.recall("Bram", query) == found[:top_k]


def test_a_residents_own_retrieval_refreshes_recency_and_a_users_look_does_not(make):
    town = make()
    town.run("1d")
    before = history(town)
    town.recall("Bram", "the bassoon")
    assert history(town) == before
    [boss] = rows(town, "memories", text="Asha Noakes is my boss.")
    assert boss["last_retrieved"] > boss["time"]


def test_ties_scale_to_a_half_and_the_newer_memory_comes_first():
    found = ranked(stream_of((1, 4, "rain"), (1, 4, "rain")), "sun", "paper")
    assert [(r.memory.id, r.recency, r.importance, r.relevance) for r in found] == [
        (1, 0.5, 0.5, 0.5),
        (0, 0.5, 0.5, 0.5),
    ]


@given(st.lists(st.tuples(st.integers(0, 10**5), st.integers(1, 10), st.text(max_size=20))))
def test_every_term_lies_between_zero_and_one(memories):
    found = ranked(stream_of(*memories), "tea")
    assert len(found) == len(memories)
    assert all(0 <= term <= 1 for r in found for term in (r.recency, r.importance, r.relevance))


def test_a_snapshot_is_untouched_by_what_happens_after_it():
    stream = stream_of((5, 1, "old"), (1, 1, "new"))
    snapshot = stream.snapshot()
    before = ranked(snapshot, "old")
    stream.refresh([0], NOON)
    for id in range(2, 200):
        stream.add(Memory(id, "A", NOON, "seed", "seeded", "old", 9), np.ones(256, np.float32))
    ranked(stream, "old")
    assert ranked(snapshot, "old") == before


def test_an_unknown_or_ambiguous_name_gets_the_nearest(wrenmouth):
    with pytest.raises(InputError, match="Did you mean 'Marit Oake'"):
        wrenmouth.recall("Marrit Oak", "bread")
    with pytest.raises(InputError, match=r"More than one.*Hester Quill.*Ambrose Quill"):
        wrenmouth.recall("Quill", "books")
