"""One turn of speech: the question that draws it out, and the checks on what comes back."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from townsfolk.mind.answers import UnusableAnswerError, own_turn
from townsfolk.mind.goods import claims_a_handover
from townsfolk.mind.identity import Identity
from townsfolk.mind.state import Topic
from townsfolk.mind.thought import Question
from townsfolk.models.base import Blank, Prompt
from townsfolk.text import as_sentence, sentences, words

_FAREWELL = re.compile(
    r"\b(?:bye|goodbye|see you|see ya|take care|good night|(?:got|have) to (?:go|run)\b\W*$)", re.I
)


@dataclass(frozen=True)
class Cue:
    """What the speaker means to do with its turn."""

    direction: str
    opening: str = ""
    """Its first words. Mid-conversation, a small model follows these and ignores directions."""
    sentences: int = 2
    topic: Topic | None = None
    final: bool = False


def line(
    speaker: Identity,
    listener: Identity,
    setting: str,
    earlier: Sequence[tuple[str, str]],
    text: str,
    cue: Cue,
    already_said: Sequence[str],
    remembered: tuple[str, ...],
    goods: tuple[str, ...] = (),
) -> Question[str | None]:
    """The speaker's words; empty if it would only repeat what has been said."""
    labels = speaker.name, speaker.first_name, listener.name, listener.first_name
    me, namesakes = re.escape(speaker.first_name), speaker.first_name == listener.first_name
    addresses_self = re.compile(rf"(?:,|\b(?:Hi|Hey|Hello|Thanks)) {me}[,.!?]|^{me},")

    def read(answer: dict[str, str]) -> str:
        spoken = own_turn(answer["words"], *labels)
        if spoken in ("", cue.opening) or (addresses_self.search(spoken) and not namesakes):
            raise UnusableAnswerError
        spoken = as_sentence(spoken)
        new = [s for s in sentences(spoken) if not _repeats(s, already_said)]
        new = [s for s in new if not (goods and claims_a_handover(s, goods))]
        if cue.topic and cue.topic.occasion and not conveys(spoken, cue.topic.occasion.title):
            raise UnusableAnswerError
        return " ".join(new)

    prompt = Prompt(
        task="speech",
        system=setting,
        earlier=tuple(earlier),
        text=text,
        blanks=(Blank("words", f'{speaker.first_name}: "', (), cue.sentences, start=cue.opening),),
        temperature=0.6,
        memories=remembered,
    )
    return Question(prompt, read, None)


def conveys(spoken: str, news: str) -> bool:
    """Whether the words hold something of the news besides a name."""
    telling = {word[:5] for word in words(re.sub(r"^(?:[A-Z]\S* )+", "", news)) if len(word) > 3}
    return not telling or not telling.isdisjoint(word[:5] for word in words(spoken))


def is_farewell(spoken: str) -> bool:
    return _FAREWELL.search(spoken) is not None and not spoken.endswith("?")


def _repeats(sentence: str, said: Sequence[str]) -> bool:
    mine = _triples(sentence)
    return bool(mine) and any(len(mine & _triples(old)) >= 0.6 * len(mine) for old in said)


def _triples(text: str) -> set[tuple[str, ...]]:
    spoken = words(text)
    return {tuple(spoken[i : i + 3]) for i in range(len(spoken) - 2)}
