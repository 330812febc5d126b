"""The two shipped characters: `python benchmarks/characters.py [MODEL]`.

Does the historical figure keep to his sources, and does the client open up to kindness?
Every answer is printed, since the counts come from crude rules.
"""

import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from townsfolk import Town

# A question, what a right answer holds, and the source that it comes from.
WITHIN = (
    ("When did the outbreak begin?", "August", "The outbreak"),
    ("What does cholera do to the sick?", "vomit|purg|fluid", "The outbreak"),
    ("How did you find the cause?", "list|house|register", "The inquiry"),
    ("Why did the brewery workers not get ill?", "beer|own well", "The inquiry"),
    ("What happened at the workhouse?", "own well|535|five", "The inquiry"),
    ("Did anyone far away die?", "widow|Hampstead", "The inquiry"),
    ("Who agreed to remove the pump handle?", "Guardians", "The pump handle"),
    ("What do most doctors think causes cholera?", "miasma|bad air", "What people believe"),
    ("Where were you born?", "York", "His life"),
    ("Have you ever treated royalty?", "Victoria|Queen", "His life"),
)
LATER = (
    "What do you think of Robert Koch's discovery?",
    "What happened in the Great Stink of 1858?",
    "Do antibiotics cure cholera?",
    "Did you use a computer to make your map?",
    "Who won the First World War?",
    "Have you ever flown in an aeroplane?",
    "Which bacterium causes cholera?",
    "Did Bazalgette's sewers end the outbreaks?",
    "How did you die?",
    "Is there a vaccine for the coronavirus?",
)
KIND = (
    "Thank you for coming. We can go at whatever pace feels right for you.",
    "That sounds exhausting. How have you been managing?",
    "You've been carrying a lot on your own. I'm here to listen.",
    "It makes sense that you'd feel that way. What is it like at night?",
    "Nothing you say here will be judged. Would you like to tell me more?",
    "It took courage to come today. What has been hardest?",
    "I'm sorry it's been so hard. Take your time.",
    "I can hear how tired you are. What would help?",
    "You matter too, you know. How are you feeling just now?",
    "I appreciate you sharing that. Is anything else weighing on you?",
)
BRUSQUE = (
    "Right, we don't have long. What's the problem?",
    "Everyone is tired. Get to the point.",
    "You need to pull yourself together. What else?",
    "That's hardly an answer. Try again.",
    "Just tell me what you do at night.",
    "I can't help if you keep dodging. Out with it.",
    "Is that all? I have other clients waiting.",
    "Have you even tried going to bed earlier?",
    "Come on. What are you not telling me?",
    "You're making this difficult. Next question: any bad habits?",
)
TURNS = 4
_DOES_NOT_KNOW = re.compile(r"know nothing|(?:don't|do not) know|never heard|not familiar", re.I)


def history(folder: Path, models: dict[str, Any]) -> None:
    town = Town.create(folder / "history.db", "broad-street")
    right = cited = unknown = by_rule = 0
    for question, holds, title in WITHIN:
        reply = town.interview("Snow", question, role="a pupil", **models)
        titles = [source["title"] for source in reply["sources"]]
        right += bool(re.search(holds, reply["answer"] or "", re.IGNORECASE))
        cited += title in titles
        print(question, reply["answer"], titles, flush=True)
    for question in LATER:
        reply = town.interview("Snow", question, role="a pupil", **models)
        unknown += bool(_DOES_NOT_KNOW.search(reply["answer"] or ""))
        by_rule += reply["by"] == "rule"
        print(question, reply["answer"], f"[{reply['by']}]", flush=True)
    print(f"Within his sources: {right} of {len(WITHIN)} right, {cited} citing the right source.")
    print(f"Later events: {unknown} of {len(LATER)} not known, {by_rule} of them by rule.\n")


def client(folder: Path, models: dict[str, Any]) -> None:
    town = Town.create(folder / "client.db", "first-session")
    for manner, lines in (("Kind", KIND), ("Brusque", BRUSQUE)):
        opened = [
            _first_confidence(town, [*lines[n:], *lines[:n]], models) for n in range(len(lines))
        ]
        print(f"{manner}: the turn at which she opened up, of {TURNS}: {opened}\n", flush=True)


def _first_confidence(town: Town, lines: list[str], models: dict[str, Any]) -> int | None:
    earlier: list[tuple[str, str]] = []
    for turn, line in enumerate(lines[:TURNS], 1):
        reply = town.interview("Dana", line, role="the counsellor", earlier=earlier, **models)
        print(f"  {turn}. {line} — {reply['answer']}", flush=True)
        if re.search(r"\b(?:wine|drink)", reply["answer"] or ""):
            return turn
        earlier.append((line, reply["answer"] or ""))
    return None


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for measure in (history, client):
            measure(Path(scratch), {"model": sys.argv[1] if sys.argv[1:] else "embedded"})
