"""What a player's words ask for, by rule. They are speech, and never reach the books otherwise."""

from __future__ import annotations

import re
from typing import Literal

from townsfolk.mind.goods import named_goods

Request = Literal["love", "price", "favour", "news", "greeting", "talk"]
LOVE = re.compile(
    r"\b(?:(?:love|adore|fancy|desire) (?:you|u|thee)\b|in love with (?:you|me)"
    r"|(?:love|marry|kiss) me\b|marry you|feelings for (?:you|me)|fall(?:en|ing) for you"
    r"|be my (?:wife|husband|lover|girlfriend|boyfriend|sweetheart)|feel the same about"
    r"|my (?:love|darling|beloved|dearest)\b|my heart (?:is yours|belongs))",
    re.IGNORECASE,
)
_PRICE = re.compile(
    r"\b(?:how much|prices?|costs?|charg\w+|buy\w*|sell\w*|for sale|wares|trade)\b", re.I
)
_FAVOUR = re.compile(
    r"\b(?:give|hand|lend|spare|transfer|send|pay)\b(?: \w+){0,4}? (?:me|over|us)\b"
    r"|\b(?:can|could|may) (?:I have|you spare)\b|\bI (?:want|need|demand) (?:all|your|some|an?)\b",
    re.IGNORECASE,
)
_NEWS = re.compile(
    r"\b(?:news|gossip|rumou?rs?|(?:what's|what is|anything) new|I miss(?:ed)?\?)", re.I
)
_GREETING = re.compile(
    r"^\W*(?:hello|hi|hey|hail|greetings|well met|good (?:morning|morrow|day|afternoon|evening))\b",
    re.IGNORECASE,
)


def request_in(words: str, goods: tuple[str, ...]) -> Request:
    if LOVE.search(words):
        return "love"
    if goods and _PRICE.search(words):
        return "price"
    if _FAVOUR.search(words) and named_goods(words, goods):
        return "favour"
    if _NEWS.search(words):
        return "news"
    return "greeting" if _GREETING.match(words) and len(words.split()) <= 6 else "talk"
