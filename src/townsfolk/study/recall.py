"""What a query would bring to a resident's mind, with the terms of each score."""

from __future__ import annotations

import itertools
from datetime import datetime

from townsfolk.mind.state import Mind
from townsfolk.store.records import Record
from townsfolk.study.lens import shown

_TERMS = ("recency", "importance", "relevance", "score")


def recall(mind: Mind, moment: datetime, query: str, top: int | None) -> list[Record]:
    weights = mind.commons.settings.retrieval
    best = mind.ranked(query, moment)
    count = min(top or mind.identity.top_k or weights.top_k, len(mind.stream))
    return [
        shown(found.memory) | {term: getattr(found, term) for term in _TERMS}
        for found in itertools.islice(best, count)
    ]
