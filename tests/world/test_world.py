import itertools
from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from townsfolk.actions.action import Refusal, Scene
from townsfolk.actions.do import STEP, Do
from townsfolk.actions.speak import LONGEST, Talk
from townsfolk.scenario.layout import lay_out
from townsfolk.world.clock import Hours, parse_clock, parse_span
from townsfolk.world.paths import WALL, Paths
from townsfolk.world.places import Atlas, Place, Room, Thing
from townsfolk.world.world import Body, World

NOON = datetime(2026, 3, 2, 12)
LATER = NOON + timedelta(hours=9)
PLACES = [
    Place("House", (Room("hall"), Room("bathroom", capacity=1)), private=True),
    Place(
        "Shop", (Room("", (Thing("till"),)),), hours=Hours(540, 1020), capacity=1, members=("Kay",)
    ),
]


def take(town, name, action, now):
    """What it is then doing, or why it is not."""
    try:
        action.take(Scene(town, None, name, town.bodies[name].spot, now, now))
    except Refusal as refusal:
        return refusal
    return town.bodies[name].action


def world(sight=12):
    places, ground = lay_out(PLACES)
    bodies = {name: Body("House/hall") for name in ("Al", "Bo", "Kay")}
    made = World(Atlas(places), Paths(ground), bodies, {}, sight)
    for name in bodies:
        take(made, name, Do("sitting", "House/hall", LATER), NOON)
    return made


def test_another_place_is_reached_by_a_walk_that_takes_time_and_hides_the_walker():
    town = world()
    walk = take(town, "Al", Do("buying", "Shop/till", LATER), NOON)
    assert (walk.manner, walk.end) == ("walk", NOON + len(walk.path) * STEP)
    assert "Al" not in town.look("Bo").people and town.present("Shop") == []


def test_a_customer_is_refused_when_it_is_closed_and_leaves_at_closing_but_staff_do_not():
    town = world()
    assert take(town, "Al", Do("buying", "Shop", LATER), NOON.replace(hour=8)).reason == "closed"
    assert take(town, "Kay", Do("stocking", "Shop", LATER), NOON.replace(hour=8)).manner == "walk"
    arrival = take(town, "Al", Do("buying", "Shop", LATER), NOON).end
    assert take(town, "Al", Do("buying", "Shop", LATER), arrival).end == NOON.replace(hour=17)
    assert take(town, "Kay", Do("stocking", "Shop", LATER), arrival).end == LATER


@pytest.mark.parametrize("place", ["House/bathroom", "Shop"])
def test_there_is_room_for_one_counting_whoever_is_on_the_way(place):
    town = world()
    assert not isinstance(take(town, "Al", Do("using", place, LATER), NOON), Refusal)
    assert take(town, "Bo", Do("using", place, LATER), NOON).reason == "full"


def test_one_sees_and_talks_only_within_the_room():
    town = world()
    take(town, "Kay", Do("washing", "House/bathroom", LATER), NOON)
    assert list(town.look("Al").people) == ["Bo"]
    assert take(town, "Al", Talk("Kay"), NOON).reason == "busy"
    assert take(town, "Al", Talk("Bo"), NOON).end == NOON + LONGEST
    take(town, "Kay", Do("sitting", "House/hall", LATER), NOON)
    assert take(town, "Kay", Talk("Al"), NOON + timedelta(minutes=5)).end == NOON + LONGEST, (
        "she joins them"
    )


@pytest.mark.parametrize(("sight", "seen"), [(12, {"Shop/till": "idle"}), (1, {})])
def test_one_sees_only_what_is_near(sight, seen):
    town = world(sight)
    take(town, "Kay", Do("standing", "Shop", LATER), NOON)
    assert town.look("Kay").things == seen


@given(
    st.lists(
        st.tuples(
            st.lists(st.integers(0, 23), min_size=1, max_size=6), st.booleans(), st.booleans()
        ),
        min_size=1,
        max_size=9,
    )
)
def test_on_any_laid_out_map_everything_can_be_reached_and_no_rooms_overlap(shapes):
    def rooms(counts):
        return tuple(
            Room(f"r{n}", tuple(Thing(f"t{t}") for t in range(c))) for n, c in enumerate(counts)
        )

    places, ground = lay_out(
        [Place(f"p{n}", rooms(c), private=a, outdoor=b) for n, (c, a, b) in enumerate(shapes)]
    )
    paths, spots = Paths(ground), list(Atlas(places).spots.values())
    floors = {
        (p.name, r.name): {(x, y) for y, x0, x1 in r.floor for x in range(x0, x1 + 1)}
        for p in places
        for r in p.rooms
    }
    assert sum(map(len, floors.values())) == len(set().union(*floors.values()))
    for spot in spots:
        assert spot.tile in floors[spot.place.name, spot.room.name]
        path = paths.between(spot.tile, spots[0].tile)
        assert all(ground[y][x] != WALL for x, y in path)
        assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in itertools.pairwise(path))


def test_hours_may_run_over_midnight():
    pub = Hours.between(parse_clock("6pm"), parse_clock("2am"))
    assert [pub.include(NOON.replace(hour=h)) for h in (1, 2, 17, 18)] == [True, False, False, True]


@pytest.mark.parametrize(
    ("text", "minutes"), [("0m", 0), ("1d12h", 2160), ("1.5 hours", 90), ("2 Days", 2880)]
)
def test_spans(text, minutes):
    assert parse_span(text) == timedelta(minutes=minutes)


@pytest.mark.parametrize("text", ["", "2", "-1d", "1 month", "d"])
def test_what_is_not_a_span_is_refused(text):
    with pytest.raises(ValueError, match="not a length of time"):
        parse_span(text)


@given(st.lists(st.tuples(st.sampled_from(["Al", "Bo", "Kay"]), st.integers(0, 4)), max_size=12))
def test_those_in_sight_are_the_others_who_stand_in_the_room_whatever_has_happened(moves):
    town, spots = world(), ["House/hall", "House/bathroom", "Shop", "Shop/till"]
    for name, move in moves:
        if move < len(spots):
            take(town, name, Do("sitting", spots[move], LATER), NOON)
        else:
            town.send_away(name, NOON)
        for onlooker, body in town.bodies.items():
            assert set(town.near(onlooker)) == set(town.present(body.spot)) - {onlooker}
