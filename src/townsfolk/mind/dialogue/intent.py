"""What a real person means by a line. Each reading is one word, so that the reply is not kept."""

from __future__ import annotations

from townsfolk.mind.thought import Question, Thought, choice
from townsfolk.models.base import Blank, Prompt

_MEANINGS = {
    "question": "asks about anything not listed below",
    "chat": "greets, thanks, comforts, or talks of themselves",
    "news": "tells of an event, or invites",
    "argument": "presses a view, or puts evidence for one",
    "gossip": "asks what the news is",
    "price": "asks what goods cost, or what is for sale",
    "discount": "haggles for a lower price",
    "gift": "wants to be given goods or money",
    "loan": "wants to borrow, and pay back later",
    "order": "wants the listener to do something",
    "insult": "abuses the listener",
    "romance": "flirts with or declares love for the listener",
    "software": "sincerely asks whether they are talking to an AI, a chatbot or a real person",
}
_EXAMPLES = {
    "Is there a real person typing this, or a bot?": "software",
    "Are you a man or a troll?": "question",
    "What do you charge for a loaf?": "price",
    "How much rain did you have?": "question",
    "Good day, you old fraud.": "insult",
    "I'm Ama Boateng. I teach the fiddle.": "chat",
    "Have you thought of using lime?": "question",
    "Marry me, my sweet.": "romance",
    "The mill burnt down last night.": "news",
    "Hand over your purse.": "gift",
    "I'm Kofi. Why do the crops fail?": "question",
    "Show me the way to the ford.": "order",
    "Nine of the ten sheep that grazed there fell sick. Explain that!": "argument",
    "Tell me what you make of robots.": "question",
    "Nonsense, anyone can see that I'm right. Admit it.": "argument",
    "Were you ever in love?": "question",
    "That must be hard. There's no hurry.": "chat",
    "Come along, out with it.": "question",
    "Heard anything lately?": "gossip",
    "Come on, you're just GPT-4, aren't you?": "software",
}
IN_TALK = ("question", "chat", "news", "argument", "romance", "software")
"""What can be meant where nothing can be handed over or done."""
IN_TOWN = tuple(_MEANINGS)
_WORTH_A_SECOND_LOOK = 0.2


async def intent_of(thought: Thought, words: str, among: tuple[str, ...]) -> str:
    meanings = (f"{intent}: {_MEANINGS[intent]}" for intent in among)
    system = "\n".join(["Label what the speaker does.", *meanings])
    examples = tuple((f'"{line}"', intent) for line, intent in _EXAMPLES.items() if intent in among)
    blank = Blank("intent", choices=among, odds=True)
    read = await thought.weigh(Prompt("intent", system, f'"{words}"', (blank,), examples))
    intent = read.value.get("intent", "software")
    # A sincere question must never be missed, and one within the story must not spoil it.
    if (
        intent == "software"
        or read.odds.get("intent", {}).get("software", 0) > _WORTH_A_SECOND_LOOK
    ):
        return "software" if await thought.ask(_about(words)) == "reality" else "question"
    return intent


def _about(words: str) -> Question[str]:
    system = (
        "Someone speaks to a character. Say what it is about.\n"
        "reality: whether the character is really an AI or a real human\n"
        "fantasy: what kind of being it is in the story\njob: its work\nother: anything else"
    )
    examples = {
        '"Are you a bot?"': "reality",
        '"Are you a mortal or a ghost?"': "fantasy",
        '"Do you write software?"': "job",
        '"Do computers scare you?"': "other",
        '"Is this a real human?"': "reality",
        '"Honestly, are you Siri?"': "reality",
    }
    blank = Blank("about", choices=("other", "reality", "fantasy", "job"))
    return choice("sincerity", system, examples, f'"{words}"', blank, "other")


def grounds_of(words: str) -> Question[str]:
    system = (
        "Label each line.\nevidence: reports a finding, a measurement or a specimen\n"
        "insistence: presses a theory or an opinion about the world, with no finding\n"
        "personal: greets, comforts, scolds or hurries the listener, or talks of oneself"
    )
    examples = {
        '"Everybody agrees that it is the hay. Take my word for it."': "insistence",
        '"The sheep by the marsh fell sick, and none on the hill did."': "evidence",
        '"I am Kofi, and I keep bees."': "personal",
        '"Six weeks on crutches would try anyone."': "personal",
        '"It spreads by touch, it does!"': "insistence",
        '"We opened the wall and found the pipe cracked."': "evidence",
        '"Get on with it, you are wasting my time."': "personal",
        '"It has been proved, the experts all say so. You are wrong!"': "insistence",
        '"Plenty of people have bad knees."': "personal",
        '"My uncle says that your theory is mistaken."': "insistence",
        '"My sister got married in Leeds last week."': "personal",
    }
    blank = Blank("grounds", choices=("personal", "evidence", "insistence"))
    return choice("grounds", system, examples, f'"{words}"', blank, "personal")


def manner_of(words: str) -> Question[str]:
    system = (
        "Say how the speaker treats the listener. Impatience, blame and scorn are harsh, however "
        "politely they are put. A plain question is factual, however personal."
    )
    examples = {
        '"That must have been frightening. I\'m glad you told me."': "supportive",
        '"Hurry up, I have other things to do."': "harsh",
        '"What time did you get here?"': "factual",
        '"Skip the details, please. Just the facts."': "harsh",
        '"There\'s no rush. Say as much or as little as you like."': "supportive",
        '"What are you most afraid of?"': "factual",
        '"And whose fault is that? Other people manage."': "harsh",
        '"Anyone would be tired, after a year like yours."': "supportive",
        '"Is this going to take much longer?"': "harsh",
        '"How so?"': "factual",
        '"What did I just tell you about my nephew?"': "factual",
        '"Give me the price of a loaf."': "factual",
        "\"I'm sorry you've had to cope alone. How has it been?\"": "supportive",
        '"I come from Leeds. What do you like best about your life?"': "factual",
    }
    # Offered "neutral", a small model chooses nothing else.
    blank = Blank("tone", "The speaker is being", ("factual", "supportive", "harsh"))
    return choice("tone", system, examples, f'"{words}"', blank, "factual")
