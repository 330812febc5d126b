"""What a resident may tell a player: only what the books and the character bear out."""

from __future__ import annotations

import re

from townsfolk.mind.answers import invents_a_name, own_turn
from townsfolk.mind.dialogue.requests import LOVE
from townsfolk.mind.goods import claims_a_handover
from townsfolk.mind.state import Mind
from townsfolk.text import sentences

_FIGURE = re.compile(
    r"[\d½¼¾]+|\b(?:half|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred"
    r"|thousand|(?:twen|thir|fou?r|fif|six|seven|eigh|nine)(?:teen|ty))\b",
    re.IGNORECASE,
)
_TERMS = re.compile(
    r"\b(?:charg|pric|cost|discount|sell|free|cheap|each|double|penn|pence|coin|gold|offer)",
    re.IGNORECASE,
)


def borne_out(mind: Mind, text: str, player: str, known: str, heard: str) -> str:
    """Up to the first sentence that is not. A figure only `heard` from the player is not known."""
    charter, kept = mind.commons.charter, []
    for sentence in sentences(own_turn(text, player, mind.identity.first_name)):
        strange = invents_a_name(sentence, f"{known} {heard} {player} God")
        if (
            claims_a_handover(sentence, charter.goods)
            or _figures(sentence) - _figures(known)
            or (LOVE.search(sentence) and not charter.romance)
            or (strange and mind.commons.settings.in_english)
        ):
            break
        kept.append(sentence)
    return " ".join(kept)


def names_terms(remark: str) -> bool:
    """Once the rules have named a price, a remark may not name another."""
    return _TERMS.search(remark) is not None


def _figures(text: str) -> set[str]:
    return {figure.lower() for figure in _FIGURE.findall(text)}
