"""How far a survey's answers are from real ones, always beside what guessing would achieve."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np
from scipy import stats

from townsfolk.mind.identity import Identity
from townsfolk.scenario.people.headings import role_of
from townsfolk.store.records import Record
from townsfolk.study.against.correction import Numbers, alone, corrected
from townsfolk.study.against.items import Item, items_of
from townsfolk.study.against.subgroups import Subgroup, Traits, subgroups, traits_of
from townsfolk.study.against.table import Person
from townsfolk.study.questions import Question

_BY_CHANCE = 0.05


@dataclass(frozen=True)
class _Sides:
    """Real answers and the simulated ones that they are held against."""

    real: Numbers
    drawn: Numbers
    odds: Numbers
    paired: bool
    """Whether the same row is the same person on both sides."""

    def within(self, group: Subgroup) -> _Sides:
        drawn, odds = self.drawn[group.residents], self.odds[group.residents]
        return replace(self, real=self.real[group.people], drawn=drawn, odds=odds)


def agreement(
    questions: Sequence[Question],
    rows: Sequence[Record],
    people: Sequence[Person],
    residents: Sequence[Identity],
) -> list[Record]:
    """A record for each question, followed by one for each of its subgroups."""
    by_name = {resident.name: resident for resident in residents}
    paired, found = any(person.resident for person in people), list[Record]()
    for question in questions:
        label = question.label
        given = [row for row in rows if row["name"] == label and row["answer"] is not None]
        place = {row["resident"]: n for n, row in enumerate(given)}
        real = [p for p in people if label in p.answers and (p.resident in place or not paired)]
        if not real or not given:
            continue
        traits = [_parting(traits_of(by_name.get(p.resident or ""), p.traits)) for p in real]
        theirs = traits if paired else [traits_of(by_name[name], {}) for name in place]
        beside = [place[p.resident] for p in real] if paired else list(place.values())
        groups = list(subgroups(traits, theirs))
        for item in items_of(question, [person.answers[label] for person in real], given):
            sides = _Sides(item.real, item.drawn[beside], item.odds[beside], paired)
            found.append(
                _scores(item, sides)
                | _signs(sides, groups)
                | {"adds": _adds(sides), "panel": len(given)}
                | {"estimates": dict(_estimates(item, beside)) if paired else {}}
            )
            found += [
                _scores(item, sides.within(group)) | {"trait": group.trait, "group": group.value}
                for group in groups
            ]
    return found


def _parting(traits: Traits) -> Traits:
    return {trait: cell for trait, cell in traits.items() if role_of(trait) != "id"}


def _scores(item: Item, sides: _Sides) -> Record:
    real, drawn = sides.real.mean(axis=0), sides.drawn.mean(axis=0)
    uniform = np.full(len(real), 1 / len(real))
    return {
        "name": item.label,
        "trait": None,
        "group": None,
        "people": len(sides.real),
        "distance": _distance(real, drawn),
        "uniform_distance": _distance(real, uniform),
        "commonest_distance": float(1 - real.max()),
        "noise": _noise(sides),
        "right": float(_hits(sides).mean()) if sides.paired else None,
        "commonest_right": float(real.max()),
        "ks_similarity": _ks_similarity(real, drawn, item.ordered),
        "uniform_ks_similarity": _ks_similarity(real, uniform, item.ordered),
        "real": dict(zip(item.options, real.tolist(), strict=True)),
        "simulated": dict(zip(item.options, drawn.tolist(), strict=True)),
    }


def _distance(one: Numbers, other: Numbers) -> float:
    """Total variation: the share of answers that must change for two tallies to match."""
    return float(np.abs(one - other).sum() / 2)


def _noise(sides: _Sides) -> float:
    """The distance to expect between two samples of these sizes from the same people."""
    shares, sizes = sides.real.mean(axis=0), 1 / len(sides.real) + 1 / len(sides.drawn)
    return float(np.sqrt(shares * (1 - shares) * sizes * 2 / np.pi).sum() / 2)


def _ks_similarity(one: Numbers, other: Numbers, ordered: tuple[int, ...]) -> float | None:
    one, other = one[list(ordered)], other[list(ordered)]
    if not one.sum() or not other.sum():
        return None
    return float(1 - np.abs(np.cumsum(one / one.sum() - other / other.sum())).max())


def _hits(sides: _Sides) -> Numbers:
    """Whether each one's likeliest answer is the real one. The answer drawn breaks a tie."""
    likeliest = (sides.odds + 1e-9 * sides.drawn).argmax(axis=1)
    return np.asarray(sides.real[np.arange(len(likeliest)), likeliest])


def _adds(sides: _Sides) -> list[str]:
    """What the simulation does better than guessing, by more than chance would."""
    real, adds = sides.real.mean(axis=0), []
    nearer = _distance(real, np.full(len(real), 1 / len(real)))
    # Lucky draws from even odds are no credit to a model.
    nearer -= max(_distance(real, side.mean(axis=0)) for side in (sides.drawn, sides.odds))
    # With few people, or all of one mind, the noise of the simulation's own draws is the greater.
    if nearer > max(_noise(sides), 0.8 / len(sides.drawn) ** 0.5):
        adds.append("tally")
    if sides.paired:
        gained = _hits(sides) - sides.real[:, real.argmax()]
        if stats.binom.sf((gained > 0).sum() - 1, (gained != 0).sum(), 0.5) < _BY_CHANCE:
            adds.append("answers")
        # How far each one's odds lean from everyone's, in the way that its real answer does.
        leans = ((sides.odds - sides.odds.mean(axis=0)) * (sides.real - real)).sum(axis=1)
        if leans.sum() > stats.norm.isf(_BY_CHANCE / 5) * np.sqrt((leans**2).sum()) + 1e-9:
            adds.append("leanings")
    return adds


def _signs(sides: _Sides, groups: Sequence[Subgroup]) -> Record:
    """Of the differences between a subgroup and the rest that are real, how many it has right."""
    chances, agrees, seen = [], [], set[bytes]()
    for group in groups:
        # With two groups, or two options, the second would only repeat the first.
        if group.others[0].tobytes() + group.trait.encode() in seen:
            continue
        seen.add(group.people.tobytes() + group.trait.encode())
        inside, outside = sides.real[group.people], sides.real[group.others[0]]
        real = inside.mean(axis=0) - outside.mean(axis=0)
        simulated = sides.odds[group.residents].mean(0) - sides.odds[group.others[1]].mean(0)
        for n in range(1 if len(real) == 2 else len(real)):
            counts = [[side[:, n].sum(), (1 - side[:, n]).sum()] for side in (inside, outside)]
            chances.append(stats.fisher_exact(np.array(counts, int)).pvalue)
            agrees.append(np.sign(real[n]) * simulated[n] > 1e-9)
    is_real = stats.false_discovery_control(chances) < _BY_CHANCE if chances else []
    right = [bool(one) for one, counts in zip(agrees, is_real, strict=True) if counts]
    return {"differences": len(right), "right_signs": sum(right)}


def _estimates(item: Item, beside: list[int]) -> Iterator[tuple[str, Record]]:
    """Each share and the mean, for the whole panel and from the real answers alone."""
    columns = [(o, item.real[:, n], item.odds[:, n], True) for n, o in enumerate(item.options)]
    for name, real, predicted, share in columns + [
        ("(mean)", *v, False) for v in [item.values] if v
    ]:
        known, on_scale = ~np.isnan(real), predicted[~np.isnan(predicted)]
        if known.sum() > 1 and len(on_scale):
            for_all = np.nan_to_num(predicted, nan=on_scale.mean())
            ours = corrected(real[known], for_all[beside][known], for_all, share)
            yield name, asdict(ours) | {"alone": asdict(alone(real[known], share))}
