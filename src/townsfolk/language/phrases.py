"""Stock English phrases from which a rule guesses what someone means."""

from __future__ import annotations

import re
from functools import partial

_any_case = partial(re.compile, flags=re.IGNORECASE)

# In anyone's talk.
FAREWELL = _any_case(
    r"\b(?:bye|goodbye|see you|see ya|take care|good night|(?:got|have) to (?:go|run)\b\W*$)"
)
SECRET = _any_case(r"\b(?:secret|secretly|never told|nobody knows|no one knows)\b")

# In a persona.
_SAID_OUTRIGHT = {
    "rude": "rude|toxic|hostile|nasty|surly|spiteful|cantankerous|(?:ill|bad|foul)-tempered"
    "|insulting|obnoxious|abusive|cruel|quarrelsome|belligerent|contemptuous|mean-spirited",
    "blunt": "blunt|brusque|gruff|curt|grumpy|sarcastic|forthright|abrasive|irritable"
    "|(?:short|quick|hot)-tempered",
}


def temper_named(persona: str) -> str | None:
    # Not in "never rude" or "hates rude people".
    lead = r"(?:^|[.,;:] |\b(?:and|but|is|an?|very|often|rather) )"
    said = (t for t, w in _SAID_OUTRIGHT.items() if re.search(rf"{lead}(?:{w})\b", persona, re.I))
    return next(said, None)
