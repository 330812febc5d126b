from datetime import datetime

import pytest

from townsfolk.society.books import Books
from townsfolk.society.charter import Calling, Charter, Office
from townsfolk.society.standing import Commonwealth, Seat, Standing
from townsfolk.world.clock import DAY

START = datetime(2026, 3, 2, 9)


class Shop(Books):
    """A smith, a baker and a reeve, a player called Pat, and a clock that a test can move."""

    def __init__(self):
        self.time = START
        people = {
            "Sim": Standing(("Forge",), Calling(sells=("nails",)), {"gold": 60, "nails": 20}),
            "Bess": Standing(
                ("Oven",),
                Calling({"bread": 4}, {"nails": 1}, sells=("bread",)),
                {"gold": 40, "bread": 6},
            ),
            "Rafe": Standing(("Hall",), Calling(buys=("nails",)), {"gold": 100}),
            "Pat": Standing(goods={"gold": 100, "bread": 2}),
        }
        office = Office("reeve", "Rafe", 4, tax=10, most_tax=30, fine=5)
        charter = Charter("gold", ("bread", "gold", "nails"), uses={"bread": 1}, offices=(office,))
        town = Commonwealth({"bread": 5, "nails": 10}, {"reeve": Seat("Rafe", 10, START + 4 * DAY)})
        super().__init__(charter, people, town, 0, 0, lambda: self.time, lambda _: "Green")


@pytest.fixture
def books():
    return Shop()


@pytest.fixture(scope="session")
def shop():
    return Shop
