"""An evaluation, for people to read."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from townsfolk.cli.printing import now_and_then, printable

if TYPE_CHECKING:
    from townsfolk.store.records import Record


def counter() -> Callable[[int, int], None]:
    say = now_and_then()

    def show(done: int, total: int) -> None:
        say(f"Asked {done:,} of about {total:,} questions. If stopped, this resumes.")

    return show


def evaluation(found: Record) -> None:
    lines = [f"At {found['time']}, asked through {found['model']}."]
    if "dummy" in (found["model"], *found["town"]["models"]):
        lines.append("The dummy model had a part in this, so the figures are meaningless.")
    if not found["topics"]:
        lines.append("No topic to ask about: give one with --topic.")
    for section in (*map(_topic, found["topics"]), *map(_gathering, found["gatherings"])):
        lines += ["", *section]
    lines += ["", *_acquaintance(found["acquaintance"]), "", *_interviews(found["interviews"])]
    town, own = found["town"], found["evaluation"]
    daily = {name: _figure(value, ",.0f") for name, value in town["per_resident_day"].items()}
    lines += [
        "",
        f"Memories rated above 6: {_figure(found['importance']['share_above_6'], '.1%')}",
        f"The town, a resident-day: {daily['calls']} calls and {daily['remembered']} remembered "
        f"answers; {daily['tokens']} tokens, {daily['uncached_tokens']} of them not cached "
        f"and {daily['written_tokens']} written",
        f"This evaluation: {own['questions']:,} questions, of which a rule answered "
        f"{own['by_rule']:,} and {own['by_fallback']:,} got no answer; {own['calls']:,} calls, "
        f"{own['input_tokens'] + own['output_tokens']:,} tokens",
    ]
    print("\n".join(map(printable, lines)))


def _topic(topic: Record) -> list[str]:
    rows = {
        "Know of it": f"{topic['know']} ({topic['given']} given it, {topic['told']} told)",
        "With its place and day right": topic["know_place_and_day"],
        "Believe, doubt and deny it": "{believes}, {doubts} and {denies}".format_map(topic),
        "Know only from seeing it": topic["witnessed"],
        "Claim to know, with no trace": topic["untraced"],
        "Deny it, despite a memory": topic["deny_despite_a_memory"],
    }
    return [f"“{topic['topic']}”", *_rows(rows)]


def _gathering(held: Record) -> list[str]:
    rows = {
        "Planned to come": len(held["planned"]),
        "Came as planned": len(held["guests"]),
        "There anyway": len(held["there_anyway"]),
    }
    unfinished = "" if held["over"] else " (not over yet)"
    heading = f"{held['place']}, {held['start']} to {held['end']}{unfinished}"
    return [heading + " (called off)" * held["called_off"], *_rows(rows), *absences(held)]


def absences(held: Record) -> list[str]:
    lines = ["  Knew of it, and were no guests:"] if held["absent"] else []
    for one in held["absent"]:
        there = "there anyway, " * one["there_anyway"]
        lines.append(f"    {one['resident']}: {one['why']}; {there}{one['doing']}")
        if made := one["decision"]:
            odds = f", at odds of {made['odds'][made['choice']]:.0%}" if made["odds"] else ""
            lines.append(f"      decision {made['id']}, by {made['by']}: {made['choice']}{odds}")
            lines += [f"        {memory['text']}" for memory in made["because"]]
    return lines


def _acquaintance(found: Record) -> list[str]:
    def both(name: str) -> str:
        return " → ".join(_figure(found[when][name], ".3f") for when in ("start", "end"))

    def invented(asked: Record) -> str:
        claims = f"{asked['invented']} of {asked['claimed']} claims"
        return f"{claims}; {asked['strangers']} questions were about strangers"

    ends = found["end"]["density_interval"]

    rows = {
        "Density, by interview and memory": both("density"),
        "  at the end, 95% interval": ends and f"{ends[0]:.3f} to {ends[1]:.3f}",
        "Density, by memory alone": both("density_by_memory"),
        "Density, seeded or have talked": both("density_seeded_or_talked"),
        "Invented, at the start": invented(found["start"]),
        "Invented, at the end": invented(found["end"]),
    }
    return [f"Acquaintance among {found['residents']} residents", *_rows(rows)]


def _interviews(found: Record) -> list[str]:
    groups = list(next(iter(found["scores"].values())))
    lines = [f"{'Right, of ' + str(found['questions']) + ' questions':<26}" + "  ".join(groups)]
    for condition, scores in found["scores"].items():
        cells = (f"{_figure(scores[group], '.0%'):>{len(group)}}" for group in groups)
        lines.append(f"  {condition:<24}" + "  ".join(cells))
    lines.append(f"  {'by chance':<24}{_figure(found['chance'], '.0%'):>3}")
    return lines if found["questions"] else ["No long interviews."]


def _rows(rows: Record) -> list[str]:
    return [f"  {name:<34}{value}" for name, value in rows.items() if value is not None]


def _figure(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)
