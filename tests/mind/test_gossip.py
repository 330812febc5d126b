"""What is passed on, kept quiet, believed and denied, each by a resident's choice."""

from stories import HAMLET, faithful, rows

ASHA, BRAM, CLEO = "Asha Noakes", "Bram Ødegård", "Cleo Wynn"
# Everyone works in one room, so all three meet.
TOGETHER = HAMLET.replace("work: Mill", "work: Tea Room").replace("    goal:", "    #")
WOLF = "A wolf was seen behind the chapel."
MILK = "Cleo Wynn waters the milk."


def told(make, name, news, model, span="6h"):
    town = make(TOGETHER)
    town.whisper(name, news, model=model)
    town.run(span, model=model)
    return town


def knowers(town, word):
    return {memory["resident"] for memory in town.export("memories") if word in memory["text"]}


def test_someone_who_has_heard_the_news_says_so_and_remembers_it_once(make):
    town, model = make(TOGETHER), faithful()
    for name in (ASHA, BRAM, CLEO):
        town.whisper(name, WOLF, model=model)
    town.run("6h", model=model)
    assert any("heard that already" in prompt.text for prompt in model.prompts)
    assert not [m for m in town.export("memories") if ": A wolf" in m["text"]]


def test_what_it_chooses_to_hide_is_in_no_prompt_for_its_words_and_stays_hidden_dormant(make):
    town = told(make, ASHA, WOLF, faithful(tell="keep it secret"), "10h")
    town.advance("2d")
    assert len([d for d in rows(town, "decisions", kind="tell") if "wolf" in d["question"]]) == 1
    speech = rows(town, "calls", task="speech", resident=ASHA)
    assert speech and not any("wolf" in call["prompt"] for call in speech)
    assert knowers(town, "wolf") == {ASHA}


def test_no_word_makes_a_secret(make):
    town = told(make, ASHA, "The secret of good bread is a slow rise.", faithful())
    assert knowers(town, "slow rise") == {ASHA, BRAM, CLEO}


def test_a_doubter_remembers_the_story_and_does_not_pass_it_on(make):
    town = told(make, ASHA, WOLF, faithful(believe="reject it"), "12h")
    assert {line["speaker"] for line in rows(town, "utterances", act="tell")} == {ASHA}
    [doubt] = rows(town, "decisions", kind="believe", resident=BRAM)
    [memory] = rows(town, "memories", id=doubt["memory"])
    assert memory["text"].endswith(f"{WOLF} I doubt it.")


def test_the_subject_of_a_rumour_denies_it_and_that_can_change_a_belief(make):
    def belief(prompt, _):
        return "reject it" if prompt.resident == CLEO or "is false" in prompt.text else "believe it"

    town = told(make, ASHA, MILK, faithful(believe=belief), "12h")
    denial, *_ = rows(town, "utterances", act="deny")
    assert denial["speaker"] == CLEO
    assert rows(town, "decisions", kind="believe", resident=ASHA)[-1]["choice"] == "reject it"
    assert all(line["time"] < denial["time"] for line in rows(town, "utterances", act="tell"))


def test_news_is_retold_in_the_person_that_it_was_written_in(make):
    news, model = "We told Ann that I love you.", faithful()
    town = told(make, ASHA, news, model)
    assert rows(town, "utterances", act="tell")[0]["text"] == news
    heard = rows(town, "memories", resident=BRAM, source="heard")
    assert any(news in memory["text"] for memory in heard)


def test_a_host_tells_its_guests_that_it_is_off(make):
    town, model = make(), faithful()
    town.run("6h", model=model)
    assert rows(town, "events", kind="appointment", resident=BRAM)
    cancels = faithful(attend=lambda _, blank: blank.choices[0])
    town.whisper(ASHA, "You have lost your voice.", model=cancels)
    town.run("1d", model=cancels)
    assert rows(town, "utterances", speaker=ASHA, act="call_off")
    assert rows(town, "events", kind="appointment_dropped", resident=BRAM)


def test_a_resident_judged_rude_is_told_to_be_so(make):
    town = make(TOGETHER)
    town.run("6h", model=faithful(temper=lambda p, _: "rude" if "waiter" in p.text else "quiet"))
    rude = {c["resident"] for c in rows(town, "calls", task="speech") if "are rude" in c["prompt"]}
    assert rude == {BRAM}
