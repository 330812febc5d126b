"""A resident at a notice board or feed: whether to read, what to make of a post, what to post."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from townsfolk.mind.decide import Situation, decide
from townsfolk.mind.details import AtTheBoard, Message
from townsfolk.mind.dialogue.belief import BELIEVE, hearsay
from townsfolk.mind.importance import NOTABLE, ROUTINE
from townsfolk.mind.leanings import incline
from townsfolk.mind.memory import Memory
from townsfolk.mind.planning.attendance import hear_of
from townsfolk.mind.reading import read, understood
from townsfolk.mind.state import Topic
from townsfolk.mind.thought import Landing, Outcome, Thought
from townsfolk.mind.topics import keep_in_mind, subjects_of
from townsfolk.society.posts import POSTED
from townsfolk.text import quoted

PASS_IT_ON, POST_IT = "pass it on", "post it"


def reading_on(day: datetime) -> str:
    """The key of its leaning to read that day."""
    return f"board {day:%Y-%m-%d}"


def sharing(seen: Memory) -> Situation:
    return Situation("share", seen.text, "Do you pass it on to others?", (PASS_IT_ON, "leave it"))


def posting(board: str, topic: Topic) -> Situation:
    text = f"You know this{' to be false' * topic.denies}: {quoted(topic.text)}"
    question = f"Do you post that on {board}, where others will read it?"
    return Situation("post", text, question, (POST_IT, "keep it off"))


async def read_post(thought: Thought) -> Outcome:
    """What words from outside mean, read once for all who will see them."""
    message = Message.of(thought.details)
    act = await read(thought, message.text, message.sender or "A notice")

    def land(at: Landing) -> None:
        denied = act.about if act.kind == "deny" else None
        at.understood = {**understood(at.mind, message.text, message.source, act), "denies": denied}

    return land


async def glance(thought: Thought) -> Outcome:
    board = AtTheBoard.of(thought.details).board.name
    asked = f"There is something new on {board}.", "Do you read it?", ("read it", "ignore it")
    reads = (await decide(thought, Situation("browse", *asked, (board,)))).choice == "read it"
    return lambda at: incline(at.mind, reading_on(at.now), reads, at.mind.stream.last_id)


async def weigh_post(thought: Thought) -> Outcome:
    mind, seen = thought.mind, thought.mind.stream.find(AtTheBoard.of(thought.details).memory)
    if seen is None or seen.quote is None:
        return lambda _: None
    story, denied, belief = seen.quote.words, seen.quote.kind == "denial", None
    about = (*subjects_of(mind, story), seen.teller or "")

    def of_it(situation: Situation) -> Situation:
        return replace(situation, about=about, where=lambda memory: memory.id != seen.id)

    occasion = None if denied else (await read(thought, story, seen.teller or "A notice")).occasion
    if not occasion:
        asked = hearsay(seen.teller or "A post", story, denied=denied)
        belief = await decide(thought, of_it(asked if denied else replace(asked, text=seen.text)))
    agrees = belief is None or (belief.choice == BELIEVE) != denied
    shares = agrees and (await decide(thought, of_it(sharing(seen)))).choice == PASS_IT_ON

    def land(at: Landing) -> None:
        if occasion:
            hear_of(at, at.mind, occasion, seen.id)
        if belief:
            at.link(belief, seen.id)
        if not agrees:
            text = f"I doubt this. {seen.text}"
            at.mind.remember(at.now, "plan", "inferred", text, ROUTINE, [seen.id])
        if shares:
            pass_on(at, seen)

    return land


async def offer_post(thought: Thought) -> Outcome:
    mind, there = thought.mind, AtTheBoard.of(thought.details)
    topic = next((topic for topic in mind.state.topics if topic.memory == there.memory), None)
    if topic is None:
        return lambda _: None
    situation = replace(posting(there.board.name, topic), about=subjects_of(mind, topic.text))
    decision = await decide(thought, situation)

    def land(at: Landing) -> None:
        at.link(decision, topic.memory)
        post(at, topic, decision.choice == POST_IT)

    return land


def post(at: Landing, topic: Topic, willing: bool) -> None:
    incline(at.mind, f"post {topic.memory}", willing, at.mind.stream.last_id)
    if willing:
        at.events.append((POSTED, {"text": topic.text, "denies": topic.denies, "shared": False}))


def pass_on(at: Landing, seen: Memory) -> None:
    """It posts it again under its own name, and may bring it up in talk."""
    assert seen.quote
    story, denies = seen.quote.words, seen.quote.kind == "denial"
    keep_in_mind(at.mind, Topic(story, seen.id, NOTABLE, at.now, "heard", denies=denies), at.now)
    at.events.append((POSTED, {"text": story, "denies": denies, "shared": True}))
