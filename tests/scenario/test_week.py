"""Hours that name days, as people write them, and a town that keeps them."""

from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stories import HAMLET, doing, rows, sociable

from townsfolk import InputError
from townsfolk.scenario.dates import write_hours, write_times
from townsfolk.scenario.sources import load_scenario
from townsfolk.scenario.week import weekly_hours
from townsfolk.world.clock import Hours

SHOP = "Mon-Fri 09:00-17:00, Sat 10:00-14:00"
WEEK = """\
start: 2026-03-06 06:00
places:
  - {name: Shop, open: "Mon-Fri 9am-5pm"}
  - {name: Chapel}
  - {name: Green}
  - {name: Inn}
residents:
  - name: Ann Roy
    work: Shop
    wakes: {weekdays: 7am, weekends: 10am}
    sleeps: 11pm, Friday 1am
    habits: On Sundays she goes to the Chapel.
    inventory: {gold: 5}
    makes: {jam: 1}
"""


def opened(write, hours):
    town = load_scenario(write(HAMLET.replace("08:00-19:00", hours)))
    return write_hours(next(place.hours for place in town.places if place.name == "Tea Room"))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (SHOP, SHOP),
        ("weekdays 9am-5pm; Saturdays 10am to 2pm; Sunday closed", SHOP),
        ("9am–5pm Monday to Friday and 10am–2pm on Saturdays", SHOP),
        ("9am-5pm, Sat. 10am-2pm, closed Sundays", SHOP),
        ("9am-5pm (Mon-Fri), 10am-2pm (Sat)", SHOP),
        ("Mo-Fr 09:00-17:00; Sa 10:00-14:00; Su off", SHOP),
        ("{Mon-Fri: 9am-5pm, Saturday: 10am-2pm, Sunday: closed}", SHOP),
        ("\n      - Monday through Friday: 9am-5pm\n      - Sat 10am-2pm", SHOP),
        ("Tue, Thu & Sat 8am-1pm", "Tue 08:00-13:00, Thu 08:00-13:00, Sat 08:00-13:00"),
        ("8am-1pm Tues/Thurs", "Tue 08:00-13:00, Thu 08:00-13:00"),
        ("Mon-Fri, 9am-5pm", "Mon-Fri 09:00-17:00"),
        ("9am-5pm, closed Sat and Sun", "Mon-Fri 09:00-17:00"),
        ("daily 9am-5pm except Mondays", "Tue-Sun 09:00-17:00"),
        ("Fri-Mon 6pm-2am", "Mon 18:00-02:00, Fri-Sun 18:00-02:00"),
        ("every day from 9am until 5pm", "09:00-17:00"),
    ],
)
def test_opening_hours_may_name_days(write, written, meant):
    assert opened(write, written) == meant


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("closed Sundays", "gives no hours"),
        ("Mon-Fri", "which days"),
        ("9am-5pm Mon, Tue, Wed 10am-2pm", "which days"),
        ("Sat 9am-12pm, Sat 2pm-5pm", "Saturday twice"),
        ("Mon-Fri 9-5", "ambiguous"),
        ("{Funday: 9am-5pm}", "'Funday' is not a day"),
        ("Mon-Fri 9am-5pm, Saterday 10am-2pm", "saterday"),
    ],
)
def test_hours_that_are_unclear_are_refused_with_their_line(write, written, cause):
    with pytest.raises(InputError, match=f"town.yaml:6: .*{cause}"):
        opened(write, written)


stretches = st.builds(Hours.between, st.integers(0, 1439), st.integers(0, 1439))


@given(st.lists(st.none() | stretches, min_size=7, max_size=7).filter(any), st.integers(0, 10**5))
def test_any_week_reads_back_as_written_and_holds_just_its_own_hours(days, minutes):
    hours, monday = Hours.weekly(days), datetime(2026, 3, 2)
    assert weekly_hours(write_hours(hours)) == hours
    day, minute = divmod(minutes, 1440)
    today, yesterday = days[day % 7], days[(day - 1) % 7]
    within = (today and today.start <= minute < today.end) or (
        yesterday and minute + 1440 < yesterday.end
    )
    assert hours.include(monday + timedelta(minutes=minutes)) == bool(within)


def test_waking_hours_may_name_days_and_follow_each_days_shift(write):
    [ann] = load_scenario(write(WEEK)).residents
    assert write_times(ann.awake) == {
        "wakes": "Mon-Fri 07:00, Sat-Sun 10:00",
        "sleeps": "Mon-Thu 23:00, Fri 01:00, Sat-Sun 23:00",
    }
    *_, cleo = load_scenario(write(HAMLET + "    hours: 9am-5pm, Sat 5am-11am\n")).residents
    assert write_times(cleo.awake)["wakes"] == "Mon-Fri 07:00, Sat 04:00, Sun 07:00"


@pytest.mark.parametrize("awake", [True, False])
def test_at_the_weekend_it_sleeps_in_and_stays_off_work(make, awake):
    town = make(WEEK)
    town.run("78h", model=sociable()) if awake else town.advance("78h")

    def at(moment):
        action = doing(town, "Ann Roy", f"2026-03-{moment}:00")
        return action["activity"] if action["manner"] == "sleep" else action["place"].split("/")[0]

    assert at("06T10:30") == at("09T10:30") == "Shop"
    assert at("07T00:15") != "sleeping" == at("07T09:30") == at("08T09:30")
    weekend = [a for a in rows(town, "actions") if "2026-03-07" < a["start"] < "2026-03-09"]
    assert not [action for action in weekend if action["place"].startswith("Shop")]
    assert rows(town, "residents")[0]["inventory"]["jam"] == 1
    assert awake or at("08T15:00") == "Chapel"


def test_a_table_of_people_may_name_days_too(write):
    write(
        'name,work,hours,wakes\nAnn Roy,Shop,"Tue, Thu 9am-5pm","7am, Sundays 9am"\n', "people.csv"
    )
    [ann] = load_scenario(write("places: [Shop]\nresidents: people.csv\n")).residents
    assert write_hours(ann.work_hours) == "Tue 09:00-17:00, Thu 09:00-17:00"
    assert write_times(ann.awake)["wakes"] == "Mon-Sat 07:00, Sun 09:00"
