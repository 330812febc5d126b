"""A small town, a model that can be told what to say, and ways to read a history."""

import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from townsfolk.models.dummy import DummyModel
from townsfolk.store.records import EXPORTS

SHARED = Path(__file__).resolve().parents[2] / "shared"
TOWNSFOLK = [sys.executable, "-m", "townsfolk"]

HAMLET = """\
name: Hamlet
start: 2026-03-02 06:00
places:
  - name: Tea Room
    about: tea, scones and lunch
    open: 08:00-19:00
    objects: [counter, urn, tables]
  - name: Mill
    about: grinding flour
    objects: [millstone]
residents:
  - name: Asha Noakes
    age: 40
    persona: Runs the Tea Room. Chatty.
    work: Tea Room
    goal: Hold a poetry evening at the Tea Room on March 3 at 5pm.
  - name: Bram Ødegård
    age: 30
    persona: A waiter. Quiet.
    work: Tea Room
    hours: 09:00-15:00
    memories:
      - Asha Noakes is my boss.
      - I am secretly learning the bassoon.
  - name: Cleo Wynn
    age: 50
    persona: The miller.
    work: Mill
"""
FIRE = HAMLET + "events:\n  - {at: 2026-03-02 11:07, object: Tea Room/urn, state: on fire}\n"
# Cleo never comes to the Tea Room, and hears of it only through Bram, who lodges with her.
APART = HAMLET.replace(
    "    work: Mill\n", "    work: Mill\n    home: Mill House\n    knows: []\n"
).replace("    hours: 09:00-15:00\n", "    hours: 09:00-15:00\n    home: Mill House\n")


class Scripted(DummyModel):
    """The dummy, except for the tasks named: each gives every blank one text, or a function's."""

    def __init__(self, **scripts):
        self.scripts = scripts
        self.prompts = []

    async def answer(self, prompt, seed):
        self.prompts.append(prompt)
        answer = await super().answer(prompt, seed)
        script = self.scripts.get(prompt.task)
        values, scripted = dict(answer.values), set()
        for blank in prompt.blanks if script is not None else ():
            value = script(prompt, blank) if callable(script) else script
            if value is not None:
                values[blank.name] = value
                scripted.add(blank.name)
        # A scripted choice is certain, like that of a model that gives no odds.
        odds = {name: odds for name, odds in answer.odds.items() if name not in scripted}
        return replace(answer, values=values, odds=odds)


def reader(kind=None):
    """Reads words as being of `kind` or, without one, as a gathering if they hold an hour."""

    def read(prompt, blank):
        if "news" in blank.choices:
            return kind or ("gathering" if re.search(r"\d[ap]m\b", prompt.text) else "news")
        return blank.choices[-1 if blank.name == "kind" else 0] if blank.choices else None

    return read


def particulars(prompt, blank):
    """Of a gathering or an errand: whichever choice the words hold, as they have it."""
    words = prompt.text.partition("\n")[2]
    if not blank.choices:
        return "poetry evening" if blank.name == "event" else "buying scones"
    if blank.name == "host" and words.startswith("You"):
        return "you"
    found = [c for c in blank.choices if re.search(rf"(?<![\w:]){re.escape(c)}\b", words)]
    if blank.name in ("host", "person"):
        found = [c for c in blank.choices if c[0].isupper() and c.split()[0] in words]
    if blank.name == "ends":
        found = [c for c in found if f"to {c}" in words]
    return found[0] if found else blank.choices[-1]


def sociable(**scripts):
    """Everyone talks, eats at home or at work, and takes any hour to be that of a gathering."""
    usual = {
        "approach": "talk",
        "tell": "share it",
        "believe": "believe it",
        "regard": "unmoved",
        "turn": lambda _, blank: blank.choices[-1],
        "importance": "minor",
        "gossip": "event",
        "intent": "question",
        "tone": "factual",
        "grounds": "personal",
        "reading": reader(),
        "meeting": "anything else",
        "occasion": particulars,
        "errand": particulars,
        "day_plan": lambda _, blank: blank.choices[-1] if "lunch" in blank.lead else None,
    }
    return Scripted(**usual | scripts)


def history(town):
    return {table: list(town.export(table)) for table in EXPORTS}


def rows(town, table, **equal):
    return [r for r in town.export(table) if all(r.get(k) == v for k, v in equal.items())]


def grouped(records, key):
    groups = defaultdict(list)
    for record in records:
        groups[record[key]].append(record)
    return groups


def doing(town, name, moment):
    return next(a for a in rows(town, "actions", resident=name) if a["start"] <= moment < a["end"])


def command(*arguments, **options):
    done = subprocess.run(
        [*TOWNSFOLK, *map(str, arguments)], capture_output=True, encoding="utf-8", **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def faithful(**scripts):
    """Sociable people who pass news on in its own words, and answer from their first memory."""

    def speech(prompt, _):
        news = re.search(r': "(.*)"\)$', prompt.text)
        return news and news[1]

    def interview(prompt, blank):
        remembered = re.findall(r"^- (.*)", prompt.text, re.MULTILINE)
        # A name or a subject is at the end of a question, and not every memory shown is about it.
        if subject := re.search(r'(\w+ \w+)\?"$', prompt.text, re.MULTILINE):
            about_it = [memory for memory in remembered if subject[1] in memory]
            remembered = about_it if blank.choices else about_it or remembered
        if blank.choices:
            return "yes" if remembered or "They remember:" in prompt.system else "no"
        return remembered[0].replace('"', "") if remembered else "I don't know."

    usual = {
        "speech": speech,
        "note": lambda prompt, _: prompt.text.partition(': "')[2].rstrip('"'),
        "importance": lambda prompt, _: "notable" if prompt.text[0].isupper() else "minor",
        "attend": lambda _, blank: "go" if "go" in blank.choices else blank.choices[-1],
        "temper": "friendly",
        "interview": interview,
    }
    return sociable(**usual | scripts)


MARKET = """\
name: Market
start: 2026-03-02 09:00
society:
  money: gold
  prices: {bread: 5, flour: 4, nails: 10}
  uses: {bread: 1}
  players_bring: {gold: 100}
  offices: [{name: reeve, holder: Rafe Stone, term: 4d, tax: 10%, most_tax: 30%, fine: 5}]
places:
  - {name: Green, about: walks and gossip, outdoor: true}
  - {name: Ale House, about: ale and supper}
residents:
  - name: Bess Oven
    persona: The baker.
    work: Green
    inventory: {gold: 40, bread: 12, flour: 6}
    makes: {bread: 5}
    needs: {flour: 2}
  - name: Milo Wheel
    persona: The miller.
    work: Green
    inventory: {gold: 30, flour: 6, bread: 3}
    makes: {flour: 2}
  - name: Sim Anvil
    persona: The smith. Gruff.
    work: Green
    inventory: {gold: 60, nails: 8, bread: 3}
    sells: [nails]
    target: {gold: 200}
  - name: Rafe Stone
    persona: The reeve.
    work: Ale House
    inventory: {gold: 150, bread: 3}
    buys: [nails]
    target: {gold: 900}
"""
