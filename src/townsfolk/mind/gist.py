"""Whether two wordings hold the same news."""

from __future__ import annotations

from collections.abc import Iterator

from townsfolk.language.names import ANY_PRONOUN
from townsfolk.language.places import without_name
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Commons, Mind

# Below this cosine a memory is not worth a closer look.
_REMOTE = 0.15


class Gist:
    """A piece of news, or just its subject: "Ruth has sold her boat", "the flood"."""

    def __init__(self, text: str, commons: Commons) -> None:
        self._commons = commons
        self.vector = commons.embed(text)
        self._people = set(commons.names.named_in(text))
        self._bare = commons.names.without_names(text)
        self._stems = commons.stems(self._bare)

    def is_in(self, text: str, voice: str) -> bool:
        """`voice` is whoever "I" or "you" would be."""
        names = self._commons.names
        people = {*names.named_in(text), *([voice] if ANY_PRONOUN.search(text) else [])}
        if not self._stems:
            return bool(self._people) and self._people <= people
        bare, mine = names.without_names(text), self._stems
        # Sharing a place is no sign of sharing news, unless the place is all that was asked about.
        for place in self._commons.atlas.suggested_by(bare):
            name = self._commons.stems(place.name)
            if name and name <= self._commons.stems(bare) and (rest := mine - name):
                bare, mine = without_name(bare, place), rest
        theirs = self._commons.stems(bare)
        shared = len(mine & theirs) / len(mine)
        if not self._people <= people:
            return not people and shared == 1
        if shared >= 0.75:
            return True
        if not shared and len(theirs) < 3:
            return False  # An embedding of a word or two is near to too much.
        # The more names and words agree, the less the meanings alone have to.
        needed = 0.65 - 0.4 * shared - 0.25 * (bool(self._people) and len(self._stems) == 1)
        return float(self._commons.embed(self._bare) @ self._commons.embed(bare)) >= needed

    def spelt_out(self, memory: Memory) -> Gist | None:
        """The same news in the words of a memory of it, if those are altogether different."""
        bare = self._commons.names.without_names(memory.news)
        if not self._stems or self._stems & self._commons.stems(bare):
            return None
        return Gist(" ".join([*sorted(self._people), bare]), self._commons)

    def memories_of(self, mind: Mind) -> Iterator[Memory]:
        """Oldest first."""
        near = mind.stream.near(self.vector, _REMOTE)
        return (m for m in near if self.is_in(m.news, m.teller or m.resident))
