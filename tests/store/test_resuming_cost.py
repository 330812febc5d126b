"""Work is counted in SQLite's instructions, which no other load on the machine changes."""

from townsfolk.store import file, past
from townsfolk.store.journal import MIND_PARTS
from townsfolk.store.remembered import Remembered

READERS = {
    "states": lambda connection, step: past.states(connection, MIND_PARTS, step),
    "things": past.thing_states,
    "bodies": lambda connection, step: past.bodies(connection, past.scenario(connection), step),
    "agenda": past.agenda,
    "remembered": lambda connection, step: Remembered(connection).as_of("unknown", step),
}


def instructions(town):
    counts = dict.fromkeys(READERS, 0)

    def count():
        counts[name] += 1

    with file.reading(town.path) as connection:
        step = past.header(connection).step
        for name, read in READERS.items():  # noqa: B007
            connection.connection.driver_connection.set_progress_handler(count, 1)
            read(connection, step)
    return counts


def test_reading_the_present_takes_no_more_work_in_an_older_world(make):
    town = make()
    town.run("1d")
    young = instructions(town)
    town.run("3d")
    old = instructions(town)
    assert {name: old[name] for name in READERS if not 0 < old[name] < 1.5 * young[name]} == {}
