"""One scenario, seed and set of answers has one history, whatever befalls the run."""

import asyncio
import random
import subprocess
import sys
import time
from datetime import datetime

import pytest
from stories import FIRE, Scripted, history

from townsfolk import StoppedError, Town
from townsfolk.models.dummy import DummyModel
from townsfolk.store import file, past

SPAN = "15h"

# Tallies each answer as it is asked for, and takes a moment, so that a kill finds some in flight.
VICTIM = """
import asyncio, sys
from townsfolk import Town
from townsfolk.models.dummy import DummyModel

class Slow(DummyModel):
    async def answer(self, prompt, seed):
        await asyncio.sleep(seed % 7 / 2000)
        return await super().answer(prompt, seed)

Town(sys.argv[1]).run(sys.argv[2], model=Slow(), on_progress=lambda p: print(p.time, flush=True))
"""


class Shuffled(DummyModel):
    def __init__(self, seed):
        self.chance, self.arrivals = random.Random(seed), []

    async def answer(self, prompt, seed):
        for _ in range(self.chance.choice((0, 1, 5, 40))):
            await asyncio.sleep(0)
        self.arrivals.append(seed)
        return await super().answer(prompt, seed)


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    town = Town.create(tmp_path_factory.mktemp("unbroken") / "world.db", model="dummy")
    town.run(SPAN)
    return history(town)


def test_a_run_killed_at_random_moments_resumes_to_the_same_history(tmp_path, unbroken):
    town, chance = Town.create(tmp_path / "world.db", model="dummy"), random.Random(1)
    kills = []
    for n in range(6):
        command = [sys.executable, "-c", VICTIM, str(town.path), SPAN]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as victim:
            # By the town's clock, so that a slow machine is killed at the same sort of points.
            after = f"2026-06-01 {5 + 2 * n:02}".encode()
            next((line for line in victim.stdout if line > after), None)
            time.sleep(chance.uniform(0, 0.25))
            victim.kill()
        kills.append(town.time)
    recorded = town.stats()["calls"]
    last = Scripted()
    town.run(SPAN, model=last)

    assert len(set(kills)) > 1, "the kills should fall at different points of the run"
    assert history(town) == unbroken
    assert len(last.prompts) == len(unbroken["calls"]) - recorded


def test_answers_that_arrive_in_another_order_give_the_same_history(tmp_path, unbroken):
    models = Shuffled(1), Shuffled(2)
    for n, model in enumerate(models):
        town = Town.create(tmp_path / f"{n}.db", model="dummy")
        town.run(SPAN, model=model)
        assert history(town) == unbroken
    assert models[0].arrivals != models[1].arrivals


@pytest.mark.parametrize("seed", range(3))
def test_a_run_in_many_parts_equals_one_run(make, seed):
    whole, parts = make(FIRE, "whole.db", seed=seed), make(FIRE, "parts.db", seed=seed)
    whole.run("40h")
    for minutes in sorted([*random.Random(seed).sample(range(2400), 15), 307, 308, 2400]):
        parts.run(f"{minutes}m")
    assert history(parts) == history(whole)


def test_another_seed_gives_another_history(make):
    towns = [make(name=f"{seed}.db", seed=seed) for seed in (1, 2)]
    for town in towns:
        town.run("6h")
    assert history(towns[0])["actions"] != history(towns[1])["actions"]


def test_a_limit_on_calls_holds_and_the_run_goes_on_without_repeating_one(make):
    whole, limited, model = make(name="whole.db"), make(name="limited.db"), Scripted()
    whole.run("1d")
    for stop in (1, 2):
        with pytest.raises(StoppedError, match="limit of 12 calls"):
            limited.run("1d", model=model, max_calls=12)
        assert len(model.prompts) == limited.stats()["calls"] == 12 * stop
    limited.run("1d", model=model)
    assert history(limited) == history(whole)
    assert len(model.prompts) == whole.stats()["calls"]


def test_the_state_at_a_past_time_is_that_of_a_world_stopped_then(make):
    moment = datetime(2026, 3, 2, 11, 10)
    stopped, continued = make(FIRE, "stopped.db"), make(FIRE, "continued.db")
    stopped.run(until=moment)
    continued.run("2d")

    def state(town, step_of):
        with file.reading(town.path) as connection:
            step, scenario = step_of(connection), past.scenario(connection)
            streams = [past.stream(connection, r.name, step) for r in scenario.residents]
            return (
                past.thing_states(connection, step),
                past.bodies(connection, scenario, step),
                [past.mind_state(connection, r.name, step) for r in scenario.residents],
                [(list(s.newest_first()), s.retrieved.tolist()) for s in streams],
                [entry.id for entry in past.agenda(connection, step)],
            )

    then = state(continued, lambda connection: past.step_at(connection, moment))
    assert then == state(stopped, lambda connection: past.header(connection).step)
    assert then[0] == {"Tea Room/urn": "on fire"}


def test_a_town_runs_inside_a_notebooks_event_loop(make):
    town = make()

    async def cell():
        town.run("3h")

    asyncio.run(cell())
    assert town.time == datetime(2026, 3, 2, 9)


@pytest.mark.parametrize(("until", "end"), [("7am", (2, 7, 0)), ("05:30", (3, 5, 30))])
def test_a_run_may_end_at_a_time_of_day_and_stays_there_if_repeated(make, until, end):
    town = make()
    for _ in range(2):
        town.run(until=until)
        assert (town.time.day, town.time.hour, town.time.minute) == end
