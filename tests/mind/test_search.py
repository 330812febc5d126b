"""The default retrieval, on the dummy embedder, for which only shared words are near."""

import json
from datetime import datetime, timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from townsfolk import Town
from townsfolk.mind.memory import Memory, Stream
from townsfolk.mind.memory.relevance import Searcher
from townsfolk.mind.memory.retrieval import ranked
from townsfolk.mind.settings import Retrieval
from townsfolk.models.dummy import DummyEmbedder, DummyModel

NOW = datetime(2026, 6, 17, 9)
CHORES = [
    {"text": f"I {verb} the {thing}.", "at": f"2026-06-{day:02} 1{hour}:00", "importance": 9}
    for day, verb in enumerate(("scrubbed", "painted", "oiled", "moved"), 1)
    for hour, thing in enumerate(("gate", "cart", "stove", "bench", "ladder"))
]


class Listening(DummyModel):
    def __init__(self):
        self.texts, self.whole = [], []

    async def answer(self, prompt, seed):
        self.texts.append(prompt.text)
        self.whole.append(prompt.transcript())
        return await super().answer(prompt, seed)


@pytest.fixture
def remembering(tmp_path, write):
    def remembering(*memories, chores=CHORES, **settings):
        resident = {"name": "Una Hale", "persona": "Weaver.", "memories": [*chores, *memories]}
        scenario = {"start": NOW.isoformat(), "residents": [resident], "settings": settings}
        (world := tmp_path / "world.db").unlink(missing_ok=True)
        file = write(json.dumps(scenario, ensure_ascii=False))
        return Town.create(world, file, model="dummy", embedder="dummy")

    return remembering


def texts(town, query, top=5):
    return [memory["text"] for memory in town.recall("Una", query, top)]


def prompt_for(town, question):
    town.interview("Una", question, model=(model := Listening()))
    return model.texts[-1]


def test_an_old_and_trivial_answer_is_not_buried_by_what_is_recent_and_weighty(remembering):
    key = {"text": "The spare key hangs in the shed.", "at": "2025-01-05 10:00", "importance": 1}
    assert texts(remembering(key), "Where is the spare key?")[0] == key["text"]
    by_the_paper = remembering(key, retrieval={"method": "paper"})
    assert key["text"] not in texts(by_the_paper, "Where is the spare key?")


def test_another_form_of_a_word_finds_it(remembering):
    town = remembering("Cobb keeps beehives.")
    [found] = town.recall("Una", "Who is keeping a beehive?", 1)
    assert found["text"] == "Cobb keeps beehives." and found["words"] > 0.9


@pytest.mark.parametrize(
    ("wanted", "other", "query"),
    [
        ("我把钥匙放在花盆下面。", "钥在面下的匙盆放花。", "钥匙在哪里"),
        ("京都に行きました。", "東京の都心にいます。", "京都"),
        ("กุญแจอยู่ใต้กระถาง", "วันนี้อากาศดี", "กุญแจอยู่ที่ไหน"),
        ("열쇠는 화분 밑에 있다.", "오늘은 날씨가 좋다.", "열쇠가 어디"),
    ],
)
def test_words_are_found_in_scripts_that_do_not_part_them(remembering, wanted, other, query):
    found = remembering(wanted, other, chores=[]).recall("Una", query)
    assert max(found, key=lambda memory: memory["words"])["text"].startswith(wanted)


def test_a_reply_is_found_by_the_question_before_it_if_they_share_a_time(remembering):
    asked, reply = "What breed is your puppy?", "A lurcher, I think."
    together = [{"text": text, "at": "2026-02-01 10:00"} for text in (asked, reply)]
    assert texts(remembering(*together), "puppy breed", 2) == [asked, reply]
    found = remembering(asked, reply).recall("Una", "puppy breed", 99)
    assert {memory["neighbours"] for memory in found} == {0}


def test_what_someone_said_counts_for_more_than_what_was_said_to_them(remembering):
    lines = ("Bo: I grow leeks and beans and plums.", "Ann: Bo, I grow roses.")
    town = remembering(*({"text": line, "at": "2026-02-01 10:00"} for line in lines))
    assert texts(town, "What does Bo grow?", 1) == [lines[0]]


@pytest.mark.parametrize("part", ["at", "importance"])
def test_recency_or_importance_decides_between_equally_relevant_memories(remembering, part):
    usual = {"at": "2026-06-01 08:00", "importance": 3}
    more = {"at": "2026-06-16 08:00", "importance": 8}
    heron, raven = ({"text": f"A {bird} sat by a pond."} | usual for bird in ("heron", "raven"))
    for ahead, behind in ((heron, raven), (raven, heron)):
        town = remembering(ahead | {part: more[part]}, behind)
        assert texts(town, "What sat by a pond?", 1) == [ahead["text"]]


def test_a_vague_query_brings_what_is_recent_and_weighty(remembering):
    fire = {"text": "Fire gutted Cobb's barn.", "at": "2026-06-17 08:00", "importance": 10}
    idle = {"text": "Rain rattled on my roof.", "at": "2026-01-05 08:00", "importance": 1}
    [found] = remembering(fire, idle).recall("Una", "What are you thinking on?", 1)
    assert found["text"] == fire["text"] and found["focus"] < 0.7


def test_near_duplicates_leave_room_for_the_rest(remembering):
    same = [
        {"text": f"Cobb sold apples beside the market cross {n}.", "at": f"2026-05-{n:02} 10:00"}
        for n in range(1, 20)
    ]
    others = ["Cobb sold his mule to a tinker.", "Cobb once sold bad cider."]
    assert set(others) <= set(texts(remembering(*same, *others), "Cobb sold at the market", 4))


@pytest.mark.parametrize(
    ("when", "wanted"),
    [("yesterday", "soup"), ("last week", "trout"), ("in May", "eels"), ("on 3 April", "buns")],
)
def test_a_time_in_the_query_narrows_the_search(remembering, when, wanted):
    days = {"soup": "06-16", "trout": "06-10", "eels": "05-20", "buns": "04-03", "figs": "06-17"}
    meals = [{"text": f"I cooked {dish}.", "at": f"2026-{day} 08:00"} for dish, day in days.items()]
    stale = {"text": "I cooked kale yesterday, and last week.", "at": "2026-01-20 08:00"}
    assert texts(remembering(*meals, stale), f"What was cooked {when}?", 1) == [
        f"I cooked {wanted}."
    ]


def test_a_time_in_a_memory_is_read_against_the_day_it_was_made(remembering):
    told = {"text": "Cobb was married last week.", "at": "2026-04-01 10:00"}
    town = remembering(told, {"text": "Joan was married.", "at": "2026-05-12 10:00"})
    assert texts(town, "Who was married in March?", 1) == [told["text"]]
    prompt = prompt_for(town, "When was Cobb married?")
    assert "(Wednesday, April 1) Cobb was married last week." in prompt
    assert '"last week" then meant March 23 to March 29' in prompt


def test_the_latest_word_on_a_subject_comes_with_the_memory_that_it_changes(remembering):
    old = {"text": "Bo works at the Eastgate shipyard.", "at": "2026-03-02 10:00"}
    new = {"text": "Bo left the Eastgate shipyard for buses.", "at": "2026-06-02 10:00"}
    others = [
        "Bo says Joan works nights selling ropes, lamps and varnish.",
        "Cobb works harder than anybody except Bo's formidable aunt.",
    ]
    town = remembering(old, new, *others, retrieval={"top_k": 2})
    first, second = town.recall("Una", "Bo works where?")
    assert (first["text"], second["text"]) == (old["text"], new["text"])
    assert second["follows"] == first["id"]
    prompt = prompt_for(town, "Bo works where?")
    assert prompt.index("(Monday, March 2) Bo works") < prompt.index("(Tuesday, June 2) Bo left")


def test_a_weight_scales_its_part_and_zero_removes_it(remembering):
    key = {"text": "The spare key hangs in the shed.", "at": "2025-01-05 10:00", "importance": 10}
    for part in ("recency", "importance"):
        weights = {"recency": 0, "importance": 0, "relevance": 0} | {part: 1}
        found = remembering(key, retrieval=weights).recall("Una", "the gate yesterday", 99)
        assert [m[part] for m in found] == sorted((m[part] for m in found), reverse=True)
    assert texts(remembering(key, retrieval={"recency": 50}), "spare key", 1) != [key["text"]]


def test_the_parts_that_recall_shows_make_its_score(remembering):
    town = remembering(retrieval={"recency": 2, "importance": 0.5, "relevance": 3})
    found = town.recall("Una", "What did I paint on June 2?", 99)
    for m in (m for m in found if not m["follows"]):
        standing = (1.1 - m["focus"]) / 2 * (2 * m["recency"] + 0.5 * m["importance"])
        whole = (m["focus"] * 3 * m["relevance"] + standing) * m["timeliness"] * m["novelty"]
        assert m["score"] == pytest.approx(whole, abs=1e-5)
    assert {m["timeliness"] for m in found} == {found[0]["focus"] / 2, 1}


SENTENCES = st.lists(
    st.sampled_from("Ann: Bo: tea rain mill boat yesterday 3pm".split()), max_size=4
)


@given(st.lists(st.tuples(SENTENCES, st.integers(1, 10), st.integers(0, 3))), SENTENCES, st.data())
def test_a_search_gives_each_memory_once_in_order_whatever_came_later(memories, query, data):
    embed, count = DummyEmbedder().embed, data.draw(st.integers(0, len(memories)))
    longer, fresh, earlier = Stream(), Stream(), Stream()
    for id, (words, importance, talk) in enumerate(memories, 1):
        time, text = NOW - timedelta(hours=5 * (len(memories) - id)), " ".join(words)
        memory = Memory(id, "A", time, "seed", "heard", text, importance, conversation=talk or None)
        for stream in (longer, fresh) if id <= count else (longer,):
            stream.add(memory, embed(text))
        earlier = longer.snapshot() if id == count else earlier
    _, then, anew = (
        list(ranked(stream, " ".join(query), NOW, Searcher(embed), Retrieval()))
        for stream in (longer, earlier, fresh)
    )
    assert then == anew
    assert sorted(found.memory.id for found in then) == list(range(1, count + 1))
    scores = [found.score for found in then]
    assert all(a >= b - 0.01 for a, b in pairwise(scores))


def test_an_open_question_about_a_time_gets_that_time_and_nothing_else(remembering):
    town = remembering({"text": "Fog hid Cobb's ferry.", "at": "2026-05-12 10:00", "importance": 1})
    for question in ("What happened in May?", "What did you do before June?"):
        assert texts(town, question, 1) == ["Fog hid Cobb's ferry."]
        given = town.interview("Una", question)["memories"]
        assert [memory["text"] for memory in given] == ["Fog hid Cobb's ferry."]


@pytest.mark.parametrize("form", ["range: 1 to 5", "choices: [aye, nay]", "type: text"])
def test_a_survey_is_shown_what_was_announced_however_unlike_its_question(remembering, write, form):
    town = remembering()
    town.announce("Introducing Glimmer, a lamp. Only 40 dollars.")
    questions = write(f"questions:\n  - {{question: Would you pay up, {form}}}\n", "questions.yaml")
    town.survey(questions, model=(model := Listening()))
    assert any("Only 40 dollars" in prompt for prompt in model.whole)
