"""A kind of action that is declared in one file, and taken by residents and by players."""

import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from stories import HAMLET, MARKET, faithful, history, rows
from telltales import does, play

from townsfolk import Action, Client, InputError, Pursuit, Refusal
from townsfolk.world.clock import HOUR

EXAMPLE = Path(__file__).parents[2] / "examples" / "own_action.py"


@dataclass(frozen=True)
class Daub(Action):
    name = "daubing"
    where = "Mill"
    colour: str

    @classmethod
    def offers(cls, scene):
        return [cls("red"), cls("blue")]

    def check(self, scene):
        if scene.state_of("Mill/millstone") != "idle":
            raise Refusal("wet", "The paint on the millstone was still wet.")

    def perform(self, scene):
        scene.states["Mill/millstone"] = self.colour
        scene.memories.append((f"I daubed the millstone {self.colour}", 4))

    def told(self, scene):
        return f"{scene.actor} daubed the millstone {self.colour}.", 4


def keen(prompt, blank):
    offered = "People go daubing at Mill." in prompt.text and not blank.choices
    return "daubing the walls" if offered else None


def test_one_who_is_awake_takes_it_and_those_who_come_later_are_told_why_not(make):
    whole, halves = (make(HAMLET, name, actions=[Daub]) for name in "ab")
    whole.run("1d", model=faithful(day_plan=keen))
    for end in ("7h", "1d"):
        halves.run(end, model=faithful(day_plan=keen))
    assert history(whole) == history(halves)

    change = rows(whole, "events", object="Mill/millstone")[0]
    done = rows(whole, "memories", text=f"I daubed the millstone {change['state']}.")[0]
    seen = rows(
        whole, "memories", text=f"{done['resident']} daubed the millstone {change['state']}."
    )
    assert seen and done["resident"] not in {memory["resident"] for memory in seen}
    refused = rows(whole, "memories", text="The paint on the millstone was still wet.")
    assert refused and all(memory["time"] >= change["time"] for memory in refused)


def test_a_player_takes_the_example_through_the_api():
    command = [sys.executable, "-u", EXAMPLE, "--serve"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            server.stdout.readline()
            with Client(server.stdout.readline()) as game:
                robin, wren = game.join("Robin", "Market Cross"), game.join("Wren", "Market Cross")
                far = game.join("Finch", "Delves")

                def wish(player, action="wishing at the well", **arguments):
                    return player.intend("act", action=action, arguments=arguments).get("reason")

                assert wish(robin, pence=50) is None
                assert wish(robin, pence=50) == "lacking"
                assert wish(robin, pence=-50) == wish(robin) == "unclear"
                assert wish(robin, "whistling") == "unknown"
                assert wish(far, pence=2) == "not_here"
                assert robin.look()["inventory"] == {"pence": 30}
                told = [e["text"] for e in wren.events() if e["kind"] == "happening"]
                assert told.count("Robin threw 50 pence down the well.") == 1
                for player in (robin, wren, far):
                    player.close()
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == 0
        finally:
            server.kill()


@pytest.mark.parametrize("stop", [("go", "Green"), ("leave",)])
def test_a_player_must_spend_time_on_a_pursuit_as_a_resident_must(make, stop):
    def gather(outcome):
        outcome.inventory["sticks"] = 1 + (outcome.end - outcome.start) // HOUR

    async def story(game):
        game.join("Pat", "Green", None, "")
        assert does(game, "Pat", "act", "gathering", {})["accepted"]
        assert not game.sim.books.held("Pat", "sticks")
        game.sim.journal.now += 2 * HOUR
        does(game, "Pat", *stop)
        return game.sim.books.held("Pat", "sticks")

    town = make(MARKET, pursuits=[Pursuit("gathering", "Green", gather)])
    assert play(town, faithful(), story) == 3


def test_what_is_no_kind_of_action_is_refused_before_a_world_is_made(make):
    with pytest.raises(InputError, match="subclass of Action"):
        make(actions=[Daub("red")])
    assert not Path("world.db").exists()


def test_a_second_try_before_the_clock_moves_meets_what_the_first_changed(make):
    async def story(game):
        game.join("Pat", "Mill", None, "")
        return [does(game, "Pat", "act", "daubing", {"colour": c}) for c in ("red", "blue")]

    first, second = play(make(HAMLET, actions=[Daub]), faithful(), story)
    assert first["accepted"] and second["reason"] == "wet"
