"""A person's words, read once into an act. The model says what is meant, and rules do the sums.

No prompt here says who is listening, so a whole town can share one reading.
"""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from townsfolk.language.times import UNSAID, days_from, hours_in, length_until, resolved
from townsfolk.mind.acts import Act, ActKind
from townsfolk.mind.answers import GERUND, as_activity
from townsfolk.mind.memory import Source
from townsfolk.mind.planning.calendar import LONGEST, upcoming
from townsfolk.mind.state import USUAL_LENGTH, Appointment, Mind
from townsfolk.mind.thought import Question, Thought, choice
from townsfolk.models.base import Blank, Prompt
from townsfolk.world.clock import DAY, WEEKDAYS

_MOST_PLACES = 20
_NONE = "none of these"
_KINDS: dict[str, tuple[ActKind, str]] = {
    "gathering": ("invite", "an event to come, which people can join"),
    "cancelled": ("call_off", "an event is called off"),
    "rescheduled": ("move", "an event has a new time or place"),
    "errand": ("request", "an order or urge to go somewhere, do something or see someone"),
    "avoid": ("warn", "advice not to do something, or to keep away"),
    "aim": ("aim", "a lasting wish or project"),
    "news": ("tell", "any other fact, feeling or opinion, good or bad"),
}


async def read(
    thought: Thought, words: str, speaker: str = "", said: datetime | None = None
) -> Act:
    """With no `speaker`, "I" and "you" are both the resident. `said` is when, if not now."""
    kind = await kind_of(thought, words)
    if kind == "request" and not speaker:
        return await _errand(thought, words)
    if kind == "tell":
        return await _news(thought, words)
    if kind in ("call_off", "move") and (old := await which_occasion(thought, words)):
        if kind == "call_off":
            return Act(kind, words, occasion=replace(old, off=True))
        new = await read_occasion(thought, words, speaker, said, instead_of=old)
        if new and new.key != old.key:
            return Act(kind, words, occasion=new)
        # Put off until nobody knows when.
        return Act("call_off", words, occasion=replace(old, off=True))
    if kind in ("invite", "move") and (new := await read_occasion(thought, words, speaker, said)):
        return Act("invite", words, occasion=new)
    vague = kind in ("invite", "move")
    return Act("tell" if vague or kind == "call_off" else kind, words, vague=vague)


async def read_own(thought: Thought, words: str, said: datetime, whole: str = "") -> Act:
    """A seed or, with the `whole` goal that it is part of, a sentence of a goal."""
    kind = await kind_of(thought, words)
    if kind in ("invite", "request"):
        occasion = await read_occasion(thought, words, said=said, own=bool(whole), dated=not whole)
        if not occasion and kind == "invite" and len(whole) > len(words):
            occasion = await read_occasion(thought, whole, said=said, own=True)
        if occasion and kind == "invite":
            return Act(kind, words, occasion=occasion)
        if occasion:
            return Act(kind, words, occasion=replace(occasion, private=True))
    aim = whole and kind in ("aim", "invite", "request")
    return Act("aim" if aim else "tell", words, vague=kind == "invite")


def _in_words(act: Act) -> str:
    if occasion := act.occasion:
        lead = {"invite": "A gathering", "call_off": "Called off", "move": "Moved"}
        return (
            f"{lead.get(act.kind, 'An appointment')}: {occasion.title} {occasion.when_and_where}."
        )
    if act.kind == "request":
        return f"An errand: {act.about}{f', with {act.person}' if act.person else ''}."
    if act.kind == "deny":
        return f"A denial of this: {act.about}"
    return {"warn": "Something to avoid.", "aim": "An aim."}.get(act.kind, "Something to know.")


def understood(mind: Mind, words: str, source: Source, act: Act) -> dict[str, str]:
    """The fields of the event that shows a reading to whoever wrote the words."""
    meaning = _in_words(act)
    if act.vague:
        meaning += " It gives no time ahead and place in town, so it goes on no calendar."
    if (occasion := act.occasion) and not occasion.off:
        place = mind.commons.atlas.places[occasion.place]
        if not place.open_to(occasion.host, occasion.start):
            meaning += " It is closed then, and only those who live or work there can open it."
    return {"source": source, "text": words, "act": act.kind, "meaning": meaning}


async def kind_of(thought: Thought, words: str) -> ActKind:
    meanings = "\n".join(f"{name}: {meaning}" for name, (_, meaning) in _KINDS.items())
    system = f"Say what kind of message each is, in whatever language it is written.\n{meanings}"
    examples = {
        "Buy eggs at the market.": "errand",
        "Ned broke your window.": "news",
        "Ruth is giving a concert at the hall on Sunday night.": "gathering",
        "Never lend Ned money.": "avoid",
        "Ann is saving up for a horse.": "aim",
        "Il n'y aura pas de concert dimanche.": "cancelled",
        "You can't stand fish.": "news",
        "Meet Bill at the inn tomorrow at noon.": "errand",
        "The fair was fun last week.": "news",
        "The match will be on Monday instead.": "rescheduled",
        "You fancy a swim.": "errand",
        "Fill the barn for my dance on June 9 at 8.": "gathering",
        "The bank is shut on Friday.": "news",
        "You won't go to Bill's supper after all.": "avoid",
        "Tim lives with his aunt and often visits the inn.": "news",
    }
    return _KINDS[await _which(thought, system, examples, words, *_KINDS)][0]


async def is_for_telling(thought: Thought, aim: str) -> bool:
    system = "Say whether this person is spreading the word to others, or getting on with life."
    examples = {
        "Ann is writing a cookery book.": "getting on with life",
        "Ned wants the whole town to sign his petition.": "spreading the word",
        "Tim wonders who will win the cup.": "getting on with life",
        "Bill teaches Greek to the children of the parish.": "getting on with life",
        "Find singers for the new choir.": "spreading the word",
    }
    told = "spreading the word"
    return await _which(thought, system, examples, aim, told, "getting on with life") == told


async def _news(thought: Thought, words: str) -> Act:
    system = (
        "Say whether each message is a report, is a complaint (finds fault with something), "
        "is personal (about you or me), or is a correction (says that a story is false)."
    )
    examples = {
        "Ned has burnt down the barn.": "report",
        "Ann never sold her farm, that was a lie.": "correction",
        "You don't like Bill.": "personal",
        "Whatever you have heard, the bridge is quite safe.": "correction",
        "The new toll is a swindle.": "complaint",
        "Tim kicked my dog.": "personal",
        "That tale of a flood has nothing in it.": "correction",
        "You heard that there is no bread left in town.": "report",
    }
    # Without a label of its own, a small model takes any complaint for a correction.
    kinds = "correction", "complaint", "personal", "report"
    kind = await _which(thought, system, examples, words, *kinds)
    if kind == "correction":
        return Act("deny", await thought.ask(_denied(words)))
    return Act("tell", words, thought.mind.name if kind == "personal" else None)


async def _is_to_hold(thought: Thought, words: str) -> bool:
    system = "Say whether each message tells you to organise an event, or only informs you of one."
    examples = {
        "Give a concert at the hall on Sunday.": "organise",
        "There is a sale in the barn at noon.": "informs",
        "Viens au bal ce soir.": "informs",
        "You should put on a play tonight.": "organise",
    }
    return await _which(thought, system, examples, words, "organise", "informs") == "organise"


async def _which(
    thought: Thought, system: str, examples: dict[str, str], words: str, *kinds: str
) -> str:
    """The last is the default. Unless the words are quoted, a small model answers them."""
    shown = {f'Message: "{text}"': kind for text, kind in examples.items()}
    blank = Blank("kind", "Kind:", kinds)
    asked = choice("reading", system, shown, f'Message: "{words}"', blank, kinds[-1])
    return await thought.ask(asked)


async def which_occasion(thought: Thought, words: str) -> Appointment | None:
    """The one, of those that the resident knows of, that the words speak of."""
    known = {f"{o.title} {o.when_and_where}": o for o in upcoming(thought.mind, thought.now)}
    if not known:
        return None
    dance = "Ned Cole's dance at Barn on Friday, June 6 at 8pm"
    examples = {
        "The cricket match is off.": f"cricket match\nListed: no\nEvent: {_NONE}",
        "Le bal aura lieu dimanche.": f"dance\nListed: yes\nEvent: {dance}",
        "The Barn has no more hay.": f"hay\nListed: no\nEvent: {_NONE}",
        "No market on Friday.": f"market\nListed: no\nEvent: {_NONE}",
        "Ned's party is cancelled.": f"Ned's party\nListed: yes\nEvent: {dance}",
    }
    prompt = Prompt(
        task="reading",
        system="Say what each message is about, and whether that is one of the listed events.",
        earlier=tuple(
            (f'List: {dance}\nMessage: "{text}"', f"About: {answer}")
            for text, answer in examples.items()
        ),
        text=f'List: {"; ".join(known)}\nMessage: "{words}"',
        blanks=(
            Blank("about", "About:"),
            Blank("listed", "Listed:", ("yes", "no")),
            Blank("event", "Event:", (*known, _NONE)),
        ),
    )
    answer = await thought.ask(_filled_in(prompt))
    return known.get(answer["event"]) if answer.get("listed") == "yes" else None


async def read_occasion(
    thought: Thought,
    words: str,
    speaker: str = "",
    said: datetime | None = None,
    *,
    own: bool = False,
    dated: bool = False,
    instead_of: Appointment | None = None,
) -> Appointment | None:
    """If the words say when and where, and that lies ahead.

    `own` words need name no host. `dated` ones must name a day, or they may tell of a habit.
    """
    mind, said = thought.mind, said or thought.now
    people, places, hours = _people(mind, words), _places(mind, words), hours_in(words)
    days = days_from(said, words)
    prompt = Prompt(
        task="occasion",
        system="Note the details of each event, in English. Give only what the message says.",
        earlier=(
            (
                "Places: Hall, Barn, home\nGive a concert at the hall two days from now, at night.",
                "Event: concert\nHost: you\nPlace: Hall\nDay: in two days\nStarts: night\n"
                f"Ends: {UNSAID}",
            ),
            (
                "Demain, Ned organise un dîner chez lui de six heures et demie à neuf heures.",
                "Event: dinner\nHost: Ned Cole\nPlace: home\nDay: tomorrow\nStarts: 6:30pm\n"
                "Ends: 9pm",
            ),
            (
                "There will be a sale in the barn on the 2nd of July.",
                f"Event: sale\nHost: {UNSAID}\nPlace: Barn\nDay: July 2\nStarts: {UNSAID}\n"
                f"Ends: {UNSAID}",
            ),
            (
                "Come to my birthday tea at four o'clock!",
                f"Event: birthday tea\nHost: I\nPlace: {UNSAID}\nDay: {UNSAID}\nStarts: 4pm\n"
                f"Ends: {UNSAID}",
            ),
        ),
        text=f"Places: {', '.join(places)}\n{words}",
        blanks=(
            Blank("event", "Event:"),
            Blank("host", "Host:", (*people, "you", "I", UNSAID)),
            Blank("place", "Place:", (*places, UNSAID)),
            Blank("day", "Day:", (*days, UNSAID)),
            Blank("starts", "Starts:", (*hours, UNSAID)),
            Blank("ends", "Ends:", (*hours, UNSAID)),
        ),
    )
    if not (answer := await thought.ask(_filled_in(prompt))):
        return None
    if dated and answer["day"] == UNSAID:
        return None
    old = instead_of
    start = resolved(days.get(answer["day"]), answer["starts"], said, old.start if old else None)
    if start and start <= said and answer["day"] in WEEKDAYS:
        start += 7 * DAY
    if start is None or start <= thought.now:
        return None
    usual = old.end - old.start if old else USUAL_LENGTH
    end = start + min(length_until(start, answer["ends"]) or usual, LONGEST)
    # "You" in a speaker's words is whoever comes, and "I" in a notice is nobody known.
    me = mind.name if not speaker else speaker if answer["host"] == "I" else ""
    if answer["host"] == UNSAID and not (own or speaker or old):
        own = await _is_to_hold(thought, words)
    host = {"you": me, "I": me, UNSAID: mind.name * own}.get(answer["host"], answer["host"])
    host = host if host in mind.commons.residents or host in mind.commons.players else ""
    whose = mind.commons.residents.get(old.host if old else host)
    place = {"home": whose.home if whose else None, UNSAID: None}.get(
        answer["place"], answer["place"]
    )
    if old:
        return replace(old, start=start, end=end, place=place or old.place, replaces=old.key)
    if host == mind.name:
        place = place or mind.identity.work or mind.identity.home
    title = f"{host}'s {answer['event']}" if host else f"the {answer['event']}"
    return Appointment(start, end, place, title, host == mind.name, host=host) if place else None


async def _errand(thought: Thought, words: str) -> Act:
    mind, anywhere = thought.mind, "wherever they are"
    people, places = [p for p in _people(mind, words) if p != mind.name], _places(mind, words)
    days = days_from(thought.now, words)
    prompt = Prompt(
        task="errand",
        system="Note each errand in English, with the place that it names or that suits it best.",
        earlier=(
            (
                "Places: Market, Lake, home\nBuy a cake for Ned.",
                f"Doing: buying a cake\nTalk to: nobody\nPlace: Market\nDay: {UNSAID}\n"
                f"Time: {UNSAID}",
            ),
            (
                "Tu devrais t'excuser auprès de Bill demain à deux heures.",
                f"Doing: apologising\nTalk to: Bill Roy\nPlace: {anywhere}\nDay: tomorrow\n"
                "Time: 2pm",
            ),
            (
                "Go to the lake this afternoon.",
                "Doing: looking around\nTalk to: nobody\nPlace: Lake\nDay: today\nTime: afternoon",
            ),
        ),
        text=f"Places: {', '.join(places)}\n{words}",
        blanks=(
            Blank("doing", "Doing:", opening=GERUND),
            Blank("person", "Talk to:", (*people, "nobody")),
            Blank("place", "Place:", (*places, *[anywhere] * bool(people))),
            Blank("day", "Day:", (*days, UNSAID)),
            Blank("time", "Time:", (*hours_in(words), UNSAID)),
        ),
    )
    if not (answer := await thought.ask(_filled_in(prompt))):
        return Act("tell", words)
    start = resolved(days.get(answer["day"]), answer["time"], thought.now, thought.now)
    person = answer["person"] if answer["person"] in people else None
    place = {"home": mind.identity.home, anywhere: None}.get(answer["place"], answer["place"])
    return Act("request", as_activity(answer["doing"]), person, place, time=start)


def _denied(words: str) -> Question[str]:
    prompt = Prompt(
        task="note",
        system="Write the claim that is denied, in the message's own words. Add nothing.",
        earlier=(
            ("Ann never sold her farm, that was a lie.", "Ann sold her farm."),
            ("Whatever you have heard, the bridge is quite safe.", "The bridge is unsafe."),
            ("It is untrue that Ned hit anybody.", "Ned hit somebody."),
        ),
        text=words,
        blanks=(Blank("story", sentences=1),),
    )
    return Question(prompt, lambda answer: answer["story"], words, reusable=True)


def _people(mind: Mind, words: str) -> list[str]:
    return mind.commons.names.named_in(words)


def _places(mind: Mind, words: str) -> list[str]:
    """The public ones or, in a large town, the likeliest, and any that the words name."""
    places = [place for place in mind.commons.atlas.places.values() if not place.gone]
    public = [place.name for place in places if not place.private]
    if len(public) > _MOST_PLACES:
        public = sorted(public, key=lambda name: -mind.likeness(words, name))[:_MOST_PLACES]
    named = (place.name for place in places if place.name.casefold() in words.casefold())
    return list(dict.fromkeys([*public, *named, "home"]))


def _filled_in(prompt: Prompt) -> Question[dict[str, str]]:
    return Question(prompt, lambda answer: answer, {}, reusable=True)
