"""A world's era and lore, and what flags unlock."""

import pytest
from quests import KEEP, choosing, play
from stories import rows

from townsfolk import InputError, Town


def recalled(town, name, query):
    return " ".join(memory["text"] for memory in town.recall(name, query))


def test_lore_is_stored_once_and_recalled_by_those_who_know_it(make):
    town = make(KEEP)
    assert [m["resident"] for m in town.export("memories") if "siege" in m["text"]] == [""]
    for name, knows_of_key in (("Hild", True), ("Gunnar", False)):
        assert "since the siege" in recalled(town, name, "Why is the drawbridge up?")
        assert ("chimney" in recalled(town, name, "Where is the armoury key?")) == knows_of_key
    assert "siege" not in recalled(town, "Hild", "breakfast")


def test_a_fact_is_known_only_while_its_condition_holds(make):
    town = make(KEEP)
    assert "plague" in recalled(town, "Pip", "the harbour")
    town.set_flag("cured")
    assert "plague" not in recalled(town, "Pip", "the harbour")
    town.set_flag("cured", "false")
    assert "plague" in recalled(town, "Pip", "the harbour")


def test_an_interview_has_the_era_and_the_lore(make):
    town, model = make(KEEP), choosing()
    town.interview("Gunnar", "Why is the drawbridge up?", model=model)
    asked = model.prompts[-1].transcript()
    assert "Nobody has heard of engines" in asked and "since the siege" in asked


def test_a_flag_gives_a_goal_and_takes_it_away(keep):
    def goals():
        return rows(keep, "residents", name="Hild Marr")[0]["new_goals"]

    assert goals() == []
    keep.set_flag("son_found")
    assert goals() == ["I must thank whoever found my son."]
    keep.set_flag("son_found", False)
    assert goals() == []


def test_a_town_with_lore_can_be_explained_traced_and_published(make, tmp_path):
    town = make(KEEP.replace("since the siege", "since Gunnar Holt left"))
    town.run("3h", model=choosing("lower_bridge"))
    assert town.why("Hild")["resident"] == "Hild Marr"
    assert "" not in {knower["resident"] for knower in town.trace("the drawbridge")["knowers"]}
    assert "Gunnar Holt left" in recalled(town.fork(tmp_path / "fork.db"), "Pip", "the drawbridge")


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("known_by: [Hild Marr]", "known_by: [Hild Mar]", ":7: nobody is called 'Hild Mar'"),
        ("traveller: person", "traveller: people", ":28: traveller: expected person, place"),
        ("{regard: 30}", "{regrd: 30}", ":20: unknown key 'regrd'. Did you mean 'regard'"),
        ("{regard: 30}", "{equals: 3}", ":20: when: `equals:` needs `flag:`"),
        ("{regard: 30}", "{at: Forje}", ":20: there is no place 'Forje'"),
        ("name: escort", "name: Lower_Bridge", ":30: 'Lower_Bridge' is there twice"),
    ],
)
def test_a_mistake_is_named_with_its_line(make, right, wrong, cause):
    with pytest.raises(InputError) as refused:
        make(KEEP.replace(right, wrong))
    assert cause in str(refused.value)


def test_the_reference_scenario_loads_as_it_is(shared, tmp_path):
    town = Town.create(tmp_path / "w.db", shared / "scenarios/north-gate.yaml", model="dummy")
    assert "under the hearth" in recalled(town, "Orla", "Where is the gate key?")
    assert not [memory for memory in town.export("memories") if "tunnel" in memory["text"]]


def test_a_question_from_another_world_is_met_with_ignorance(make):
    town, model = make(KEEP), choosing(bounds="foreign")
    town.interview("Gunnar", "Is the drawbridge electric?", model=model)
    assert "you have never heard of it" in model.prompts[-1].text


def test_so_is_a_request_for_something_of_another_world(keep):
    async def story(table):
        await table.join("Forge")
        await table.say("Gunnar", "Charge my telephone.")

    play(keep, story, model := choosing(intent="order", bounds="foreign"))
    reply = next(prompt for prompt in model.prompts if prompt.task == "reply")
    assert "you have never heard of it" in reply.text and "Refuse" not in reply.text
