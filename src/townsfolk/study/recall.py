"""What a query would bring to a resident's mind, with the terms of each score."""

from __future__ import annotations

import itertools
from datetime import datetime

from townsfolk.mind.state import Mind
from townsfolk.store.records import Record
from townsfolk.study.lens import shown

_PAPERS_PARTS = ("recency", "importance", "relevance", "score")
_FURTHER_PARTS = ("meaning", "words", "neighbours", "focus", "timeliness", "novelty", "follows")


def recall(mind: Mind, moment: datetime, query: str, top: int | None) -> list[Record]:
    weights = mind.commons.settings.retrieval
    best = mind.ranked(query, moment)
    count = min(top or mind.identity.top_k or weights.top_k, len(mind.stream))
    parts = _PAPERS_PARTS + (() if weights.method == "paper" else _FURTHER_PARTS)
    return [
        shown(found.memory) | {term: getattr(found, term) for term in parts}
        for found in itertools.islice(best, count)
    ]
