"""The paper's measures, for any world."""

from __future__ import annotations

import asyncio
import itertools
import random
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from datetime import datetime

from townsfolk.mind.interview.answering import Asked
from townsfolk.mind.state import Mind
from townsfolk.store import records
from townsfolk.store.records import Record, iso
from townsfolk.study import gatherings, network, quiz
from townsfolk.study.inquiry import Inquiry
from townsfolk.study.interview import KINDS, interview
from townsfolk.study.lens import Lens
from townsfolk.study.spread import YES_OR_NO, Spread

CONDITIONS = {
    "full memory": (),
    "no reflection": ("reflection",),
    "no reflection or plans": ("reflection", "plan"),
    "no memory": KINDS,
}
MOST_ASKED_IN_PAIRS = 40
"""Pairs grow with the square of a town, so a larger one's density is that of a sample."""


class Evaluation:
    """Making one reads all that it needs, so that the world is free while the model is asked."""

    def __init__(
        self, lens: Lens, topics: Sequence[str], named: Sequence[str], sample: int
    ) -> None:
        header, town = lens.header, lens.town
        self._start, self._now = header.start, header.time
        names = [resident.name for resident in town.residents if resident.left is None]
        self._minds = [lens.mind(name, header.step) for name in names]
        held = [gatherings.gathering_named(lens, text) for text in named] or list(town.gatherings)
        hosted = gatherings.hosted(lens)
        held = held or list(hosted)
        topics = topics or town.topics or [hosted[g] for g in held if g in hosted]
        self._spreads = [Spread.of(lens, topic, self._minds, held) for topic in topics]
        self._gatherings = [gatherings.attendance(lens, gathering) for gathering in held]
        order = random.Random(header.seed).sample(self._minds, len(names))
        self._paired = sorted(order[:MOST_ASKED_IN_PAIRS], key=lambda mind: mind.name)
        self._paired_at_start = [lens.mind(mind.name, 0) for mind in self._paired]
        self._remembers = network.first_memories(lens.connection)
        self._links = network.acquaintances(lens.connection)
        self._probes = [probe for mind in order[:sample] for probe in quiz.probes(lens, mind)]
        self._stats = records.stats(lens.connection)
        self._answered: Counter[str] = Counter()

    async def result(self, inquiry: Inquiry, report: Callable[[int, int], None]) -> Record:
        pairs = len(self._paired) * (len(self._paired) - 1)
        expected = 2 * pairs + len(self._spreads) * len(self._minds)
        expected += len(CONDITIONS) * len(self._probes)

        async def ask(
            mind: Mind, asked: Asked, moment: datetime | None = None, hidden: Collection[str] = ()
        ) -> Record:
            reply = await interview(inquiry, mind, moment or self._now, asked, hidden)
            self._answered[reply["by"]] += 1
            report(min(self._answered.total(), expected), expected)
            return reply

        self._ask = ask
        return {
            "time": iso(self._now),
            "model": inquiry.roster.name_for("interview"),
            "topics": [await spread.measured(ask, self._minds) for spread in self._spreads],
            "gatherings": self._gatherings,
            "acquaintance": {
                "residents": len(self._paired),
                "start": await self._acquaintance(self._paired_at_start, at_start=True),
                "end": await self._acquaintance(self._paired, at_start=False),
            },
            "interviews": await self._interviews(),
            "importance": self._importance(),
            "town": self._town(),
            "evaluation": {
                "questions": self._answered.total(),
                **{f"by_{by}": self._answered[by] for by in ("model", "rule", "fallback")},
                **inquiry.bill(),
            },
        }

    async def _acquaintance(self, minds: list[Mind], at_start: bool) -> Record:
        names = [mind.name for mind in minds]

        async def claims_of(mind: Mind) -> list[tuple[str, str]]:
            # In turn, so that each question finds the one before it in the prompt cache.
            claims = []
            for other in (name for name in names if name != mind.name):
                asked = Asked(f"Do you know of {other}?", choices=YES_OR_NO)
                reply = await self._ask(mind, asked, self._start if at_start else None)
                claims += [(mind.name, other)] * (reply["answer"] == "yes")
            return claims

        claimed = set(itertools.chain(*await asyncio.gather(*map(claims_of, minds))))
        shown = {pair for pair, (_, seeded) in self._remembers.items() if seeded or not at_start}
        true, pairs = claimed & shown, list(itertools.combinations(names, 2))
        close = [
            link
            for link in self._links
            if set(link["residents"]) <= set(names)
            and (link["how"] == "seeded" or (link["talked"] and not at_start))
        ]
        return {
            "density": _share(sum((a, b) in true and (b, a) in true for a, b in pairs), len(pairs)),
            "density_seeded_or_talked": _share(len(close), len(pairs)),
            "answers": 2 * len(pairs),
            "claimed": len(claimed),
            "invented": len(claimed - shown),
            "invented_share": _share(len(claimed - shown), len(claimed)),
        }

    async def _interviews(self) -> Record:
        async def answers_to(probe: quiz.Probe) -> list[Record]:
            found = []
            for condition, hidden in CONDITIONS.items():
                reply = await self._ask(probe.mind, Asked(probe.question), probe.moment, hidden)
                del reply["memories"], reply["sources"], reply["confided"]
                right = bool(reply["answer"]) and probe.is_right(reply["answer"])
                found.append(
                    {"condition": condition, "group": probe.group, **reply, "right": right}
                )
            return found

        answers = [*itertools.chain(*await asyncio.gather(*map(answers_to, self._probes)))]

        def score(condition: str, groups: Collection[str]) -> float | None:
            some = [a for a in answers if a["condition"] == condition and a["group"] in groups]
            return _share(sum(answer["right"] for answer in some), len(some))

        scores = {
            condition: {"all": score(condition, quiz.GROUPS)}
            | {group: score(condition, [group]) for group in quiz.GROUPS}
            for condition in CONDITIONS
        }
        return {"questions": len(self._probes), "scores": scores, "answers": answers}

    def _importance(self) -> Record:
        ratings = Counter(m.importance for mind in self._minds for m in mind.stream.oldest_first())
        high = sum(count for rating, count in ratings.items() if rating > 6)
        counts = {str(rating): ratings[rating] for rating in sorted(ratings)}
        return {"memories": counts, "share_above_6": _share(high, ratings.total())}

    def _town(self) -> Record:
        stats = self._stats
        tokens = stats["input_tokens"] + stats["output_tokens"]
        totals = {name: stats[name] for name in ("calls", "remembered", "fallbacks")}
        totals |= {"tokens": tokens, "uncached_tokens": tokens - stats["cached_tokens"]}
        days = stats["resident_days"]
        daily = {name: _share(total, days) for name, total in totals.items()}
        return {
            "models": stats["models"],
            "resident_days": days,
            **totals,
            "per_resident_day": daily,
        }


def _share(part: float, whole: float) -> float | None:
    return round(part / whole, 4) if whole else None
