"""One regard decides both whom a resident talks to and how it deals with them."""

from stories import HAMLET, faithful, rows

ASHA, BRAM = "Asha Noakes", "Bram Ødegård"


def openers(town):
    return [tuple(event["residents"]) for event in rows(town, "events", kind="conversation")]


def test_a_remembered_dislike_enters_the_books_once(make):
    town = make(HAMLET.replace("Asha Noakes is my boss.", "I cannot stand Asha Noakes."))
    avoids = faithful(approach=lambda prompt, _: "avoid" if "stand" in prompt.text else "talk")
    town.run("1d", model=avoids)
    [deed] = rows(town, "deeds", kind="misgiving")
    assert deed["regard"] == [{"resident": BRAM, "for": ASHA, "change": -6}]
    assert (ASHA, BRAM) in openers(town) and (BRAM, ASHA) not in openers(town)


def test_those_who_are_wary_by_the_books_keep_apart_and_the_fond_do_not(make):
    def regarding(value):
        story = HAMLET.replace("    age: 40\n", f"    age: 40\n    regards: {{{BRAM}: {value}}}\n")
        story = story.replace("    age: 30\n", f"    age: 30\n    regards: {{{ASHA}: {value}}}\n")
        town = make(story, f"{value}.db")
        town.run("12h", model=faithful())
        return {ASHA, BRAM} in map(set, openers(town))

    assert regarding(30) and not regarding(-10)
