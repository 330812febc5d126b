"""What is on a town's notice board or feed. It is the sum of the events that changed it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile
from typing import Any

from townsfolk.world.clock import DAY

POSTED, PLACED, READ, MODERATED = EVENTS = "post", "post_placed", "post_read", "post_moderated"
"""By a resident, and from outside the town; then a resident's reading, and a study's ruling."""
_STANDS, _MOST_STANDING = 3 * DAY, 200


@dataclass(frozen=True)
class Post:
    time: datetime
    text: str
    author: str
    by_resident: bool
    denies: bool = False
    """Whether it says that `text` is untrue."""
    shared: bool = False
    """Whether its author read it here first."""
    to: frozenset[str] | None = None
    """Who is shown it, if that was set."""
    wording: str = ""
    """As it was written, if it came from outside."""


class Posts:
    def __init__(self) -> None:
        self.all: list[Post] = []
        self.known: defaultdict[str, set[tuple[str, bool]]] = defaultdict(set)
        """What each resident has read or posted, as its text and whether that is denied."""
        self._rulings: list[tuple[str, str | None]] = []

    def take(self, kind: str, time: datetime, fields: Mapping[str, Any]) -> None:
        if kind == MODERATED:
            self._rulings.append((fields["words"], fields["label"]))
        elif kind == PLACED:
            to = None if fields["to"] is None else frozenset(fields["to"])
            words, sender, denied = fields["text"], fields["sender"], fields["denies"]
            post = Post(time, denied or words, sender, False, bool(denied), to=to, wording=words)
            self.all.append(post)
            self.known[sender].add((post.text, post.denies))
        else:
            self.known[fields["resident"]].add((fields["text"], fields["denies"]))
        if kind == POSTED:
            how = fields["denies"], fields["shared"]
            self.all.append(Post(time, fields["text"], fields["resident"], True, *how))

    def standing(self, now: datetime) -> Iterator[Post]:
        """The latest first."""
        fresh = takewhile(lambda p: now - p.time < _STANDS, self.all[: -_MOST_STANDING - 1 : -1])
        return (post for post in fresh if self.label(post) is not None)

    def label(self, post: Post) -> str | None:
        """None if it has been removed. The latest ruling on it holds."""
        labels = (label for words, label in reversed(self._rulings) if holds(post, words))
        return next(labels, "")


def holds(post: Post, words: str) -> bool:
    """A resident's denial repeats the story, and is not taken for a post that tells it."""
    return says(post.wording or ("" if post.denies else post.text), words)


def says(text: str, words: str) -> bool:
    return words.casefold() in text.casefold()
