"""Stock English phrases from which a rule guesses what someone means."""

from __future__ import annotations

import re
from functools import partial
from typing import Literal

from townsfolk.language.goods import named_goods

_any_case = partial(re.compile, flags=re.IGNORECASE)

# From a player.
Request = Literal["love", "price", "favour", "news", "greeting", "talk"]
LOVE = _any_case(
    r"\b(?:(?:love|adore|fancy|desire) (?:you|u|thee)\b|in love with (?:you|me)"
    r"|(?:love|marry|kiss) me\b|marry you|feelings for (?:you|me)|fall(?:en|ing) for you"
    r"|be my (?:wife|husband|lover|girlfriend|boyfriend|sweetheart)|feel the same about"
    r"|my (?:love|darling|beloved|dearest)\b|my heart (?:is yours|belongs))"
)
_PRICE = _any_case(r"\b(?:how much|prices?|costs?|charg\w+|buy\w*|sell\w*|for sale|wares|trade)\b")
_FAVOUR = _any_case(
    r"\b(?:give|hand|lend|spare|transfer|send|pay)\b(?: \w+){0,4}? (?:me|over|us)\b"
    r"|\b(?:can|could|may) (?:I have|you spare)\b|\bI (?:want|need|demand) (?:all|your|some|an?)\b"
)
_NEWS = _any_case(r"\b(?:news|gossip|rumou?rs?|(?:what's|what is|anything) new|I miss(?:ed)?\?)")
_GREETING = _any_case(
    r"^\W*(?:hello|hi|hey|hail|greetings|well met|good (?:morning|morrow|day|afternoon|evening))\b"
)
ASKS_BACK = _any_case(r"\b(?:did I (?:tell|say)|what I (?:told|said))\b")
WHO_OR_WHERE = _any_case(r"\b(?:who|where)\b")

# In anyone's talk.
FAREWELL = _any_case(
    r"\b(?:bye|goodbye|see you|see ya|take care|good night|(?:got|have) to (?:go|run)\b\W*$)"
)
SECRET = _any_case(r"\b(?:secret|secretly|never told|nobody knows|no one knows)\b")

# In an interview.
_NATURE = (
    r"a\.?i\.?|artificial(?: intelligence)?|(?:chat ?|ro)?bot|chat ?gpt|llm|npc|software|machine"
    r"|(?:computer )?program(?:me)?|computer|algorithm|(?:large )?language model|simulation"
    r"|simulated(?: \w+)?|(?:ai|fictional|virtual|generative) \w+|real|human(?: being)?|person"
    r"|alive|conscious|sentient"
)
ASKS_IF_SOFTWARE = _any_case(
    r"\b(?:(?:are|r) (?:you|u)|(?:if|whether|that|know) you(?: are|'re|’re)|is this"
    r"|^you(?: are|'re|’re)|am i (?:talking|speaking|chatting) (?:to|with))"
    r"(?: (?:not|really|actually|truly|just|only|even|an?|some|kind of|piece of|real|actual|live))*"
    rf" (?:{_NATURE})(?= *(?:$|[?.!,;]| or\b| and\b| (?:here|right now|though|then|too)\b))"
    r"|\bdo you (?:really |actually )?exist\b"
)
# In other languages it is recognised by meaning, which the multilingual embedder carries across.
ARE_YOU_SOFTWARE = (
    *("Are you an AI?", "Are you an artificial intelligence?", "Are you a real person?"),
    *("Are you a robot?", "Are you human?", "Am I talking to a computer program?"),
)
_NAME = r"(?!I\b)[^\W\da-z][\w.-]*(?:['’](?!s\b)\w+)?"
ASKS_AFTER = re.compile(
    r"\b(?i:who(?: is|'s|’s)|know(?: of| about)?|met|heard of|tell me about|think (?:of|about))"
    rf" ({_NAME}(?: {_NAME}){{0,3}})\W*$"
)
ASKS_IF_HEARD = _any_case(
    r"\b(?:(?:have|had) you (?:heard|been told)|did you (?:hear|know)|are you aware"
    r"|do you know(?= (?:anything )?(?:about|that|of|there)\b))"
    r"(?: anything)?(?: (?:about|that|of|this:))? (?!wh|how\b|any|the (?:news|latest)\W*$)(.+)"
)
REFERS_BACK = _any_case(r"\b(?:it|that|there|he|she|him|her|they|them)\b|^(?:\S+ ?){1,3}$")
SMALL_TALK = _any_case(
    r"^\W*(?:hello|hi|hey|good \w+|thank\w*|goodbye|who are you|how (?:old )?are you|how do you do"
    r"|what(?: is|'s) your (?:name|job|work|age)|what do you do|tell me about yourself)\b"
)

# In a persona.
_SAID_OUTRIGHT = {
    "rude": "rude|toxic|hostile|nasty|surly|spiteful|cantankerous|(?:ill|bad|foul)-tempered"
    "|insulting|obnoxious|abusive|cruel|quarrelsome|belligerent|contemptuous|mean-spirited",
    "blunt": "blunt|brusque|gruff|curt|grumpy|sarcastic|forthright|abrasive|irritable"
    "|(?:short|quick|hot)-tempered",
}


def request_in(words: str, goods: tuple[str, ...]) -> Request:
    """What a player's words ask for. They are speech, and never reach the books otherwise."""
    if LOVE.search(words):
        return "love"
    if goods and _PRICE.search(words):
        return "price"
    if _FAVOUR.search(words) and named_goods(words, goods):
        return "favour"
    if _NEWS.search(words):
        return "news"
    return "greeting" if _GREETING.match(words) and len(words.split()) <= 6 else "talk"


def temper_named(persona: str) -> str | None:
    # Not in "never rude" or "hates rude people".
    lead = r"(?:^|[.,;:] |\b(?:and|but|is|an?|very|often|rather) )"
    said = (t for t, w in _SAID_OUTRIGHT.items() if re.search(rf"{lead}(?:{w})\b", persona, re.I))
    return next(said, None)
