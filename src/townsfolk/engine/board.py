"""A notice board or feed: who looks at it, and what each is shown."""

from __future__ import annotations

from townsfolk.engine.agenda import BOARD, Due
from townsfolk.engine.state import State
from townsfolk.mind import board as reader
from townsfolk.mind.decide import Situation
from townsfolk.mind.decision import Decision
from townsfolk.mind.details import AtTheBoard, Board
from townsfolk.mind.dialogue.discretion import keeps_quiet
from townsfolk.mind.importance import NOTABLE
from townsfolk.mind.memory import Memory, Quote
from townsfolk.mind.state import Mind, Topic
from townsfolk.mind.thought import Landing, Think, ThoughtKind
from townsfolk.mind.topics import PRESSING, interest_in, weight_of
from townsfolk.society.posts import POSTED, READ, Post
from townsfolk.text import as_sentence, quoted
from townsfolk.world.clock import MINUTE
from townsfolk.world.places import place_of

_READ_AT_A_LOOK = 2


def take(sim: State, due: Due) -> list[str]:
    """Everyone who can see it has a look. Returns those who have learnt something."""
    board, bodies = Board.of(due.details), sim.world.bodies
    sim.agenda.add(Due(sim.now + board.minutes * MINUTE, BOARD, details=board))
    # What is posted during this look is for the next, whoever happens to look first.
    standing, informed = [*sim.posts.standing(sim.now)], []
    for name, mind in sorted(sim.minds.items()):
        if bodies[name].perceiving and board.place in (None, place_of(bodies[name].spot)):
            informed += [name] * _read(sim, board, mind, standing)
            _offer(sim, board, mind)
    return informed


def land(sim: State, due: Due, at: Landing) -> None:
    if not isinstance(due.details, AtTheBoard):
        return
    for fields in (fields for kind, fields in at.events if kind == POSTED):
        sim.posts.take(POSTED, sim.now, {"resident": due.resident, **fields})
    if due.kind == "glance":
        _read(sim, due.details.board, at.mind, [*sim.posts.standing(sim.now)])


def record(sim: State, kind: str, **fields: object) -> None:
    sim.posts.take(kind, sim.now, fields)
    sim.journal.event(kind, **fields)


def _read(sim: State, board: Board, mind: Mind, standing: list[Post]) -> bool:
    name, unread = mind.name, dict[tuple[str, bool], Post]()
    for post in standing:
        key = post.text, post.denies
        if key not in sim.posts.known[name] and _reaches(post, board, mind):
            unread.setdefault(key, post)
    if not unread:
        return False
    leanings = mind.state.inclinations
    if name in sim.awake and reader.reading_on(sim.now) not in leanings:
        _think(sim, name, "glance", AtTheBoard(board))
        return False
    if not next((leanings[k][0] for k in reversed(leanings) if k.startswith("board ")), True):
        return False
    for post in [*unread.values()][:_READ_AT_A_LOOK]:
        seen = _remember(sim, board, sim.mind(name), post)
        if name in sim.awake:
            _think(sim, name, "weigh_post", AtTheBoard(board, seen.id))
            continue
        at, shares = Landing(sim.now, mind), bool(interest_in(mind, post.text))
        if shares:
            reader.pass_on(at, seen)
        _by_rule(sim, at, reader.sharing(seen), shares, seen.id)
    return True


def _reaches(post: Post, board: Board, mind: Mind) -> bool:
    """A feed shows a resident's posts to those who know it."""
    if post.to is not None:
        return mind.name in post.to
    if board.place or not post.by_resident:
        return True
    me, author = mind.identity, mind.commons.residents[post.author]
    near = author.home == me.home or (me.work is not None and author.work == me.work)
    met = post.author in mind.state.faces or post.author in mind.state.talked
    return near or met or post.author in me.calling.regards


def _remember(sim: State, board: Board, mind: Mind, post: Post) -> Memory:
    label, how = sim.posts.label(post), "passed on" if post.shared else "posted"
    how += " that this is not true" * (post.denies and not post.wording)
    words = quoted(as_sentence(post.wording or post.text))
    text = f"On {board.name}, {post.author or 'someone'} {how}: {words}"
    text += f" It is labelled: {quoted(as_sentence(label))}" if label else ""
    teller = post.author if post.author in sim.minds else None
    quote = Quote("denial" if post.denies else "news", post.text)
    seen = mind.remember(sim.now, "observation", "heard", text, NOTABLE, (), teller, quote=quote)
    shown = {"text": post.text, "denies": post.denies, "author": post.author, "label": label}
    record(sim, READ, resident=mind.name, **shown)
    return seen


def _offer(sim: State, board: Board, mind: Mind) -> None:
    """The weightiest thing on its mind that it has neither read here nor decided about."""
    name = mind.name

    def is_open(topic: Topic) -> bool:
        private = topic.confidential or topic.meant_for or keeps_quiet(mind, topic, "")
        decided = f"post {topic.memory}" in mind.state.inclinations
        return not (private or decided or (topic.text, topic.denies) in sim.posts.known[name])

    least = NOTABLE + 1 if name in sim.awake else PRESSING
    topics = (t for t in mind.state.topics if weight_of(t, sim.now) >= least and is_open(t))
    if (topic := max(topics, key=lambda t: weight_of(t, sim.now), default=None)) is None:
        return
    if name in sim.awake:
        _think(sim, name, "offer_post", AtTheBoard(board, topic.memory))
    elif not topic.own or topic.weight >= PRESSING:
        reader.post(at := Landing(sim.now, sim.mind(name)), topic, willing=True)
        _by_rule(sim, at, reader.posting(board.name, topic), True, topic.memory)


def _by_rule(sim: State, at: Landing, asked: Situation, yes: bool, memory: int) -> None:
    name, question = at.mind.name, f"{asked.text} {asked.question}"
    choice = asked.options[0 if yes else -1]
    made = Decision(name, sim.now, asked.kind, question, asked.options, choice)
    sim.journal.decision(made, memory)
    for kind, fields in at.events:
        record(sim, kind, resident=name, **fields)


def _think(sim: State, name: str, kind: ThoughtKind, details: AtTheBoard) -> None:
    sim.think(name, Think(kind, sim.now + MINUTE, str(details.memory), details))
