import json

from stories import APART, HAMLET, command, faithful, rows

RUMOUR = "A wolf was seen behind the chapel."


def branches(node):
    return [[node, *rest] for child in node["because"] for rest in branches(child)] or [[node]]


def test_why_goes_from_a_guest_through_its_plan_to_the_words_that_invited_it(hamlet):
    [evening, *_] = rows(hamlet, "actions", resident="Cleo Wynn", manner="attend")
    found = branches(hamlet.why("Cleo", evening["start"]))
    assert all(branch[1]["text"].startswith("I decided to go to") for branch in found)
    assert "decision" in [branch[2]["kind"] for branch in found]
    [branch] = (b for b in found if [n["kind"] for n in b[2:]] == ["conversation", "utterance"])
    assert branch[-1]["text"].startswith("Bram Ødegård: “") and "poetry" in branch[-1]["text"]


def test_every_action_has_a_reason_and_no_reason_comes_after_it(hamlet):
    kinds = set()
    for action in list(hamlet.export("actions"))[::3]:
        tree = hamlet.why(action["resident"], action["start"])
        assert tree["activity"] == action["activity"] and tree["because"]
        for branch in branches(tree):
            assert all(node["time"] <= action["start"] for node in branch)
            kinds |= {node["kind"] for node in branch}
    assert {"habit", "plan", "approach"} <= kinds


def test_a_rumour_reaches_someone_who_never_spoke_to_its_source(make):
    town = make(APART.replace("    goal:", "    #"))
    town.run("1h", model=faithful())
    town.whisper("Asha", RUMOUR, model=faithful())
    town.run("1d", model=faithful())
    pairs = [set(event["residents"]) for event in rows(town, "events", kind="conversation")]
    assert {"Asha Noakes", "Cleo Wynn"} not in pairs
    found = town.trace("the wolf")
    assert found["paths"][-1] == ["Asha Noakes", "Bram Ødegård", "Cleo Wynn"]
    assert [k["how"] for k in found["knowers"]] == ["whispered", "heard", "heard"]
    for known in found["knowers"][1:]:
        [said] = rows(town, "utterances", conversation=known["conversation"], time=known["time"])
        assert (said["speaker"], said["text"]) == (known["from"], known["words"])
    assert len(town.trace("the wolf", at="2026-03-02 07:30")["knowers"]) == 1


def test_a_topic_that_shares_only_a_name_or_nothing_has_no_knowers(hamlet):
    for topic in ("Asha Noakes is emigrating", "the earthquake", "Cleo Wynn's bassoon"):
        assert hamlet.trace(topic)["knowers"] == []
    assert [k["resident"] for k in hamlet.trace("bram's bassoon")["knowers"]] == ["Bram Ødegård"]


def test_a_memory_that_shares_only_a_place_with_the_topic_does_not_hold_it(make):
    town = make(HAMLET + "    memories: [I sweep the mill.]\n")
    assert town.trace("selling the mill")["knowers"] == []
    town.whisper("Asha", "Someone is selling the mill.")
    assert [k["resident"] for k in town.trace("selling the mill")["knowers"]] == ["Asha Noakes"]


def test_the_commands_print_a_tree_and_a_chain(hamlet):
    assert "└─ " in command("why", hamlet.path, "Cleo", "--at", "5:30pm").stdout
    chain = command("trace", hamlet.path, "poetry evening").stdout
    assert "\n        Cleo Wynn, told by Bram Ødegård" in chain
    found = json.loads(command("trace", hamlet.path, "poetry evening", "--json").stdout)
    assert all({"resident", "time", "from", "conversation"} <= set(k) for k in found["knowers"])
