"""One turn of speech: the question that draws it out, and the checks on what comes back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from townsfolk.language.goods import claims_a_handover
from townsfolk.language.replies import addresses, conveys, own_turn, repeats
from townsfolk.language.sentences import sentences
from townsfolk.mind.answers import UnusableAnswerError
from townsfolk.mind.identity import Identity
from townsfolk.mind.state import Topic
from townsfolk.mind.thought import Question
from townsfolk.models.base import Blank, Prompt
from townsfolk.text import as_sentence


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
    me = speaker.first_name

    def read(answer: dict[str, str]) -> str:
        spoken = own_turn(answer["words"], *labels)
        if spoken in ("", cue.opening) or (addresses(spoken, me) and me != listener.first_name):
            raise UnusableAnswerError
        spoken = as_sentence(spoken)
        new = [s for s in sentences(spoken) if not repeats(s, already_said)]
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
