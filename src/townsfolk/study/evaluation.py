"""The paper's measures, for any world."""

from __future__ import annotations

import asyncio
import itertools
import math
import random
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from datetime import datetime

from townsfolk.mind.interview.answering import Asked
from townsfolk.mind.state import Mind
from townsfolk.scenario.town import Gathering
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
        self,
        lens: Lens,
        topics: Sequence[str],
        named: Sequence[str],
        sample: int,
        pairs: int | None = None,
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
        self._gatherings = [self._gathering(lens, gathering) for gathering in held]
        chance = random.Random(header.seed)
        order = chance.sample(self._minds, len(names))
        self._paired = sorted(order[:MOST_ASKED_IN_PAIRS], key=lambda mind: mind.name)
        self._paired_at_start = [lens.mind(mind.name, 0) for mind in self._paired]
        self._all_pairs = [*itertools.combinations((mind.name for mind in self._paired), 2)]
        # A larger sample begins with a smaller one, whose answers it can use again.
        self._pairs = chance.sample(self._all_pairs, len(self._all_pairs))[:pairs]
        self._remembers = network.first_memories(lens.connection)
        self._links = network.acquaintances(lens.connection)
        self._probes = [probe for mind in order[:sample] for probe in quiz.probes(lens, mind)]
        self._stats = records.stats(lens.connection)
        self._answered: Counter[str] = Counter()

    def recorded(self) -> Record:
        """The part of the result that needs no model."""
        return {
            "time": iso(self._now),
            "topics": [spread.recorded() for spread in self._spreads],
            "gatherings": self._gatherings,
            "acquaintance": {
                "residents": len(self._paired),
                "start": self._acquaintance_on_record(at_start=True),
                "end": self._acquaintance_on_record(at_start=False),
            },
            "importance": self._importance(),
            "town": self._town(),
        }

    async def result(self, inquiry: Inquiry, report: Callable[[int, int], None]) -> Record:
        expected = 4 * len(self._pairs) + len(self._spreads) * len(self._minds)
        expected += len(CONDITIONS) * len(self._probes)

        async def ask(
            mind: Mind, asked: Asked, moment: datetime | None = None, hidden: Collection[str] = ()
        ) -> Record:
            reply = await interview(inquiry, mind, moment or self._now, asked, hidden)
            self._answered[reply["by"]] += 1
            report(min(self._answered.total(), expected), expected)
            return reply

        self._ask, found = ask, self.recorded()
        found["topics"] = [await spread.measured(ask, self._minds) for spread in self._spreads]
        known = found["acquaintance"]
        known["start"] |= await self._acquaintance(self._paired_at_start, at_start=True)
        known["end"] |= await self._acquaintance(self._paired, at_start=False)
        return found | {
            "model": inquiry.roster.name_for("interview"),
            "interviews": await self._interviews(),
            "evaluation": {
                "questions": self._answered.total(),
                **{f"by_{by}": self._answered[by] for by in ("model", "rule", "fallback")},
                **inquiry.bill(),
            },
        }

    def _gathering(self, lens: Lens, gathering: Gathering) -> Record:
        told = (name for one in self._spreads if one.gathering == gathering for name in one.told())
        count = gatherings.attendance(lens, gathering)
        return count | {
            "absent": gatherings.absences(lens, gathering, told) if count["over"] else []
        }

    def _named(self, at_start: bool) -> set[tuple[str, str]]:
        """Who has a memory that names whom."""
        return {pair for pair, (_, seeded) in self._remembers.items() if seeded or not at_start}

    def _acquaintance_on_record(self, at_start: bool) -> Record:
        named, pairs = self._named(at_start), self._all_pairs
        close = {
            tuple(link["residents"])
            for link in self._links
            if link["how"] == "seeded" or (link["talked"] and not at_start)
        }
        return {
            "density_by_memory": _share(_mutual(pairs, named), len(pairs)),
            "density_seeded_or_talked": _share(len(close.intersection(pairs)), len(pairs)),
        }

    async def _acquaintance(self, minds: list[Mind], at_start: bool) -> Record:
        asked = sorted(way for pair in self._pairs for way in (pair, pair[::-1]))

        async def claims_of(mind: Mind) -> list[tuple[str, str]]:
            # In turn, so that each question finds the one before it in the prompt cache.
            claims = []
            for other in (other for name, other in asked if name == mind.name):
                question = Asked(f"Do you know of {other}?", choices=YES_OR_NO)
                reply = await self._ask(mind, question, self._start if at_start else None)
                claims += [(mind.name, other)] * (reply["answer"] == "yes")
            return claims

        claimed = set(itertools.chain(*await asyncio.gather(*map(claims_of, minds))))
        named = self._named(at_start)
        mutual, invented = _mutual(self._pairs, claimed & named), len(claimed - named)
        sampled = len(self._pairs) < math.comb(len(self._minds), 2)
        return {
            "density": _share(mutual, len(self._pairs)),
            "density_interval": _interval(mutual, len(self._pairs)) if sampled else None,
            "answers": len(asked),
            "claimed": len(claimed),
            "strangers": len(set(asked) - named),
            "invented": invented,
            "invented_share": _share(invented, len(claimed)),
            "invented_interval": _interval(invented, len(claimed)) if sampled else None,
        }

    async def _interviews(self) -> Record:
        async def answers_to(probe: quiz.Probe) -> list[Record]:
            found = []
            for condition, hidden in CONDITIONS.items():
                asked = Asked(probe.question, choices=probe.options)
                reply = await self._ask(probe.mind, asked, probe.moment, hidden)
                said = {key: reply[key] for key in ("resident", "time", "question", "answer", "by")}
                marked = {"truth": probe.truth, "right": reply["answer"] == probe.truth}
                found.append({"condition": condition, "group": probe.group, **said, **marked})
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
        chance = _share(sum(1 / len(probe.options) for probe in self._probes), len(self._probes))
        return {
            "questions": len(self._probes),
            "chance": chance,
            "scores": scores,
            "answers": answers,
        }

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
        totals |= {"written_tokens": stats["output_tokens"]}
        days = stats["resident_days"]
        daily = {name: _share(total, days) for name, total in totals.items()}
        return {
            "models": stats["models"],
            "resident_days": days,
            **totals,
            "per_resident_day": daily,
        }


def _mutual(pairs: Sequence[tuple[str, str]], knows: set[tuple[str, str]]) -> int:
    return sum((a, b) in knows and (b, a) in knows for a, b in pairs)


def _interval(part: int, whole: int) -> list[float] | None:
    """Wilson's, at 95%."""
    from scipy.stats import binomtest

    ends = binomtest(part, whole).proportion_ci(method="wilson") if whole else ()
    return [round(float(end), 4) for end in ends] or None


def _share(part: float, whole: float) -> float | None:
    return round(part / whole, 4) if whole else None
