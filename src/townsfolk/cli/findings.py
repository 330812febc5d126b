"""Answers, reasons and trails, for people to read."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from townsfolk.cli.printing import printable

if TYPE_CHECKING:
    from townsfolk.store.records import Record
from townsfolk.text import listed

_HOW = {
    "seeded": "knew from the start",
    "whispered": "had it whispered",
    "announced": "heard it announced",
    "interviewed": "had it from an interviewer",
    "seen": "saw it",
    "done": "took part",
    "planned": "planned it",
    "inferred": "concluded it",
}


def grounds(reply: Record) -> None:
    if reply["by"] == "rule":
        _say("  (These are fixed words, and not the model's.)")
    for source in reply["sources"]:
        _say(f"  source: {source['title']}: “{source['text']}”")
    quoted = {source["text"] for source in reply["sources"]}
    for memory in (memory for memory in reply["memories"] if memory["text"] not in quoted):
        _say(f"  from {memory['kind']} {memory['id']}, {_when(memory)}: {memory['text']}")


def explanation(found: Record) -> None:
    reasons(found)
    if "left_out" in found:
        _say(f"\nAsked again, with and without: {found['left_out']['text']}")
        for way in ("with", "without"):
            again = found[way]
            _say(f"  {way:8} {_odds(again) or again['choice'] or '(no usable answer)'}")
    if found.get("decisions"):
        _say("\nLatest choices (--decision ID explains one):")
    for made in found.get("decisions", ()):
        _say(f"  {_chosen(made)}  [decision {made['id']}, {_when(made)}]")


def _odds(made: Record) -> str:
    return ", ".join(f"{option} {chance:.0%}" for option, chance in (made["odds"] or {}).items())


def _chosen(made: Record) -> str:
    how = _odds(made) or f"by {made['by']}"
    return f"{made['text']} ({how})" + (f" “{made['reason']}”" if made["reason"] else "")


def reasons(node: Record, branch: str = "", stem: str = "") -> None:
    label = node["source"] if node["kind"] in ("seed", "observation") else node["kind"]
    label += f" {node['id']}" if "id" in node else ""
    text = _chosen(node) if node["kind"] == "decision" else node["text"]
    _say(f"{branch}{text}  [{label}, {_when(node)}]")
    for child in node["because"]:
        last = child is node["because"][-1]
        reasons(child, stem + ("└─ " if last else "├─ "), stem + ("   " if last else "│  "))


def society(found: Record) -> None:
    money = found["money"]
    if prices := found["prices"]:
        _say(
            f"Prices in {money}: " + ", ".join(f"{good} {price}" for good, price in prices.items())
        )
    for office in found["offices"]:
        next_vote = office["election"][:10]
        _say(f"{office['name']}: {office['holder']}, tax {office['tax']}%, election on {next_vote}")
    for faction in found["factions"]:
        state = "at feud with" if faction["feud"] else "against"
        _say(f"Faction {state} {faction['rival']}: {', '.join(faction['members'])}")
    for goal in found["goals"]:
        _say(f"{goal['resident']}, {goal['progress']:.0%} of the way: {goal['words']}")
    for debt in found["debts"]:
        late = ", overdue" if debt["broken"] else ""
        _say(f"{debt['debtor']} owes {debt['creditor']} {debt['count']} {debt['good']}{late}")
    for deed in found["news"]:
        _say(f"{deed['text']}  [deed {deed['id']}, {_when(deed)}]")
    if not any(found[part] for part in found.keys() - {"money", "time"}):
        _say("This town has no prices, offices, factions, debts or measured goals.")


def traced(found: Record) -> None:
    count = len(found["knowers"])
    _say(f"{count or 'No'} resident{'s know' if count != 1 else ' knows'} of “{found['topic']}”.")
    told: defaultdict[str | None, list[Record]] = defaultdict(list)
    placed: set[str] = set()
    for known in found["knowers"]:
        told[known["from"] if known["from"] in placed else None].append(known)
        placed.add(known["resident"])
    waiting = [(known, "") for known in reversed(told[None])]
    while waiting:
        known, indent = waiting.pop()
        how = f"told by {known['from']}" if known["from"] else _HOW[known["how"]]
        _say(f"{indent}{known['resident']}, {how}, {_when(known)}: {known['stance']} it")
        _say(f"{indent}  “{known['words']}”")
        waiting += [(hearer, f"{indent}    ") for hearer in reversed(told[known["resident"]])]
    for denial in found["denials"]:
        source = f" by {denial['from']}" if denial["from"] else ""
        _say(f"{denial['resident']} heard it denied{source}, {_when(denial)}")
        _say(f"  “{denial['words']}”")
    for stance in ("believes", "doubts", "denies"):
        if found[stance]:
            _say(f"Who {stance} it: {listed(found[stance])}.")


def whispered(done: Record) -> None:
    _say(f"{done['resident']} has it as memory {done['memory']}, at {_when(done)}.")
    for effect in (f"Understood: {done['understood']}", *done["effects"]):
        _say(f"  {effect}")


def posted(done: Record) -> None:
    _say(f"Posted at {_when(done)}. It will be read as the town runs.")
    _say(f"  Understood: {done['understood']}")


def moderated(done: Record) -> None:
    did = "Removed" if done["label"] is None else "Labelled"
    _say(f"{did} the posts that hold those words: {done['posts']:,} so far, and any that follow.")


def announced(done: Record) -> None:
    _say(f"{listed(done['to']) if done['to'] else 'Everyone'} heard it at {_when(done)}.")
    _say(f"  Understood: {done['understood']}")
    for key, label in (("going", "Going"), ("dropped", "Have dropped an appointment")):
        if done[key]:
            _say(f"  {label}: {listed(done[key])}.")


def changed(done: Record) -> None:
    _say(f"{done['object']} is {done['state']}, from {_when(done)}.")


def moved(done: Record) -> None:
    for key, label in (
        ("joined", "Joined"),
        ("left", "Left"),
        ("built", "Built"),
        ("gone", "Gone"),
    ):
        if names := done[key]:
            more = [f"{len(names) - 12:,} more"] * (len(names) > 12)
            _say(f"{label} at {_when(done)}: {listed([*names[:12], *more])}.")


def _when(record: Record) -> str:
    return str(record["time"])[:16].replace("T", " ")


def _say(line: str) -> None:
    print(printable(line))
