"""Agreement with real people, in lines for a person to read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean

from townsfolk.store.records import Record
from townsfolk.text import listed

_MOST_TRAITS, _FEW = 10, 30
_ADDS = {
    "tally": "its tally is nearer than a uniform guess",
    "answers": "it is right more often than the commonest answer",
    "leanings": "it tells who leans which way",
}
_LACKS = {
    "tally": "its tally is not clearly nearer than a uniform guess",
    "answers": "it is not clearly right more often than the commonest answer",
}
_COLUMNS = {
    "people": "people",
    "distance": "distance",
    "uniform_distance": "uniform",
    "commonest_distance": "commonest",
    "noise": "noise",
    "right": "right",
    "commonest_right": "by commonest",
}


def report(records: Sequence[Record]) -> Iterator[str]:
    questions = [record for record in records if record["trait"] is None]
    if not questions:
        yield "Nobody who was asked has a real answer to compare with."
        return
    for name, own in groupby(records, lambda record: record["name"]):
        whole, *groups = own
        yield from (name, *_tallies(whole), "", *_scores(whole, groups), "")
    yield (
        "Distance is the share of answers that must change for the tallies to match. Beside it "
        "stand that of a uniform guess, that of always giving the commonest answer, and the noise "
        "between two samples of this size. Right is how often the likeliest answer is the real one."
    )
    if any(map(_is_corrected, questions)):
        yield (
            "Corrected figures are for the whole panel, with 95% intervals. They hold only if "
            "those who gave real answers are a random part of it."
        )
    yield from ("", *map(_verdict, questions), _summary(questions))


def _is_corrected(record: Record) -> bool:
    return bool(record["estimates"]) and record["people"] < record["panel"]


def _tallies(record: Record) -> Iterator[str]:
    table = [["", "real", "simulated"]]
    table += [[o, f"{p:.0%}", f"{record['simulated'][o]:.0%}"] for o, p in record["real"].items()]
    if _is_corrected(record):
        table[0] += [f"corrected, for all {record['panel']:,}", f"the {record['people']:,} alone"]
        table += [[name, "", ""] for name in record["estimates"] if name not in record["real"]]
        for row in table[1:]:
            estimate, form = record["estimates"][row[0]], ".0%" if row[1] else ",.2f"
            for one in (estimate, estimate["alone"]):
                row.append(
                    f"{one['estimate']:{form}} ({one['low']:{form}} to {one['high']:{form}})"
                )
    yield from _aligned(table)
    if record["ks_similarity"] is not None:
        uniform = record["uniform_ks_similarity"]
        yield f"  KS similarity {record['ks_similarity']:.2f}, and {uniform:.2f} if uniform."


def _scores(whole: Record, groups: list[Record]) -> Iterator[str]:
    keys = [key for key in _COLUMNS if whole["right"] is not None or "right" not in key]
    traits = list(dict.fromkeys(group["trait"] for group in groups))
    table = [["", *(_COLUMNS[key] for key in keys)]]
    for one in (whole, *(group for group in groups if group["trait"] in traits[:_MOST_TRAITS])):
        title = f"{one['trait'][:30]}: {one['group'][:30]}" if one["trait"] else "Everyone"
        forms = ("," if key == "people" else ".0%" if "right" in key else ".2f" for key in keys)
        table.append([title, *map(format, map(one.get, keys), forms)])
    yield from _aligned(table)
    if traits[_MOST_TRAITS:]:
        yield f"  `--agreement FILE` also holds {len(traits) - _MOST_TRAITS:,} more traits."


def _verdict(record: Record) -> str:
    adds, judged = record["adds"], ["tally"] if record["right"] is None else _LACKS
    lacks = listed(_LACKS[one] for one in judged if one not in adds)
    if adds:
        said = listed(_ADDS[one] for one in adds) + (f", but {lacks}." if lacks else ".")
    else:
        few = f" With {record['people']} real answers, little could show."
        said = f"the simulation adds nothing: {lacks}.{few * (record['people'] < _FEW)}"
    return f"{record['name']}: {said}"


def _summary(questions: list[Record]) -> str:
    def mean(key: str) -> float:
        return fmean(record[key] for record in questions)

    said = (
        f"In all, the mean distance is {mean('distance'):.2f}, against "
        f"{mean('uniform_distance'):.2f} for a uniform guess and {mean('noise'):.2f} for noise."
    )
    if questions[0]["right"] is not None:
        right, commonest = mean("right"), mean("commonest_right")
        said += (
            f" The likeliest answer is right for {right:.0%}, and the commonest {commonest:.0%}."
        )
    if real := sum(record["differences"] for record in questions):
        right = sum(record["right_signs"] for record in questions)
        said += f" Of {real:,} real differences between subgroups, {right:,} have the right sign."
    return said


def _aligned(table: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for title, *cells in table:
        yield "  ".join(["", title.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
