"""What sort of thought a whisper is: news to know, an errand for today, or a lasting aim."""

from __future__ import annotations

import re

from townsfolk.mind.thought import Question, Thought
from townsfolk.models.base import Blank, Prompt

_ME = r"(?:i|you)(?: really| suddenly| now)?"
_WISH = (
    rf"{_ME}(?: want| wish| intend| plan| hope| mean| (?:have )?decided?|(?: would|'d) like"
    r"|(?: are| am|'re|'m) (?:going|planning|determined)) to\b"
    rf"|{_ME}(?: will|'ll|(?: are| am|'re|'m) "
    r"(?:planning|hosting|throwing|holding|organi[sz]ing))\b"
)
_SOON = r".*\b(?:now|today|tonight|this (?:morning|afternoon|evening)|to (?:go|visit|see))\b"
# The first that matches the start of the words. A small model takes nearly anything for an errand.
_WORDINGS = (
    ("errand", rf"(?={_WISH}){_SOON}"),
    ("aim", _WISH),
    ("errand", rf"{_ME} (?:should|must|ought|need|have to|had better|feel like|are craving)\b"),
    ("errand", r"(?:please |now,? )?(?:go|head|visit|find|tell|ask|talk|take|get|buy|meet|stop)\b"),
    ("news", r"(?:i|you|your|my|the|an?|there|some\w*|every\w*|nobody|it|remember)\b"),
    ("news", r"(?:\S+ ){1,4}(?:is|are|was|were|has|have|had|will|\w{2,}ed)\b"),
)


async def kind_of(thought: Thought, text: str) -> str:
    plain = text.replace("’", "'")
    if thought.mind.commons.settings.in_english:
        for kind, wording in _WORDINGS:
            if re.match(wording, plain, re.IGNORECASE):
                return kind
    return await thought.ask(_kind_of(text))


def _kind_of(text: str) -> Question[str]:
    prompt = Prompt(
        task="whisper",
        system="Say whether this thought is news to know, an errand to do today, or a lasting aim.",
        earlier=(
            ("Go to the market and buy eggs.", "errand"),
            ("You have inherited a farm.", "news"),
            ("You want to become a doctor.", "aim"),
            ("You should apologise to Ned.", "errand"),
            ("Ann stole your hat.", "news"),
            ("You have decided to give up drinking.", "aim"),
            ("You feel like a swim.", "errand"),
            ("You are giving a concert at the hall on Friday at 8pm.", "aim"),
        ),
        text=text,
        blanks=(Blank("kind", choices=("news", "errand", "aim")),),
    )
    return Question(prompt, lambda answer: answer["kind"], "news")
