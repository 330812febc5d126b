"""The embedded model, filling in one blank at a time."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path

from townsfolk.models.base import Answer, Blank, Prompt
from townsfolk.models.batching import Batcher, Continuation
from townsfolk.text import sentence_ends

# No quotation marks, markup or stage directions: a line holds one speaker's plain words.
_PLAIN = r'[^\n\r"“”*#<>\[\](){}_|\\]'
_FIRST = r'[^\n\r"“”*#<>\[\](){}_|\\ .,:;!?0-9-]'
_PHRASE_END = re.compile(r"[\n,;!?]|(?<!Mr)(?<!Mrs)(?<!Dr)(?<!St)\.")
_PHRASE_TOKENS = 24
_SENTENCE_TOKENS = 45
# "Hello!" is not one of a speaker's sentences.
_SHORTEST_SENTENCE = 22


class EmbeddedModel:
    def __init__(self, path: Path, tokens_per_pass: int) -> None:
        self._batcher = Batcher(path, tokens_per_pass)

    async def answer(self, prompt: Prompt, seed: int) -> Answer:
        # Text that looks like the chat template's own markers must not open a turn.
        messages = [m | {"content": m["content"].replace("<|", "< |")} for m in prompt.messages()]
        text = self._batcher.chat(messages)
        values: dict[str, str] = {}
        parts: list[Continuation] = []
        for blank in prompt.blanks:
            given = blank.lead + blank.start
            text += given.replace("<|", "< |")
            space = " " if given and not given.endswith('"') else ""
            pattern, finished, max_tokens = _constraints(blank)
            part = await self._batcher.continue_text(
                text,
                pattern=space + pattern,
                finished=finished,
                max_tokens=max_tokens,
                temperature=prompt.temperature,
                seed=seed + len(parts),
            )
            parts.append(part)
            value = _value(blank, part)
            values[blank.name] = f"{blank.start} {value}".strip() if value else ""
            text += f"{space}{value}\n"
        output = sum(part.output_tokens for part in parts)
        read = parts[-1].prompt_tokens - (output - parts[-1].output_tokens)
        return Answer(values, max(read, parts[0].prompt_tokens), parts[0].cached_tokens, output, 0)


def _constraints(blank: Blank) -> tuple[str, Callable[[str], bool], int]:
    """The pattern to follow, when to stop, and the most tokens to spend."""
    if blank.choices:
        escaped = (re.sub(r"([\\.^$*+?()\[\]{}|])", r"\\\1", choice) for choice in blank.choices)
        longest = max(len(choice.encode()) for choice in blank.choices)
        return f"({'|'.join(escaped)})", lambda text: len(_begun(blank, text)) == 1, longest + 2
    if blank.sentences:
        plain = _PLAIN if blank.figures else f"[^0-9{_PLAIN[2:]}"
        return (
            f'{_FIRST}{plain}+["\\n]',
            lambda text: text[-1] in '"\n' or _count_sentences(text) >= blank.sentences,
            _SENTENCE_TOKENS * blank.sentences,
        )
    return (
        f"{blank.opening}([ .,]{_PLAIN}*)?\\n?" if blank.opening else f"{_FIRST}{_PLAIN}+\\n?",
        lambda text: _PHRASE_END.search(text) is not None,
        _PHRASE_TOKENS,
    )


def _begun(blank: Blank, text: str) -> list[str]:
    """The choices that start with `text`. Once one is left, the rest of it is known."""
    start = text.lstrip()
    return [choice for choice in blank.choices if start and choice.startswith(start)]


def _count_sentences(text: str) -> int:
    ends = sentence_ends(text)
    return sum(b - a >= _SHORTEST_SENTENCE for a, b in zip([0, *ends], ends, strict=False))


def _value(blank: Blank, part: Continuation) -> str:
    if blank.choices:
        return min(_begun(blank, part.text), key=len, default="")
    if blank.sentences:
        text = part.text.strip('"\n ')
        return text[: max(sentence_ends(text), default=0)] if part.cut_off else text
    return "" if part.cut_off else _PHRASE_END.split(part.text)[0].strip()
