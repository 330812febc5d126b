"""Asked sincerely, a resident says that it is software. No model is trusted with this."""

from __future__ import annotations

from townsfolk.language.phrases import ARE_YOU_SOFTWARE, ASKS_IF_SOFTWARE
from townsfolk.mind.state import Mind

_SAME_QUESTION = 0.85


def disclosure(question: str, mind: Mind) -> str | None:
    identity, foreign = mind.identity, not mind.commons.settings.in_english
    meant = foreign and any(mind.likeness(question, w) >= _SAME_QUESTION for w in ARE_YOU_SOFTWARE)
    if not meant and ASKS_IF_SOFTWARE.search(question.strip()) is None:
        return None
    return (
        f"I am software, not a person: {identity.name} is a fictional character, played by a "
        "computer program in a simulated town."
    )
