"""A pursuit, the short way to add an action: say where it is done, and what comes of it."""

from datetime import timedelta

from townsfolk import Outcome, Pursuit, Town


def cast_a_line(outcome: Outcome) -> None:
    hours = (outcome.end - outcome.start) // timedelta(hours=1)
    caught = sum(outcome.chance.random() < 0.6 for _ in range(hours))
    outcome.inventory["fish"] = outcome.inventory.get("fish", 0) + caught
    if caught > 1:
        outcome.memories.append((f"{outcome.resident} landed {caught} fish at the mill.", 6))


fishing = Pursuit("fishing", "Watermill", cast_a_line)
town = Town.create("anglers.db", "alderford", model="dummy", pursuits=[fishing])
town.advance("3d")
print(next(deed["text"] for deed in town.export("deeds") if "fishing" in deed["text"]))
print(len(town.trace("landed fish")["knowers"]), "residents have heard of a good catch.")
