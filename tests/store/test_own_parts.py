"""A world that was made with a user's own code is never changed without it."""

import pytest
from stories import HAMLET, command, history

from townsfolk import InputError, Pursuit, Town

FISHING, WEAVING = (Pursuit(name, "Mill", lambda _: None) for name in ("fishing", "weaving"))


def by_relevance(found):
    return found.relevance


@pytest.fixture
def town(make):
    return make(scoring=by_relevance, pursuits=iter([FISHING, WEAVING]))


@pytest.mark.parametrize(
    "change",
    [
        lambda town: town.run("2h"),
        lambda town: town.advance("2h"),
        lambda town: town.whisper("Bram", "The river is rising."),
        lambda town: town.announce("The river is rising."),
        lambda town: town.set_state("millstone", "cracked"),
        lambda town: town.remove("Cleo Wynn"),
        lambda town: town.interview("Bram", "How are you?", remember=True),
        lambda town: town.fork("fork.db").run("2h"),
    ],
)
def test_no_change_is_made_without_them(town, change):
    before = history(town)
    with pytest.raises(InputError, match=r"'fishing'.*'weaving'.*scoring="):
        change(Town(town.path))
    assert history(town) == before


def test_only_what_is_missing_is_named(vacant, write):
    Town.create(vacant, write(HAMLET), model="dummy", pursuits=[FISHING, WEAVING])
    with pytest.raises(InputError, match=r"made with 'weaving' \(actions= or pursuits=\), and"):
        Town(vacant, pursuits=[FISHING]).run("1h")
    Town(vacant, pursuits=[WEAVING, FISHING]).run("1h")
    assert Town(vacant).time.hour == 7


def test_it_can_be_read_without_them_but_not_served(town):
    town.run("1h")
    bare = Town(town.path)
    assert history(bare) == history(town) and bare.recall("Bram", "the mill")
    assert bare.interview("Bram", "How are you?")["resident"].startswith("Bram")
    refused = command("serve", town.path, "--port=0", timeout=120)
    assert refused.returncode == 2 and "scoring=" in refused.stderr
