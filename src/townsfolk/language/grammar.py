"""Changing who a sentence is spoken by, or to."""

from __future__ import annotations

import re

_AS_YOU = {
    **{"i am": "you are", "i was": "you were", "i'm": "you're", "i": "you", "me": "you"},
    **{"my": "your", "myself": "yourself", "we": "you", "our": "your"},
}
_FIRST_PERSON = re.compile(r'("[^"]*"?)|\b(I am|I was|I\'m|I|me|[Mm]y|myself|[Ww]e|[Oo]ur)\b')


def as_you(text: str) -> str:
    """Memories come in every grammatical person, and a small model needs just one."""
    text = _FIRST_PERSON.sub(lambda match: match[1] or _AS_YOU[match[2].lower()], text)
    return re.sub(r"(^|[.!?] )you", r"\1You", text)


def as_mine(activity: str) -> str:
    """ "writing his book" becomes "writing my book", unless a name comes before the "his"."""
    if re.search(r"s\b.* their ", activity):
        return activity  # "helping customers with their orders"
    return re.sub(r"^([^A-Z]*?)\b(?:his|her|their)\b(?= \w)", r"\1my", activity)
