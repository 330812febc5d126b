"""Asked sincerely, a resident says that it is software. No model is trusted with this."""

from __future__ import annotations

from townsfolk.language.phrases import ARE_YOU_SOFTWARE, ASKS_IF_SOFTWARE
from townsfolk.mind.state import Mind

_SAME_QUESTION = 0.85


def disclosure(question: str, mind: Mind) -> str | None:
    wordings = () if mind.commons.settings.in_english else ARE_YOU_SOFTWARE
    meant = any(mind.likeness(question, wording) >= _SAME_QUESTION for wording in wordings)
    if not (meant or ASKS_IF_SOFTWARE.search(question.strip())):
        return None
    return (
        f"I am software, not a person: {mind.name} is a fictional character, played by a "
        "computer program in a simulated town."
    )
