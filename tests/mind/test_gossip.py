import pytest
from stories import HAMLET, faithful, rows

# Everyone works in one room, so all three meet.
TOGETHER = HAMLET.replace("work: Mill", "work: Tea Room").replace("    goal:", "    #")
WOLF = "A wolf was seen behind the chapel."


def test_someone_who_has_heard_the_news_says_so_and_remembers_it_once(make):
    town, model = make(TOGETHER), faithful()
    town.whisper("Asha", WOLF, model=model)
    town.whisper("Bram", WOLF, model=model)
    town.whisper("Cleo", WOLF, model=model)
    town.run("8h", model=model)
    assert any("heard that already" in prompt.text for prompt in model.prompts)
    assert not [m for m in town.export("memories") if "told me: A wolf" in m["text"]]


def test_nobody_passes_on_what_it_hears_about_itself(make):
    town, model = make(TOGETHER), faithful(note="Bram was warned of a wolf.")
    town.whisper("Asha", WOLF, model=model)
    town.run("16h", model=model)
    assert any(
        "told me: Bram was warned" in m["text"]
        for m in rows(town, "memories", resident="Bram Ødegård")
    )
    turns = rows(town, "calls", task="speech", resident="Bram Ødegård")
    assert turns and not any("heard: Bram was warned" in call["prompt"] for call in turns)


def test_guests_talk_at_a_gathering_even_with_no_news(make):
    town = make(HAMLET.replace("work: Mill", "work: Tea Room"))
    town.run("37h", model=faithful())
    assert [e for e in rows(town, "events", kind="conversation") if e["time"] >= "2026-03-03T17"]


def test_a_refusal_is_reopened_only_by_the_host(make):
    town = make(HAMLET.replace("work: Mill", "work: Tea Room"))
    town.run("34h", model=faithful(invitation="no"))
    for name in ("Bram Ødegård", "Cleo Wynn"):
        first, *again = rows(town, "calls", task="invitation", resident=name)
        assert all("Asha invites" in call["prompt"] for call in again) and first


@pytest.mark.parametrize(
    ("persona", "rude"),
    [
        ("Rude, aggressive. He loves to help his customers.", True),
        ("A surly waiter.", True),
        ("A waiter who is never rude.", False),
        ("A waiter who dislikes rude guests.", False),
    ],
)
def test_a_resident_described_as_rude_is_still_told_to_be_so_after_two_days(make, persona, rude):
    town = make(TOGETHER.replace("A waiter. Quiet.", persona))
    town.run("2d", model=faithful())
    *_, last = rows(town, "calls", task="speech", resident="Bram Ødegård")
    assert last["time"] > "2026-03-03" and ("You are rude" in last["prompt"]) == rude


def test_an_old_dislike_outlasts_pleasant_talk(make):
    town = make(TOGETHER.replace("Asha Noakes is my boss.", "I cannot stand Asha Noakes."))
    avoids = faithful(approach=lambda prompt, _: "avoid" if "stand" in prompt.text else "talk")
    town.run("2d", model=avoids)
    turns = rows(town, "calls", task="speech", resident="Bram Ødegård")
    *_, last = (call for call in turns if "to Asha" in call["prompt"])
    assert last["time"] > "2026-03-03"
    assert "cannot stand Asha" in last["prompt"] and "You are blunt" in last["prompt"]
