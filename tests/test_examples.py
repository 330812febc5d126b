"""A user's own model, embedder, scoring and actions, with no change to the package."""

import re
import runpy
from pathlib import Path

import pytest
from stories import HAMLET, faithful, history, rows

from townsfolk import InputError, Pursuit, Town

EXAMPLES = Path(__file__).parent.parent / "examples"
PRINTS = {
    "own_model": r"watering the \w+ \['gardener'\]",
    "own_embedder": r"I think the reeve's bridge is vanity\.",
    "own_scoring": r"nostalgic \['seed', 'seed', 'seed'\]\nusual \[.*'plan'.*\]",
    "own_action": r"[\w ]+ saw that [\w ]+ threw (2|50) pence down the well\.",
    "own_pursuit": r".* got \d fish by fishing\.\n([2-9]|1\d) residents have heard .*",
}


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.stem)
def test_each_example_shows_what_it_says(example, capsys):
    runpy.run_path(str(example))
    assert re.fullmatch(PRINTS[example.stem], capsys.readouterr().out.strip())


def test_a_world_with_its_own_embedder_asks_for_it_or_is_embedded_again(capsys):
    runpy.run_path(str(EXAMPLES / "own_embedder.py"))
    town = Town("trigrams.db")
    with pytest.raises(InputError, match="embedded by own:trigrams"):
        town.recall("Brand", "the bridge")
    town.run("1h", embedder="dummy")
    assert town.recall("Brand", "the bridge")


def test_someone_awake_plans_a_pursuit_and_its_effects_survive_a_stop(make):
    def fish(outcome):
        outcome.inventory["fish"] = outcome.inventory.get("fish", 0) + outcome.chance.randint(1, 99)
        outcome.states["Mill/millstone"] = "wet"

    def plan(prompt, blank):
        offered = "People go fishing at Mill." in prompt.text and not blank.choices
        return "fishing in the pond" if offered else None

    whole, halves = (
        make(HAMLET, name, pursuits=[Pursuit("fishing", "Mill", fish)]) for name in "ab"
    )
    model = faithful(day_plan=plan, react="carry on")
    whole.run("1d", model=model)
    for end in ("14h", "1d"):
        halves.run(end, model=model)
    assert history(whole) == history(halves)
    assert all(resident["inventory"]["fish"] for resident in whole.export("residents"))
    assert rows(whole, "events", object="Mill/millstone", state="wet")


def test_a_part_that_misbehaves_is_named_and_nothing_is_lost(make):
    with pytest.raises(InputError, match=r"no place 'Mil' for fishing\. Did you mean 'Mill'"):
        make(pursuits=[Pursuit("fishing", "Mil", print)]).run("1h")
    mended = [Pursuit("fishing", "Mill", print)]
    with pytest.raises(InputError, match="one number for each memory"):
        Town("world.db", scoring=lambda _: [1.0], pursuits=mended).run("3h")
    Town("world.db", pursuits=mended).run("3h")
    assert rows(Town("world.db"), "memories", kind="plan")
