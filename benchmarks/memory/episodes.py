"""Seeded lives in which facts are given, half of them changed, and all asked for at the end."""

import random
from dataclasses import dataclass
from datetime import datetime, timedelta

START, LENGTH = datetime(2026, 3, 2, 7), timedelta(days=5)
EPISODES_A_LIFE, ROUTINE_A_LIFE = 30, 360
PEOPLE = (
    *("Alma Reed", "Boris Kemp", "Celia Dunn", "Dario Frost", "Edith Lowe"),
    *("Farid Nash", "Greta Poole", "Hugo Stark", "Irene Vance", "Jonas Webb"),
)
# The fact, the question, and the values. "{now}" is empty until the fact changes.
_FACTS = (
    (
        "{who} {now}keeps the spare key under the {value}.",
        "Where does {who} keep the spare key?",
        "doormat flowerpot bucket ladder barrel anvil",
    ),
    (
        "{who} {now}lives in {value} Street.",
        "Which street does {who} live in?",
        "Alder Birch Cedar Hazel Maple Willow",
    ),
    (
        "{who} is {now}learning the {value}.",
        "Which instrument is {who} learning?",
        "flute cello banjo trumpet harp oboe",
    ),
    (
        "{who}'s boat is {now}painted {value}.",
        "What colour is {who}'s boat?",
        "yellow purple orange black white blue",
    ),
    (
        "{who} {now}sells {value} at the market.",
        "What does {who} sell at the market?",
        "honey candles cheese baskets soap wool",
    ),
    (
        "{who} is {now}planning a trip to {value}.",
        "Where is {who} planning to travel?",
        "Lisbon Oslo Cairo Lima Quebec Naples",
    ),
)
_DOINGS = (
    *(
        "eating lunch",
        "reading the paper",
        "drinking tea",
        "sweeping the floor",
        "writing a letter",
    ),
    *("taking a walk", "carrying boxes", "waiting for a friend", "mending a coat", "playing cards"),
)
_PLACES = ("Corner Cafe", "Town Hall", "Long Meadow", "Old Wharf", "Market Hall")


@dataclass(frozen=True)
class Episode:
    question: str
    answer: str
    outdated: str | None

    def is_right(self, said: str) -> bool:
        stale = self.outdated is not None and self.outdated.lower() in said.lower()
        return self.answer.lower() in said.lower() and not stale


@dataclass(frozen=True)
class Event:
    time: datetime
    text: str
    rated_as: str
    teller: str | None = None


def life(seed: int) -> tuple[list[Event], list[Episode]]:
    chance = random.Random(seed)

    def moment() -> datetime:
        return START + timedelta(days=chance.randrange(LENGTH.days), minutes=chance.randrange(900))

    events, episodes = [], []
    for _ in range(ROUTINE_A_LIFE):
        who, doing = chance.choice(("I", *PEOPLE)), chance.choice(_DOINGS)
        events.append(Event(moment(), f"{who} was {doing} at {chance.choice(_PLACES)}.", doing))
    subjects = chance.sample([(who, fact) for who in PEOPLE for fact in _FACTS], EPISODES_A_LIFE)
    for n, (who, (fact, question, values)) in enumerate(subjects):
        told = chance.sample(values.split(), 1 + n % 2)
        for now, value, time in zip(("", "now "), told, sorted((moment(), moment())), strict=False):
            news, teller = fact.format(who=who, now=now, value=value), chance.choice(PEOPLE)
            events.append(Event(time, f"{teller} told me: {news}", news, teller))
        episodes.append(Episode(question.format(who=who), told[-1], told[0] if n % 2 else None))
    return sorted(events, key=lambda event: event.time), episodes
