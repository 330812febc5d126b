"""What is kept small comes back as it went in."""

import base64
from dataclasses import replace
from datetime import datetime
from types import SimpleNamespace

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st
from sqlalchemy import select
from stories import HAMLET

from townsfolk import Answer, Town
from townsfolk.store import calls, file, past, tables, texts, vectors
from townsfolk.store.call_log import Ledger

SECRET = "the key to the strongbox lies under the third flagstone from the hearth"


def call(key, prompt):
    return calls.Call(key, datetime(2026, 1, 1), "Bram", "speech", "dummy", prompt, {"a": key})


def test_a_day_of_25_residents_takes_under_6_mb(wrenmouth):
    assert wrenmouth.stats()["resident_days"] == 50
    assert wrenmouth.path.stat().st_size / 2 < 6_000_000


@given(st.integers(0, 2**32), st.integers(1, 3072))
def test_a_rounded_vector_is_near_the_original_and_is_read_back_exactly(seed, width):
    originals = np.random.default_rng(seed).standard_normal((3, width))
    originals /= np.linalg.norm(originals, axis=1, keepdims=True)
    made = np.array([vectors.rounded(vector) for vector in originals])
    assert np.array_equal(vectors.unpack(b"".join(map(vectors.pack, made)), 3), made)
    assert ((made * originals).sum(axis=1) > 0.9999).all()


def test_a_run_works_with_the_very_vectors_that_a_resumed_one_would_read(vacant, write):
    from townsfolk.engine.host import HOSTS

    def embed(text):
        return np.random.default_rng(list(text.encode())).standard_normal(384)

    dense, minds = SimpleNamespace(name="dense", embed=embed), {}
    town = Town.create(vacant, write(HAMLET), model="dummy", embedder=dense)
    town.run("3h", on_progress=lambda _: minds.update(HOSTS[town.path.resolve()].sim.minds))
    with file.reading(town.path) as connection:
        read = past.stream(connection, "Cleo Wynn", past.header(connection).step)
    assert any(memory.kind == "plan" for memory in read.oldest_first())
    assert np.array_equal(read.vectors, minds["Cleo Wynn"].stream.vectors)


@given(st.text(max_size=300), st.text(max_size=300))
@example("x\x9c", "")
@example("x" * 200, "x" * 50_000)
def test_any_text_comes_back_whole(text, base):
    assert texts.expand(texts.compress(text, base), base) == text


def test_a_long_persona_is_paid_for_once_and_each_prompt_is_read_whole(found, vacant):
    persona = base64.b64encode(np.random.default_rng(0).bytes(1500)).decode()
    made = [call(f"{n:02}", f"{persona} Question {n}?") for n in range(20)]
    with file.writing(found(vacant).path) as connection:
        writer = calls.CallWriter(connection)
        for each in made:
            writer.add(each)
        assert list(calls.read(connection)) == made
        assert sum(map(len, connection.scalars(select(tables.calls.c.packed_prompt)))) < 3000


def test_rewriting_a_call_leaves_none_of_its_words_and_harms_no_other(found, vacant):
    first, second = call("1", f"{SECRET}. " * 2 + "Well? " * 20), call("2", "Well? " * 20)
    with file.writing(found(vacant).path) as connection:
        writer = calls.CallWriter(connection)
        writer.add(first)
        writer.add(second)
        calls.rewrite(connection, [erased := replace(first, prompt="", answer={})])
        assert list(calls.read(connection)) == [erased, second]
        kept = connection.scalars(select(tables.calls.c.packed_prompt))
        assert not any("flagstone" in texts.expand(prompt) for prompt in kept)


def test_the_odds_of_an_answer_are_recorded_with_its_call(found, vacant):
    town, odds = found(vacant), {"choice": {"yes": 0.75, "no": 0.25}}
    with file.writing(town.path) as connection:
        ledger = Ledger(town.path, connection, town.time)
        ledger.record("key", "decide", "dummy", "Well?", Answer({"choice": "no"}, odds=odds))
    assert [record["odds"] for record in town.export("calls")] == [odds]
