"""A new kind of action, for residents and players alike. With --serve, players can come."""

import sys
from dataclasses import dataclass
from typing import Self

from townsfolk import Action, Refusal, Scene, Town, serve


@dataclass(frozen=True)
class Wish(Action):
    name = "wishing at the well"
    where = "Market Cross"
    pence: int

    @classmethod
    def offers(cls, scene: Scene) -> list[Self]:
        return [cls(2), cls(50)]

    def check(self, scene: Scene) -> None:
        if scene.inventory.get("pence", 0) < self.pence:
            raise Refusal("lacking", f"I did not have {self.pence} pence for the well.")

    def perform(self, scene: Scene) -> None:
        scene.inventory["pence"] -= self.pence

    def told(self, scene: Scene) -> tuple[str, int]:
        return f"{scene.actor} threw {self.pence} pence down the well.", 6 if self.pence > 2 else 2


town = Town.create("wishes.db", "alderford", model="dummy", actions=[Wish])
town.advance("3d")
seen = [memory for memory in town.export("memories") if "down the well" in memory["text"]]
print(f"{seen[0]['resident']} saw that {seen[0]['text']}")
if "--serve" in sys.argv:
    serve(town, port=0)
