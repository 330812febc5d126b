"""One regard decides both whom a resident talks to and how it deals with them."""

from stories import HAMLET, faithful, rows

ASHA, BRAM = "Asha Noakes", "Bram Ødegård"


def openers(town):
    return [tuple(event["residents"]) for event in rows(town, "events", kind="conversation")]


def avoiding(word):
    def script(prompt, blank):
        return "avoid them" if "avoid them" in blank.choices and word in prompt.text else "talk"

    return faithful(approach=script)


def test_a_remembered_dislike_is_decided_on_and_enters_the_books_once(make):
    town = make(HAMLET.replace("Asha Noakes is my boss.", "I cannot stand Asha Noakes."))
    town.run("12h", model=avoiding("cannot stand"))
    [deed] = rows(town, "deeds", kind="misgiving")
    assert deed["regard"] == [{"resident": BRAM, "for": ASHA, "change": -6}]
    assert (ASHA, BRAM) in openers(town) and (BRAM, ASHA) not in openers(town)


def test_a_whisper_against_someone_is_before_it_when_it_next_sees_them(make):
    town, model = make(), avoiding("keep away")
    town.run("6h", model=model)
    town.whisper(BRAM, "You should keep away from Asha.", model=model)
    town.run("30h", model=model)
    seeing = rows(town, "decisions", kind="approach", resident=BRAM)
    choices = [d["choice"] for d in seeing if ASHA in d["question"]]
    assert choices[-1] == "avoid them"
    assert {ASHA, BRAM} == set(openers(town)[0]) and (BRAM, ASHA) not in openers(town)[1:]


def test_its_stance_in_the_books_is_before_it_when_it_chooses(make):
    town = make(HAMLET.replace("    age: 30\n", f"    age: 30\n    regards: {{{ASHA}: -10}}\n"))
    town.run("6h", model=faithful())
    assert any("do not trust" in d["question"] for d in rows(town, "decisions", resident=BRAM))


def test_words_that_give_offence_lower_regard_and_are_remembered(make):
    town = make()
    town.run("6h", model=faithful(attend="stay away", regard="hurt"))
    [deed] = rows(town, "deeds", kind="misgiving")
    assert deed["regard"] == [{"resident": ASHA, "for": BRAM, "change": -6}]
    assert rows(town, "memories", resident=ASHA, text=f"I took offence at what {BRAM} said.")
