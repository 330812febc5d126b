"""What a player's words leave behind, once they have been answered: a feeling, and perhaps news."""

from __future__ import annotations

from townsfolk.mind.details import PlayerTurn
from townsfolk.mind.dialogue.hearsay import Listener, note_news
from townsfolk.mind.importance import NOTABLE
from townsfolk.mind.state import Topic
from townsfolk.mind.thought import Landing, Outcome, Question, Thought
from townsfolk.models.base import LISTENER, Blank, Prompt

_FEWEST_WORDS_OF_NEWS = 5


async def mull(thought: Thought) -> Outcome:
    turn = PlayerTurn.of(thought.details)
    player, words = turn.player, turn.words
    # An insult must tell on the next reply, so it does not wait behind the town's thoughts.
    going_first = LISTENER.set(lambda _: None)
    manner = await thought.ask(_manner(words))
    LISTENER.reset(going_first)
    tells = manner == "telling" and "?" not in words and len(words.split()) >= _FEWEST_WORDS_OF_NEWS
    # Failing a note, the line itself would go round the town word for word.
    news, importance = await note_news(thought, thought.mind, player, words) if tells else ("", 0)

    def land(at: Landing) -> None:
        if manner in ("praising", "insulting"):
            at.spoken_to = player, manner == "praising"
        if importance >= NOTABLE:
            me = Listener(at, at.mind, player, turn.conversation)
            me.hear(Topic(news, 0, importance, at.now, "heard"), importance)

    return land


def _manner(words: str) -> Question[str]:
    lead = "The speaker is"
    examples = (
        ("You stupid old goat.", "insulting"),
        ("Where does the priest live?", "asking"),
        ("The mill burnt down last night.", "telling"),
        ("Thank you, you do fine work.", "praising"),
        ("Open the gate at once.", "asking"),
        ("Your work is rubbish, and so are you.", "insulting"),
        ("I come from the coast.", "telling"),
    )
    prompt = Prompt(
        task="manner",
        system="Say whether the speaker is asking, telling, praising or insulting.",
        earlier=tuple((f'"{said}"', f"{lead} {manner}") for said, manner in examples),
        text=f'"{words}"',
        blanks=(Blank("manner", lead, ("asking", "telling", "praising", "insulting")),),
    )
    return Question(prompt, lambda answer: answer["manner"], "asking", reusable=True)
