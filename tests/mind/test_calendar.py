from datetime import datetime

import pytest

from townsfolk.mind.planning.calendar import find_appointment, when_and_where
from townsfolk.world.places import Place, Room

MONDAY = datetime(2026, 3, 2, 9)
PLACES = [Place(name, (Room(""),)) for name in ("Tea Room", "The Old Barn", "Green")]


@pytest.mark.parametrize(
    ("text", "start", "end", "place"),
    [
        ("Come to the Tea Room on March 3rd at 5pm.", "03-03 17:00", "19:00", "Tea Room"),
        (
            "It's in the barn, 14 March, from 6.30 pm to 10 pm",
            "03-14 18:30",
            "22:00",
            "The Old Barn",
        ),
        ("Meet me on the Green tomorrow at noon!", "03-03 12:00", "14:00", "Green"),
        ("Friday, 5 to 8pm, at the Old Barn", "03-06 17:00", "20:00", "The Old Barn"),
        ("Tonight at 19:30 at the tea room", "03-02 19:30", "21:30", "Tea Room"),
        ("Tea Room, 2026-03-09, 10am-11am", "03-09 10:00", "11:00", "Tea Room"),
    ],
)
def test_a_day_a_time_and_a_place_make_an_appointment(text, start, end, place):
    found = find_appointment(text, MONDAY, PLACES)
    assert (f"{found.start:%m-%d %H:%M}", f"{found.end:%H:%M}", found.place) == (start, end, place)
    assert find_appointment(when_and_where(found), MONDAY, PLACES) == found


@pytest.mark.parametrize(
    "text",
    [
        "Come to the Tea Room at 5pm.",
        "Come to the Tea Room tomorrow.",
        "Wear green tomorrow at 5pm.",
        "I was at the Tea Room today at 8am.",
        "The Tea Room opened on February 20 at 5pm.",
        "Tea Room, February 30, at 5pm",
        "Tea Room, tomorrow at 99:99",
    ],
)
def test_anything_vague_past_or_impossible_makes_none(text):
    assert find_appointment(text, MONDAY, PLACES) is None
