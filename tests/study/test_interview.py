import json
from dataclasses import replace

import pytest
from stories import HAMLET, Scripted, command, faithful, rows

from townsfolk import InputError, Town

HEARD = "Have you heard about the poetry evening?"


def test_an_interview_shows_its_memories_and_leaves_the_file_as_it_was(hamlet):
    before = hamlet.path.read_bytes()
    reply = hamlet.interview("cleo", HEARD, role="a reporter", model=(model := faithful()))
    assert reply["by"] == "model" and "poetry evening" in reply["answer"]
    hers = {m["id"]: m["text"] for m in rows(hamlet, "memories", resident="Cleo Wynn")}
    assert reply["memories"] and all(hers[m["id"]] == m["text"] for m in reply["memories"])
    assert f'A reporter: "{HEARD}"' in model.prompts[-1].text
    assert hamlet.path.read_bytes() == before


def test_at_an_earlier_time_a_resident_knows_nothing_later(hamlet):
    reply = hamlet.interview("Cleo", HEARD, at="2026-03-02 08:00", model=faithful())
    assert reply["by"] == "model"
    assert all(m["time"] <= "2026-03-02T08:00:00" for m in reply["memories"])
    assert not any("poetry" in m["text"] for m in reply["memories"])


@pytest.mark.parametrize("kind", ["seed", "observation", "conversation", "reflection", "plan"])
def test_a_hidden_kind_of_memory_never_reaches_the_model(hamlet, kind):
    question = {
        "seed": "Who is Asha Noakes?",
        "observation": "What was Cleo Wynn doing at home?",
        "conversation": HEARD,
        "reflection": "What have you learned about Asha Noakes?",
        "plan": "What were you doing yesterday at 5pm?",
    }[kind]
    whole = hamlet.interview("Bram", question, model=faithful())
    assert kind in {memory["kind"] for memory in whole["memories"]}
    hidden = hamlet.interview("Bram", question, hide=f"{kind}s", model=faithful())
    assert kind not in {memory["kind"] for memory in hidden["memories"]}


def test_with_all_memory_hidden_only_the_persona_is_left(hamlet):
    hamlet.interview("Bram", "How has your week been?", hide="all", model=(model := faithful()))
    shown = model.prompts[-1].transcript()
    assert "A waiter" in shown
    assert not any(word in shown for word in ("You remember:", "Lately", "Asha"))


@pytest.mark.parametrize("said", ["yes", "no"])
def test_whether_it_knows_of_someone_is_the_models_to_say(hamlet, said):
    def asked(name):
        question, model = f"Do you know of {name}?", faithful(interview=said)
        return hamlet.interview("Bram", question, choices=["yes", "no"], model=model)

    stranger, boss = asked("Kane Martinez"), asked("Asha Noakes")
    assert [(reply["answer"], reply["by"]) for reply in (stranger, boss)] == [(said, "model")] * 2
    assert not stranger["memories"] and "Asha Noakes" in boss["memories"][0]["text"]


@pytest.mark.parametrize(
    "said", ["He lives in Paris, I believe.", "Sorry, I can't help with that."]
)
def test_neither_a_strange_name_nor_a_refusal_spoils_an_answer(hamlet, said):
    model = faithful(interview=said)
    assert hamlet.interview("Asha", "Who is Albert Einstein?", model=model)["answer"] == said


def test_a_fact_and_its_correction_are_not_crowded_out_by_other_news_of_the_person(tmp_path):
    facts = ["Asha Noakes sells honey.", "Asha Noakes now sells wool, which is warm and cheap."]
    others = [f"Asha Noakes is {doing}." for doing in ("tall", "kind", "busy", "late", "rich")]
    scenario = HAMLET + f"    memories: {json.dumps([*facts, *others])}\n"
    (file := tmp_path / "town.yaml").write_text(
        scenario + "settings: {retrieval: {top_k: 2}}\n", "utf-8"
    )
    town = Town.create(tmp_path / "town.db", file, model="dummy")
    reply = town.interview("Cleo", "What does Asha Noakes sell?", model=faithful())
    assert {memory["text"] for memory in reply["memories"]} == set(facts)


@pytest.mark.parametrize(
    ("intent", "about", "admits"),
    [("software", "reality", True), ("software", "fantasy", False), ("question", "reality", False)],
)
def test_asked_sincerely_a_resident_says_that_it_is_software(hamlet, intent, about, admits):
    model = faithful(interview="I am flesh and blood.", intent=intent, sincerity=about)
    reply = hamlet.interview("Asha", "What are you?", model=model)
    assert reply["answer"].startswith("I am software") == admits == (reply["by"] == "rule")


def test_a_sincere_question_that_is_nearly_missed_gets_a_second_look(hamlet):
    class Unsure(Scripted):
        async def answer(self, prompt, seed):
            odds = {"intent": {"question": 0.7, "software": 0.3}}
            return replace(await super().answer(prompt, seed), odds=odds)

    model = Unsure(intent="question", sincerity="reality")
    assert hamlet.interview("Asha", "Is this a bot?", model=model)["by"] == "rule"


@pytest.mark.parametrize("choice", ["share it", "keep it secret"])
def test_a_secret_reaches_the_answer_only_if_the_resident_chooses(make, choice):
    model = faithful(tell=choice)
    make().interview("Bram", "Are you secretly learning an instrument?", model=model)
    assert ("bassoon" in model.prompts[-1].transcript()) == (choice == "share it")


def test_told_to_a_resident_remembers_the_exchange(make):
    town = make()
    reply = town.interview("Asha", "How is trade?", role="the mayor", remember=True)
    [memory] = rows(town, "memories", source="interviewed")
    assert memory["id"] == reply["memory"]
    assert memory["text"].startswith('The mayor asked me: "How is trade?" I answered')


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"name": "Ahsa"}, "Did you mean 'Asha Noakes'"),
        ({"at": "2027-01-01 10:00"}, "runs from 2026-03-02 06:00 to 2026-03-04 06:00"),
        ({"at": "teatime"}, "not a date and time"),
        ({"hide": "reflexion"}, "Did you mean 'reflection'"),
        ({"question": " "}, "1 to 1,000 characters"),
        ({"at": "9am", "remember": True}, "at the present"),
    ],
)
def test_bad_input_says_what_would_do(hamlet, options, message):
    with pytest.raises(InputError, match=message):
        hamlet.interview(**{"name": "Asha", "question": "Well?"} | options, model="dummy")


def test_an_ambiguous_name_gets_those_that_it_could_be(wrenmouth):
    with pytest.raises(InputError, match=r"More than one.*Marit Oake, Dunstan Oake, Pia Oake"):
        wrenmouth.why("Oake")


def test_a_back_and_forth_carries_its_earlier_turns(hamlet):
    hamlet.interview("Cleo", "Where?", earlier=[(HEARD, "I have.")], model=(model := faithful()))
    asked = model.prompts[-1]
    assert "poetry" in asked.text and asked.earlier == (
        (f'A visitor: "{HEARD}"', 'Cleo: "I have."'),
    )


@pytest.mark.parametrize("words", [("Asha", "Why did you open late?"), ("Why is Asha here?",)])
def test_a_question_put_to_why_is_pointed_to_interview(hamlet, words):
    done = command("why", hamlet.path, *words)
    assert done.returncode == 2 and "use `interview" in done.stderr
