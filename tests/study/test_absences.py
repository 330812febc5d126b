from stories import HAMLET, faithful

TOWN = (
    HAMLET.replace("06:00", "14:00").replace("    goal:", "    #")
    + "    memories: [I hate poetry.]\n"
)
GATHERING = "Tea Room@2026-03-02 17:00"


def test_each_absence_is_reported_with_the_decision_behind_it(make):
    town = make(TOWN)
    model = faithful(attend=lambda prompt, _: "stay away" if "hate" in prompt.text else "go")
    town.announce("There is a poetry evening at the Tea Room today at 5pm.", model=model)
    town.run("6h", model=model)
    early = []
    found = town.evaluate((), GATHERING, sample=0, pairs=1, on_records=early.append, model=model)
    [evening] = found["gatherings"]
    [absent] = evening["absent"]
    assert evening["guests"] == ["Asha Noakes", "Bram Ødegård"]
    assert (absent["resident"], absent["why"]) == ("Cleo Wynn", "declined")
    assert "I hate poetry." in [memory["text"] for memory in absent["decision"]["because"]]
    assert early[0]["gatherings"] == found["gatherings"]


def test_a_sample_of_pairs_has_an_interval_and_counts_what_the_model_invents(make):
    found = make(TOWN).evaluate(sample=0, pairs=2, model=faithful(interview="yes"))
    start = found["acquaintance"]["start"]
    assert (start["answers"], start["claimed"]) == (4, 4)
    assert start["invented"] == start["strangers"] >= 3
    assert start["density_interval"][0] == start["density"] == 0 < start["density_interval"][1]
