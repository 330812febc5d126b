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

# In a persona, a goal or a whisper.
_SAID_OUTRIGHT = {
    "rude": "rude|toxic|hostile|nasty|surly|spiteful|cantankerous|(?:ill|bad|foul)-tempered"
    "|insulting|obnoxious|abusive|cruel|quarrelsome|belligerent|contemptuous|mean-spirited",
    "blunt": "blunt|brusque|gruff|curt|grumpy|sarcastic|forthright|abrasive|irritable"
    "|(?:short|quick|hot)-tempered",
}
NEEDS_HEARERS = _any_case(
    r"\b(?:tell(?:s|ing)? (?!stories|jokes|tales)|spread(?:s|ing)? the |campaign|canvass|recruit"
    r"|persuad|convinc|advertis|announc|warn(?:s|ing)? )"
)
# Whom one lives with is no news, and a model told to tell it invents something better.
ONLY_A_HOUSEHOLD = re.compile(r"\bliv(?:es|ing) with (?!.*\band is )")
HEARSAY = re.compile(
    r"^(?:I|You)(?: have| just|'ve)* (?:heard|saw|know|learned|found out)(?: a rumou?r)?(?: that)? "
)
HOSTS = _any_case(r"\b(?:host|throw|hold|organi[sz]|invit|giv|hav|put(?:ting)? on)")
HOME = re.compile(r"\bhome\b")
OWN_HOME = re.compile(r"\b(?:at home|(?:my|our|his|her|their) (?:home|house|place|flat))\b")
_ME = r"(?:i|you)(?: really| suddenly| now)?"
_WISH = (
    rf"{_ME}(?: want| wish| intend| plan| hope| mean| (?:have )?decided?|(?: would|'d) like"
    r"|(?: are| am|'re|'m) (?:going|planning|determined)) to\b"
    rf"|{_ME}(?: will|'ll|(?: are| am|'re|'m) "
    r"(?:planning|hosting|throwing|holding|organi[sz]ing))\b"
)
_SOON = r".*\b(?:now|today|tonight|this (?:morning|afternoon|evening)|to (?:go|visit|see))\b"
# The first that matches the start of the words. A small model takes nearly anything for an errand.
_WHISPERS = (
    ("errand", rf"(?={_WISH}){_SOON}"),
    ("aim", _WISH),
    ("errand", rf"{_ME} (?:should|must|ought|need|have to|had better|feel like|are craving)\b"),
    ("errand", r"(?:please |now,? )?(?:go|head|visit|find|tell|ask|talk|take|get|buy|meet|stop)\b"),
    ("news", r"(?:i|you|your|my|the|an?|there|some\w*|every\w*|nobody|it|remember)\b"),
    ("news", r"(?:\S+ ){1,4}(?:is|are|was|were|has|have|had|will|\w{2,}ed)\b"),
)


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


def kind_of_whisper(text: str) -> str | None:
    plain = text.replace("’", "'")
    return next((kind for kind, wording in _WHISPERS if re.match(wording, plain, re.I)), None)


def temper_named(persona: str) -> str | None:
    # Not in "never rude" or "hates rude people".
    lead = r"(?:^|[.,;:] |\b(?:and|but|is|an?|very|often|rather) )"
    said = (t for t, w in _SAID_OUTRIGHT.items() if re.search(rf"{lead}(?:{w})\b", persona, re.I))
    return next(said, None)
