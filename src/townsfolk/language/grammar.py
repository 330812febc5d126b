"""Changing who a sentence is spoken by, or to."""

from __future__ import annotations

import re

from townsfolk.language.names import first_name_of, whole
from townsfolk.language.sentences import start_of

_AS_YOU = {
    **{"i am": "you are", "i was": "you were", "i'm": "you're", "i": "you", "me": "you"},
    **{"my": "your", "myself": "yourself", "we": "you", "our": "your"},
}
_FIRST_PERSON = re.compile(r'("[^"]*"?)|\b(I am|I was|I\'m|I|me|[Mm]y|myself|[Ww]e|[Oo]ur)\b')
ANY_PRONOUN = re.compile(r"\b(?:I|[Mm][ye]|[Yy]our?|[Ww]e|[Oo]ur|S?[Hh]e|They)\b")
I_OR_YOU = re.compile(r"\b(?:I|[Mm][ye]|You|[Yy]our)\b")
ABOUT_ONESELF = re.compile(r"(?:I|You|My|Your|We)\b")
"""To be matched at the start."""


def as_you(text: str) -> str:
    """Memories come in every grammatical person, and a small model needs just one."""
    text = _FIRST_PERSON.sub(lambda match: match[1] or _AS_YOU[match[2].lower()], text)
    return re.sub(r"(^|[.!?] )you", r"\1You", text)


def as_mine(activity: str) -> str:
    """ "writing his book" becomes "writing my book", unless a name comes before the "his"."""
    if re.search(r"s\b.* their ", activity):
        return activity  # "helping customers with their orders"
    return re.sub(r"^([^A-Z]*?)\b(?:his|her|their)\b(?= \w)", r"\1my", activity)


def addressed_to(name: str, text: str) -> str:
    """Told of itself by name, a small model takes itself for someone else."""
    me = rf"(?<!\w)(?:{re.escape(name)}|{re.escape(first_name_of(name))})"
    text = re.sub(rf"^{me}'s", "Your", as_you(text))
    text = re.sub(rf"^{me} (also |mostly )?is\b", r"You \1are", text)
    return re.sub(rf"^{me} (also |mostly )?(\w{{3,}}[^seh]|\w+[^ho]e)s\b", r"You \1\2", text)


def with_subject(subject: str, name: str, text: str) -> str:
    """ "Ann, the reeve, fined Bo" becomes "I fined Bo"."""
    return re.sub(rf"^{whole(name)}(?:, the [^,]+,)?(?= )", subject, text)


def as_own(text: str, name: str) -> str:
    return re.sub(rf"{whole(name)}(?!['’]s)", "me", with_subject("I", name, text))


def said_of(name: str, sentence: str) -> str | None:
    """With the name for an opening "He" or "She", or None if it does not say whom it is about."""
    sentence = re.sub(r"^(?:He|She)\b", lambda _: name, sentence)
    personal = name in sentence or re.search(r"\b(?:I|You|[Tt]hey|s?he)\b", sentence)
    return sentence if personal else None


def mid_sentence(text: str) -> str:
    return re.sub(r"^(?:The|An?|There)\b", lambda word: word[0].lower(), text)


def start_as_own(text: str, name: str) -> str:
    """How the person of that name would begin to say it."""
    me = "|".join(map(re.escape, (name, first_name_of(name), "They", "I", "You")))
    for pattern, start in (
        (rf"(?:^(?:{me})|\band) (?:also )?(?:is|am|are) (?:also )?(?!living)(.+)", "I'm"),
        (rf"^(?:{me}) wants? (.+)", "I want"),
    ):
        if match := re.search(pattern, text):
            return f"{start} {start_of(as_mine(match[1][0].lower() + match[1][1:]), 3)}"
    return "My" if re.match(r"(?:My|Your) ", text) else "I"
