"""Whether facts whispered on a town's first day are still found on its thirtieth.

The town lives on `dummy`, with a real embedder. Each question is a paraphrase, written for this
benchmark. Stopped at any point, the same command goes on from there.
"""

import argparse
from pathlib import Path

from townsfolk import Town

TOP, DAYS = 5, 30
TOWN = """\
residents:
  - {name: Odile Marsh, persona: Keeps the inn and hears everything., work: Anchor Inn}
  - {name: Marit Stone, persona: A brisk and generous cook., work: Anchor Inn}
  - {name: Piers Lund, persona: Pours the ale and tells tall stories., work: Anchor Inn}
  - {name: Hal Brook, persona: A fisherman who eats at the Anchor Inn., work: Harbour}
"""
TUNED_ON = {
    "The spare key to the cellar is under the blue flowerpot.": "How can I unlock the basement?",
    "Walnuts make your throat swell up.": "Which food am I allergic to?",
    "Your first dog was a terrier called Biscuit.": "What was my childhood pet's name?",
    "The old bridge is unsafe for heavy carts.": "Where should a loaded wagon not cross?",
    "Your grandmother left you a silver brooch.": "What jewellery did I inherit?",
    "You broke your wrist falling off a ladder at nineteen.": "Have I ever been injured?",
    "The bank has turned down your request for a loan.": "Was I able to borrow money?",
    "Wasps have built a nest in the attic.": "Are there stinging insects in the house?",
    "Your cousin Wilf has emigrated to Canada.": "Which relative lives abroad?",
    "You once won a medal for swimming across the bay.": "What sporting prize do I have?",
}
HELD_OUT = {
    "The combination of the safe is 4417.": "Which numbers open the strongbox?",
    "You are terrified of thunderstorms.": "What sort of weather frightens me?",
    "Your late father was a lighthouse keeper.": "What job did my dad have?",
    "The roof leaks above the back bedroom.": "Where does rain get into the house?",
    "You learned to play the accordion as a child.": "Which musical instrument do I know?",
    "A fox has been killing the hens at night.": "What predator is after the poultry?",
    "You lent your bicycle to a pedlar who never returned it.": "What became of my bike?",
    "The doctor says that you must give up salt.": "What medical advice was I given on my diet?",
    "Your wedding ring was lost in the sand dunes.": "Where did my marriage band go missing?",
    "Smugglers used to hide brandy in the caves.": "Where was contraband liquor stashed?",
    "Your favourite colour is dark green.": "Which shade do I like best?",
    "You were born aboard a ship during a gale.": "Where was my birthplace?",
    "The landlord will raise the rent by a fifth.": "Is my housing going to cost more?",
    "Your sister Maud teaches Latin at a convent.": "What does my sibling do for a living?",
    "You buried a tin of coins beneath the pear tree.": "Where did I hide my savings?",
    "You have never been able to read small print without spectacles.": "How is my eyesight?",
    "The well water tastes of iron and should be boiled.": "Is it safe to drink from the pump?",
    "You dream of seeing the pyramids one day.": "Would I like to travel to Egypt?",
    "A stranger in a grey cloak asked after you.": "Did an unknown person come looking for me?",
    "You spent a night in gaol for brawling when you were young.": "Have I ever been arrested?",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", type=Path, help="made if it is not there")
    parser.add_argument("--embedder", default="embedded")
    parser.add_argument("--tuning", action="store_true", help="only the facts tuned on")
    options = parser.parse_args()
    parts = {"Tuned on": ("Odile", TUNED_ON), "Held out": ("Marit", HELD_OUT)}
    if not options.world.exists():
        (scenario := options.world.with_suffix(".yaml")).write_text(TOWN, encoding="utf-8")
        town = Town.create(options.world, scenario, model="dummy", embedder=options.embedder)
        town.run("3h")
        for name, facts in parts.values():
            for fact in facts:
                town.whisper(name, fact)
    town = Town(options.world)
    town.run(f"{DAYS}d")
    for part, (name, facts) in list(parts.items())[: 1 if options.tuning else 2]:
        missed = [
            question
            for fact, question in facts.items()
            if not any(fact in found["text"] for found in town.recall(name, question, TOP))
        ]
        print(
            f"{part}: {len(facts) - len(missed)} of {len(facts)} in the top {TOP}",
            *missed,
            sep="\n  ",
        )


if __name__ == "__main__":
    main()
