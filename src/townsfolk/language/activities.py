"""Activities: phrases that complete "She is ..."."""

from __future__ import annotations

import re
import string

from townsfolk.language.sentences import sentences


def _gerund_other_than(banned: set[str]) -> str:
    """A pattern without lookahead, which the embedded runtime's grammars lack."""
    firsts = sorted({word[0] for word in banned})
    other = "".join(letter for letter in string.ascii_lowercase if letter not in firsts)
    rests = {first: {word[1:] for word in banned if word[0] == first} for first in firsts}
    deeper = (first + _gerund_other_than(rest) for first, rest in rests.items() if "" not in rest)
    return f"({'|'.join([f'[{other}][a-z]*ing', *deeper])})"


# Travel, sleep and opening hours are the world's business: "rushing to the cafe" would be
# carried out, for an hour, inside the cafe.
GERUND = _gerund_other_than(
    set(
        "going heading rushing hurrying arriving returning leaving entering exiting crossing "
        "driving commuting sleeping waking falling closing locking".split()
    )
)
"""How an activity begins."""
# A journey, a meal or bedtime, which have their own place in the day.
_PLANNED_ELSEWHERE = re.compile(
    r"^(?:\w+ (?:back|home)\b|(?:walking|getting|running|moving) (?:to|up|out|into)\b)"
    r"|^eating$|^getting ready(?: for the day)?$"
    r"|^(?:having|eating|cooking|making|preparing|enjoying|grabbing) (?:\w+ ){0,2}"
    r"(?:breakfast|lunch|dinner|supper)\b|\b(?:for|to|into) (?:bed|sleep)\b"
)
_VERBS = (
    "attend bake browse buy check clean cook draw drink eat enjoy finish fix greet have help "
    "listen make meet mend open organize paint play practice practise prepare read relax research "
    "rest review sell serve sort study take talk teach tend tidy visit walk watch work write"
)
_DOUBLING_VERBS = "chat get jog knit plan put run set shop sit"
_GERUNDS = {verb: f"{verb.removesuffix('e')}ing" for verb in _VERBS.split()}
_GERUNDS |= {verb: f"{verb}{verb[-1]}ing" for verb in _DOUBLING_VERBS.split()}
_MORE_THAN_AN_ACTIVITY = re.compile(r"[!?]|:(?!\d)")
_DANGLING = re.compile(r"(?:\s+(?:and|or|at|in|on|to|for|with|of|the|a|an|while|from))+$")
OUTING = re.compile(r"(?:attending|visiting|shopping)\b(?!.*online)")


def as_gerund(phrase: str, opening: str) -> str | None:
    """One clause that opens with a verb, though a model with no grammar may write "Read a book"."""
    if _MORE_THAN_AN_ACTIVITY.search(phrase) or len(sentences(phrase)) > 1:
        return None
    if re.match(rf"{opening}(?: |\.?$)", phrase, re.IGNORECASE):
        return phrase
    first, space, rest = phrase.partition(" ")
    first = first.lower()
    stem = first if first in _GERUNDS else first.removesuffix("s")
    return _GERUNDS[stem] + space + rest if stem in _GERUNDS else None


def as_activity(value: str) -> str:
    """With no time of day of the model's own."""
    value = re.split(r" (?:at|from|until|by|around) \d| - |:", value)[0]
    value = re.sub(r"\b(?:your|my)\b", "their", value)
    return _DANGLING.sub("", (value[0].lower() + value[1:]).rstrip(". "))


def is_unfit_to_plan(activity: str) -> bool:
    """Whether it is planned elsewhere, runs words together, or takes "three steps" literally."""
    run_together = len(activity.partition(" ")[0]) > len("troubleshooting")
    literal = re.search(r"\b(?:first|second|third|next|last) step\b", activity)
    return run_together or bool(literal or _PLANNED_ELSEWHERE.search(activity))
