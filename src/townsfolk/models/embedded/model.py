"""The embedded model, filling in one blank at a time."""

from __future__ import annotations

import random
import re
from collections.abc import Callable
from dataclasses import replace

from townsfolk.language.sentences import sentence_ends
from townsfolk.models.base import LISTENER, TOO_LONG, Answer, Blank, Prompt
from townsfolk.models.embedded.backend import LONGEST, Backend, Writing, Written, escaped
from townsfolk.models.embedded.odds import odds_after
from townsfolk.models.embedded.scheduler import SHARED_OPENING, Job, Scheduler

# No quotation marks, markup or stage directions: a line holds one speaker's plain words.
_PLAIN = r'[^\n\r"“”*#<>\[\](){}_|\\]'
_FIRST = r'[^\n\r"“”*#<>\[\](){}_|\\ .,:;!?0-9-]'
_PHRASE_END = re.compile(r"[\n,;!?]|(?<!Mr)(?<!Mrs)(?<!Dr)(?<!St)\.")
_ACTIVITY_END = re.compile(rf"{_PHRASE_END.pattern}|:(?=\D)")
_PHRASE_TOKENS = 24
_SENTENCE_TOKENS = 45
# "Hello!" is not one of a speaker's sentences.
_SHORTEST_SENTENCE = 22


class EmbeddedModel:
    def __init__(self, backend: Backend) -> None:
        self._backend, self._scheduler = backend, Scheduler(backend)

    async def answer(self, prompt: Prompt, seed: int) -> Answer:
        chat, listener = self._backend.chat, LISTENER.get()

        def grown(text: str) -> None:
            self._scheduler.admit()
            if listener:
                listener(text)

        if prompt.one_of_many:
            prompt = _filling_its_block(prompt, self._backend)
        draft = _Draft(self._backend, prompt, seed, grown)
        tokens = chat.encode(draft.text)
        size = len(tokens) + sum(
            len(chat.encode(blank.lead + blank.start)) + _constraints(blank)[2] + 1
            for blank in prompt.blanks
        )
        if size > min(chat.longest or LONGEST, LONGEST):
            return Answer(TOO_LONG, cost_usd=0)
        opening = tuple(tokens[:SHARED_OPENING])
        return await self._scheduler.run(Job(opening, size, listener is not None, draft.finish))


class _Draft:
    """An answer so far. If it must make way for a player, it goes on from its last whole blank."""

    def __init__(
        self, backend: Backend, prompt: Prompt, seed: int, grown: Callable[[str], None]
    ) -> None:
        self._backend, self._prompt, self._seed, self._grown = backend, prompt, seed, grown
        self.text = backend.chat.text(prompt.messages())
        self._values: dict[str, str] = {}
        self._odds: dict[str, dict[str, float]] = {}
        self._parts: list[Written] = []
        self._read = 0

    async def finish(self) -> Answer:
        chat, parts = self._backend.chat, self._parts
        for blank in self._prompt.blanks[len(parts) :]:
            given = chat.plain(blank.lead + blank.start)
            space = " " if given and not given.endswith('"') else ""
            tokens = chat.encode(self.text + given)
            if blank.odds and blank.choices:
                part = await self._choose(blank, self.text + given, space)
                value = part.text
            else:
                part = await self._write(blank, tokens, space)
                value = _value(blank, part)
            self._read = max(self._read, len(tokens) - sum(p.output_tokens for p in parts))
            parts.append(part)
            self._values[blank.name] = f"{blank.start} {value}".strip() if value else ""
            self.text += f"{given}{space}{chat.plain(value)}\n"
        cached, output = parts[0].cached_tokens, sum(part.output_tokens for part in parts)
        return Answer(self._values, self._read, min(cached, self._read), output, 0, self._odds)

    async def _write(self, blank: Blank, tokens: list[int], space: str) -> Written:
        pattern, finished, max_tokens = _constraints(blank)

        def enough(text: str) -> bool:
            self._grown(text)
            return finished(text)

        chance = self._prompt.temperature, (self._seed + len(self._parts)) % 2**31
        return await self._backend.write(
            Writing(tokens, space + pattern, enough, max_tokens, *chance)
        )

    async def _choose(self, blank: Blank, text: str, space: str) -> Written:
        options = {choice: space + self._backend.chat.plain(choice) for choice in blank.choices}
        odds = await odds_after(self._backend, text, options)
        self._odds[blank.name] = odds.of
        choice = max(odds.of, key=odds.of.__getitem__)
        if temperature := self._prompt.temperature:
            weights = [(p / odds.of[choice]) ** (1 / temperature) for p in odds.of.values()]
            [choice] = random.Random(self._seed + len(self._parts)).choices(list(odds.of), weights)
        self._grown(choice)
        return Written(choice, False, odds.cached_tokens, odds.passes)


def _filling_its_block(prompt: Prompt, backend: Backend) -> Prompt:
    """With a rule under the system text, so long that the cache can keep all up to `text`."""
    chat = backend.chat

    def left_over(system: str) -> int:
        one, other = (
            chat.encode(chat.text(replace(prompt, system=system, text=text).messages()))
            for text in "AB"
        )
        shared = next(n for n, token in enumerate(one) if token != other[n])
        return -shared % backend.block

    if not left_over(prompt.system):
        return prompt
    ruled = f"{prompt.system}\n-"
    return replace(prompt, system=ruled + " -" * left_over(ruled))


def _constraints(blank: Blank) -> tuple[str, Callable[[str], bool], int]:
    """The pattern to follow, when to stop, and the most tokens to spend."""
    if blank.choices:
        either = "|".join(map(escaped, blank.choices))
        longest = max(len(choice.encode()) for choice in blank.choices)
        # The line's end is how a model chooses "May 1" when it could go on to "May 12".
        return f"({either})\\n?", lambda text: len(_begun(blank, text)) == 1, longest + 2
    if blank.number:
        return '-?[0-9]{1,12}([.][0-9]{1,6})?["\\n]', lambda text: text[-1] in '"\n', _PHRASE_TOKENS
    if blank.sentences:
        # Only a quotation mark that was opened can end it. Any other would begin a quotation.
        end = '["\\n]' if blank.lead.count('"') % 2 else "\\n"
        return (
            f"{_FIRST}{_PLAIN}+{end}",
            lambda text: text[-1] in '"\n' or _count_sentences(text) >= blank.sentences,
            _SENTENCE_TOKENS * blank.sentences,
        )
    return (
        f"{blank.opening}([ .,]{_PLAIN}*)?\\n?" if blank.opening else f"{_FIRST}{_PLAIN}+\\n?",
        lambda text: _end_of(blank).search(text) is not None,
        _PHRASE_TOKENS,
    )


def _end_of(blank: Blank) -> re.Pattern[str]:
    return _ACTIVITY_END if blank.opening else _PHRASE_END


def _begun(blank: Blank, text: str) -> list[str]:
    """The choices that start with `text`. Once one is left, the rest of it is known."""
    start = text.lstrip()
    return [choice for choice in blank.choices if start and f"{choice}\n".startswith(start)]


def _count_sentences(text: str) -> int:
    ends = sentence_ends(text)
    return sum(b - a >= _SHORTEST_SENTENCE for a, b in zip([0, *ends], ends, strict=False))


def _value(blank: Blank, part: Written) -> str:
    if blank.choices:
        return min(_begun(blank, part.text), key=len, default="")
    if blank.number or blank.sentences:
        text = part.text.strip('"\n ')
        return text[: max(sentence_ends(text), default=0)] if part.cut_off else text
    return "" if part.cut_off else _end_of(blank).split(part.text)[0].strip(" :")
