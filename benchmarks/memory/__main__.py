"""Retrieval against the whole history, and against each of its terms alone.

Stopped at any point, the same command goes on from there.

The facts come from four generated lives of about 400 memories each. An answer is right if it holds
the present value and not the old one.
"""

import argparse
import asyncio
import itertools
import sys
from collections import Counter
from dataclasses import replace
from datetime import datetime
from functools import cache
from pathlib import Path

from episodes import LENGTH, PEOPLE, START, Episode, Event, life

from townsfolk import TownsfolkError
from townsfolk.mind.identity import Identity
from townsfolk.mind.importance import importance_of
from townsfolk.mind.interview.answering import Asked, answer, answer_from
from townsfolk.mind.memory import Quote, Stream
from townsfolk.mind.memory.relevance import Searcher
from townsfolk.mind.memory.retrieval import ranked
from townsfolk.mind.reflection import reflect
from townsfolk.mind.settings import Retrieval, Settings
from townsfolk.mind.state import Commons, Mind, MindState
from townsfolk.mind.thought import Landing, Think, Thought
from townsfolk.models.choose import usual_embedder
from townsfolk.models.roster import Choice, Roster
from townsfolk.study.inquiry import Inquiry
from townsfolk.world.clock import Hours
from townsfolk.world.places import Atlas

TOP, END = 3, START + LENGTH
RETRIEVAL, HISTORY = "Retrieval with reflection, as in an interview", "The whole history"
RANKINGS = {
    "The paper's sum of three terms": Retrieval(1, 1, 1, method="paper"),
    "Recency alone": Retrieval(1, 0, 0, method="paper"),
    "Importance alone": Retrieval(0, 1, 0, method="paper"),
    "Meaning alone": Retrieval(0, 0, 1, method="paper"),
}


def think(mind: Mind, now: datetime, inquiry: Inquiry) -> Thought:
    return Thought(Think("reflect", now), now, mind.snapshot(), None, inquiry)


async def lived(seed: int, events: list[Event], rating: Inquiry, reflecting: Inquiry) -> Mind:
    """A mind that has rated and reflected on these events as a resident would."""
    people = {
        name: Identity(name, "A clerk at the Town Hall.", "Home", Hours(420, 1320), 40)
        for name in ("Kit Marlow", *PEOPLE)
    }
    settings, embed = Settings(Retrieval(top_k=TOP)), cache(rating.roster.load_embedder().embed)
    commons = Commons(Atlas([]), people, settings, seed, START, embed, itertools.count(1))
    mind = Mind(people["Kit Marlow"], commons, MindState(), Stream())
    texts = sorted({event.rated_as for event in events})
    asking = (think(mind, START, rating).ask(importance_of(text)) for text in texts)
    ratings = dict(zip(texts, await asyncio.gather(*asking), strict=True))
    for event in events:
        when, text, weight = event.time, event.text, ratings[event.rated_as]
        if event.teller:
            news = Quote("news", event.rated_as)
            mind.remember(when, "conversation", "heard", text, weight, (), event.teller, quote=news)
        else:
            mind.remember(when, "observation", "seen", text, weight)
        if mind.state.unreflected > settings.reflection_threshold:
            (await reflect(think(mind, when, reflecting)))(Landing(when, mind))
    return mind


async def is_right(way: str, mind: Mind, episode: Episode, inquiry: Inquiry) -> bool:
    thought, asked = think(mind, END, inquiry), Asked(episode.question)
    if way == RETRIEVAL:
        return episode.is_right((await answer(thought, asked)).text)
    memories = [memory for memory in mind.stream.oldest_first() if memory.kind != "reflection"]
    if way in RANKINGS:
        best = ranked(
            mind.stream, episode.question, END, Searcher(mind.commons.embed), RANKINGS[way]
        )
        memories = [found.memory for found in itertools.islice(best, TOP)]
    else:
        thought.mind.state = replace(mind.state, summary="")
    return episode.is_right((await answer_from(thought, asked, memories)).text)


def tokens(inquiry: Inquiry) -> int:
    return sum(a.input_tokens + a.output_tokens for a in inquiry.answers.values())


async def compare(options: argparse.Namespace) -> None:
    choice = Choice(options.model, base_url=options.base_url)
    roster = Roster(choice, options.model, usual_embedder(options.model), {})
    rating, reflecting = (Inquiry(roster, options.answers) for _ in range(2))
    compared = (HISTORY, *RANKINGS) if options.compare else ()
    ways = {way: Inquiry(roster, options.answers) for way in (RETRIEVAL, *compared)}
    lives = [life(options.seed + n) for n in range(options.lives)]
    minds = await asyncio.gather(
        *(lived(n, told, rating, reflecting) for n, (told, _) in enumerate(lives))
    )
    right: Counter[tuple[str, bool]] = Counter()
    for way, inquiry in ways.items():
        for mind, (_, episodes) in zip(minds, lives, strict=True):
            # The first alone, so that the others find what they share in the prompt cache.
            for some in (episodes[:1], episodes[1:]):
                marks = await asyncio.gather(*(is_right(way, mind, e, inquiry) for e in some))
                right.update((way, bool(e.outdated)) for e in itertools.compress(some, marks))
        print(f"{way}: {right[way, False] + right[way, True]} right", file=sys.stderr)
    await roster.close()
    count = sum(len(episodes) for _, episodes in lives)
    print(f"| On {options.model} | Right, of {count} | Of the changed half | Tokens a question |")
    print("| --- | --- | --- | --- |")
    for way, inquiry in ways.items():
        changed, each = right[way, True], tokens(inquiry) / count
        print(f"| {way} | {right[way, False] + changed} | {changed} | {each:,.0f} |")
    print()
    for work, inquiry in (("Rating", rating), ("Reflecting", reflecting)):
        print(f"{work}, done once, comes to {tokens(inquiry) / count:,.0f} tokens a question.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="benchmarks/memory", description=__doc__)
    parser.add_argument("--lives", type=int, default=4, help="each holds 30 episodes")
    parser.add_argument("--seed", type=int, default=0, help="of the first life")
    parser.add_argument("--compare", action="store_true", help="try the other ways too")
    parser.add_argument("--answers", type=Path, default=Path("memory.answers"))
    parser.add_argument("--model", default="embedded")
    parser.add_argument("--base-url")
    try:
        asyncio.run(compare(parser.parse_args()))
    except TownsfolkError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_status)
    except KeyboardInterrupt:
        sys.exit(130)
