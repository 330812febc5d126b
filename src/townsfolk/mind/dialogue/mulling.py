"""What a player's words leave behind."""

from __future__ import annotations

from townsfolk.mind.acts import Act
from townsfolk.mind.details import PlayerTurn
from townsfolk.mind.dialogue.listening import Heard, take_in
from townsfolk.mind.dialogue.telling import note_of
from townsfolk.mind.thought import Landing, Outcome, Question, Thought, choice
from townsfolk.mind.transcript import Line
from townsfolk.models.base import LISTENER, Blank

_FEWEST_WORDS_OF_NEWS = 5


async def mull(thought: Thought) -> Outcome:
    """What a player's words leave behind once they are answered: a feeling, and perhaps news."""
    turn = PlayerTurn.of(thought.details)
    player, words = turn.player, turn.words
    # An insult must tell on the next reply, so it does not wait behind the town's thoughts.
    going_first = LISTENER.set(lambda _: None)
    manner = await thought.ask(_manner(words))
    LISTENER.reset(going_first)
    tells = manner == "telling" and "?" not in words and len(words.split()) >= _FEWEST_WORDS_OF_NEWS
    # Failing a note, the line itself would go round the town word for word.
    news = await thought.ask(note_of(player, words)) if tells else ""
    line = Line(player, words, Act("tell", news))
    heard = await take_in(thought, line, turn.conversation) if news else Heard()

    def land(at: Landing) -> None:
        if manner in ("praising", "insulting"):
            at.spoken_to = player, manner == "praising"
        heard.keep(at)

    return land


def _manner(words: str) -> Question[str]:
    system = "Say whether the speaker is asking, telling, praising or insulting."
    examples = {
        '"You stupid old goat."': "insulting",
        '"Where does the priest live?"': "asking",
        '"The mill burnt down last night."': "telling",
        '"Thank you, you do fine work."': "praising",
        '"Open the gate at once."': "asking",
        '"Your work is rubbish, and so are you."': "insulting",
        '"I come from the coast."': "telling",
    }
    blank = Blank("manner", "The speaker is", ("asking", "telling", "praising", "insulting"))
    return choice("manner", system, examples, f'"{words}"', blank, "asking")
