"""The checks that stand between a model's words and a resident's life."""

from __future__ import annotations

import re
import string

from townsfolk.models.base import Blank, Prompt
from townsfolk.text import as_sentence, sentences, words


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
_MORE_THAN_A_PHRASE = re.compile(r"[!?]\s+\w")
_MORE_THAN_AN_ACTIVITY = re.compile(r"[!?]|:(?!\d)")
# One or two words and a colon, where a sentence or a quotation has just ended.
_ANY_LABEL = r"""(?<=[.!?…"”])\s+[^\W\d]\w*(?: \w+)?:[\s"“]"""
_LONGEST_PHRASE, _LONGEST_SENTENCE = 140, 320
_NOT_A_RESIDENT = re.compile(
    r"\b(?:as an ai|language model|ai assistant|traceback|rate limit|api key|status code)\b"
    r"|\b(?:server error|too many requests|service unavailable|bad gateway|timed out)\b"
    r"|\b(?:server|model) is (?:currently )?overloaded|can(?:'t|not) help with that"
    r"|^(?:error|exception|warning)\b|^(?:sure|certainly|okay)\W+here(?:'s| is| are)\b"
    r"|^here(?:'s| is| are) (?:a|an|the|your|some) (?:\w+ )?(?:response|answer|plan|list|line)"
    r"|\bi (?:can't|cannot|am unable to) (?:assist|comply|fulfil)|[{}<>`\x00-\x1f\ufffd]",
    re.IGNORECASE,
)
_DANGLING = re.compile(r"(?:\s+(?:and|or|at|in|on|to|for|with|of|the|a|an|while|from))+$")


class UnusableAnswerError(Exception):
    """The model must be asked again."""


def checked(answer: dict[str, str], prompt: Prompt) -> dict[str, str]:
    return {blank.name: _checked(answer.get(blank.name, ""), blank) for blank in prompt.blanks}


def _checked(value: str, blank: Blank) -> str:
    value = value.strip()
    if blank.choices:
        for choice in blank.choices:
            if choice.casefold() == value.casefold():
                return choice
        raise UnusableAnswerError
    if blank.number and re.fullmatch(r"\W{0,2}\d[\d.,]{0,24}\W{0,2}", value):
        return value
    longest = _LONGEST_SENTENCE * blank.sentences or _LONGEST_PHRASE
    worded = any(character.isalpha() for character in value)
    if not worded or not 2 < len(value) <= longest or _NOT_A_RESIDENT.search(value):
        raise UnusableAnswerError
    if not blank.sentences and _MORE_THAN_A_PHRASE.search(value):
        raise UnusableAnswerError
    return _as_activity(value, blank.opening) if blank.opening else value


def _as_activity(phrase: str, opening: str) -> str:
    """One clause that opens with a verb, though a model with no grammar may write "Read a book"."""
    if _MORE_THAN_AN_ACTIVITY.search(phrase) or len(sentences(phrase)) > 1:
        raise UnusableAnswerError
    if re.match(rf"{opening}(?: |\.?$)", phrase, re.IGNORECASE):
        return phrase
    first, space, rest = phrase.partition(" ")
    first = first.lower()
    stem = first if first in _GERUNDS else first.removesuffix("s")
    if stem not in _GERUNDS:
        raise UnusableAnswerError
    return _GERUNDS[stem] + space + rest


def own_turn(spoken: str, *names: str) -> str:
    """The words before any speaker's label, where a model has gone on to write the next turn."""
    named = (rf"(?<!\w){re.escape(name)} ?:" for name in names)
    return re.split("|".join([*named, _ANY_LABEL]), spoken, flags=re.IGNORECASE)[0].strip(' "“”')


def activity(value: str) -> str:
    """A phrase that completes "She is ...", with no time of day of the model's own."""
    value = re.split(r" (?:at|from|until|by|around) \d| - |:", value)[0]
    value = re.sub(r"\b(?:your|my)\b", "their", value)
    return _DANGLING.sub("", (value[0].lower() + value[1:]).rstrip(". "))


def is_planned_elsewhere(activity: str) -> bool:
    """Whether it is a journey, a meal or bedtime, which have their own place in the day."""
    return _PLANNED_ELSEWHERE.search(activity) is not None


def is_garbled(activity: str) -> bool:
    """Whether it runs words together to end in "ing", or takes "three steps" literally."""
    run_together = len(activity.partition(" ")[0]) > len("troubleshooting")
    return run_together or bool(re.search(r"\b(?:first|second|third|next|last) step\b", activity))


def invents_a_name(value: str, known: str) -> bool:
    """Whether it has a capitalised word, past its first, that is nowhere in `known`."""
    capitalised = re.findall(r"(?<=[^.!?] )[A-Z][a-z]{2,}", value)
    return not set(words(" ".join(capitalised))) <= set(words(known))


def statement(value: str) -> str:
    if len(words(value)) < 3 or value.endswith("?"):
        raise UnusableAnswerError
    return as_sentence(value)
