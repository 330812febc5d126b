from stories import HAMLET, rows, sociable


def test_reflection_begins_when_summed_importance_passes_the_threshold(make):
    town = make(HAMLET + "settings: {reflection_threshold: 90}\n")
    town.run("1d", model=sociable())
    began = rows(town, "calls", resident="Cleo Wynn", task="insight")[0]["time"]
    memories = rows(town, "memories", resident="Cleo Wynn")
    assert sum(m["importance"] for m in memories if m["time"] < began) <= 90
    assert sum(m["importance"] for m in memories if m["time"] <= began) > 90
    assert len(rows(town, "events", kind="reflection")[0]["questions"]) == 3


def test_nobody_reflects_below_the_threshold(make):
    town = make(HAMLET + "settings: {reflection_threshold: 100000}\n")
    town.run("2d")
    assert not rows(town, "memories", kind="reflection")


def test_the_same_insight_is_stored_once(make):
    town = make(HAMLET + "settings: {reflection_threshold: 40}\n")
    town.run("2d", model=sociable(insight="I am happiest when I am at work."))
    assert len(rows(town, "events", kind="reflection", resident="Asha Noakes")) > 2
    assert len(rows(town, "memories", kind="reflection", resident="Asha Noakes")) == 1


def test_a_weighty_insight_becomes_a_goal_and_the_next_plan_follows_from_it(make):
    model = sociable(
        insight="I have been lonely for years.",
        importance=lambda prompt, _: "major" if "lonely" in prompt.text else "minor",
        goal="find a lodger",
        summary=lambda _, blank: {"doing": "brooding", "feeling": "restless"}[blank.name],
    )
    town = make(HAMLET + "settings: {reflection_threshold: 60}\n")
    town.run("30h", model=model)
    [insight] = rows(town, "memories", resident="Cleo Wynn", kind="reflection")
    [goal] = rows(town, "memories", resident="Cleo Wynn", text="I want to find a lodger.")
    assert goal["evidence"] == [insight["id"]]
    [cleo] = rows(town, "residents", name="Cleo Wynn")
    assert cleo["summary"] == "Lately Cleo has been brooding. Cleo feels restless."
    assert cleo["persona"] == "The miller."
    plans = [call["prompt"] for call in rows(town, "calls", resident="Cleo Wynn", task="day_plan")]
    for follows in ("I want to find a lodger.", "Cleo feels restless."):
        assert follows not in plans[0] and follows in plans[-1]


def test_small_memories_of_one_person_become_an_insight_that_a_later_choice_retrieves(make):
    small = [f"Asha Noakes kept my {thing}." for thing in ("rake", "saw", "book", "pail", "hat")]
    memories = [{"text": text, "importance": 3, "kind": "observation"} for text in small]
    verdict = "Asha Noakes never gives anything back."

    def insight(prompt, _):
        return verdict if all(text in prompt.text for text in small) else None

    town = make(HAMLET + f"    memories: {memories}\nsettings: {{reflection_threshold: 15}}\n")
    model = sociable(insight=insight)
    town.run("3h", model=model)
    town.announce("Asha Noakes holds a poetry evening at the Mill on March 4 at 5pm.", model=model)
    [drawn] = rows(town, "memories", text=verdict)
    cited = {rows(town, "memories", id=id)[0]["text"] for id in drawn["evidence"]}
    assert cited >= set(small)
    [decision] = rows(town, "decisions", resident="Cleo Wynn", kind="attend")
    assert drawn["id"] in decision["memories"]
