"""What is worth retelling, how it is retold, and what it puts in question."""

import pytest
from stories import APART, faithful, reader, rows

ASHA, BRAM = "Asha Noakes", "Bram Ødegård"
AT_WORK = APART.replace("06:00", "08:45")
IDLE = AT_WORK.replace("    goal:", "    #")
COLLEAGUES = """
start: 2026-03-02 08:45
residents:
  - {name: Asha Noakes, work: Mill, goal: Asha wonders who will stand for mayor.}
  - {name: Bram Ødegård, work: Mill}
"""
BOAST = "I am standing for mayor myself."


@pytest.mark.parametrize(("aim", "weighed"), [("curiosity", False), ("event", True)])
def test_a_boast_is_news_only_if_the_aim_behind_it_is(make, aim, weighed):
    def sort(prompt, _):
        return aim if "wonders" in prompt.text else "event"

    def speech(prompt, _):
        return BOAST if "wonders" in prompt.text else "Good day to you."

    town = make(COLLEAGUES)
    town.run("3h", model=faithful(gossip=sort, speech=speech))
    assert any(BOAST in m["text"] for m in rows(town, "memories", resident=BRAM, source="heard"))
    assert bool(rows(town, "decisions", kind="believe", resident=BRAM)) == weighed


def test_hearsay_is_retold_in_one_sentence_that_is_begun_for_the_speaker(make):
    town, model = make(IDLE), faithful()
    town.whisper(ASHA, "A wolf was seen behind the chapel.", model=model)
    town.run("2d", model=model)
    telling = (p for p in model.prompts if p.task == "speech" and "changing it" in p.text)
    asked = {p.resident: p.blanks[0] for p in telling if "wolf" in p.text}
    assert (asked[ASHA].start, asked[ASHA].sentences) == ("", 2)
    assert (asked[BRAM].start, asked[BRAM].sentences) == ("Cleo, I heard that", 1)


@pytest.mark.parametrize(
    ("news", "weighed"), [("Parliament voted for war abroad.", 0), ("Bram has won the lottery.", 1)]
)
def test_hearsay_puts_plans_in_question_only_if_it_touches_the_hearer(make, news, weighed):
    town = make(IDLE)
    model = faithful(importance="major", sway="neither", reading=reader("news"))
    town.whisper("Asha", news, model=model)
    town.run("2h", model=model)
    assert any(news in m["text"] for m in rows(town, "memories", resident="Bram Ødegård"))
    assert len(rows(town, "decisions", kind="replan", resident="Bram Ødegård")) == weighed


def test_an_invitation_that_names_the_place_and_not_the_event_still_invites(make):
    town = make(AT_WORK)
    town.run("2h", model=faithful(speech="Do come along to the Tea Room, all of you."))
    assert rows(town, "utterances", speaker="Asha Noakes", act="invite")
    assert rows(town, "decisions", resident="Bram Ødegård", kind="attend")


def test_a_story_that_comes_round_in_other_words_is_not_weighed_again(make):
    rewordings = iter(["The boats are for sale.", "A stranger keeps bees.", "It may snow."] * 50)
    model = faithful(
        speech="Something about a wolf, they say.",
        note=lambda *_: f"{next(rewordings)} Mind the wolf.",
        importance="major",
    )
    town = make(COLLEAGUES.replace("goal:", "persona:") + "  - {name: Cleo Wynn, work: Inn}\n")
    for name in (ASHA, BRAM):
        town.whisper(name, "A wolf was seen behind the chapel.", model=model)
    town.run("3h", model=model)
    assert rows(town, "utterances", act="tell")
    assert not [d for d in rows(town, "decisions", kind="believe") if d["resident"] in (ASHA, BRAM)]


def test_news_presses_at_first_hand_and_no_longer_at_second(make):
    town, model = make(IDLE), faithful(importance="major")
    town.whisper(ASHA, "A wolf was seen behind the chapel.", model=model)
    town.run("2d", model=model)
    with town._lens() as lens:
        minds = (lens.mind_at(name, town.time) for name in (BRAM, "Cleo Wynn"))
        weights = [t.weight for mind in minds for t in mind.state.topics if "wolf" in t.text]
    assert weights == [7, 6]
