"""A model's own chat template and tokenizer: from messages to text, and from text to tokens."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, ClassVar, NoReturn

from jinja2 import TemplateError, nodes
from jinja2.ext import Extension
from jinja2.parser import Parser
from jinja2.sandbox import ImmutableSandboxedEnvironment
from tokenizers import Tokenizer

from townsfolk.errors import InputError

FILES = (
    "config.json",
    "generation_config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "chat_template.jinja",
)
"""All that a chat is read from. A model need not have each."""
Messages = list[dict[str, str]]
# What a template writes or looks for: <|im_end|>, [INST] or "/think".
_MARKER = re.compile(r"""<[^<>\s'"]{2,}>|\[/?[A-Z_]{2,}\]|(?<=['"])/[a-z_]+(?=['"])""")
# SmolLM3's template otherwise puts a header about the real world before the system text.
_OWN_SYSTEM_TEXT = "/system_override"


class Chat:
    def __init__(
        self,
        template: str,
        encode: Callable[[str], list[int]],
        *,
        bos: str,
        eos: str,
        ends: Iterable[int] = (),
        markers: Iterable[str] = (),
        longest: int | None = None,
    ) -> None:
        if not template:
            raise ValueError("it has no chat template")
        self.template, self.encode, self.bos, self.longest = template, encode, bos, longest
        self.ends = list(dict.fromkeys([*encode(eos)[-1:], *ends]))
        """The tokens that end a turn, the usual one first."""
        known = {"<|", bos, eos, *markers, *_MARKER.findall(template)}
        self._markers = re.compile("|".join(re.escape(m) for m in sorted(known) if m[1:].strip()))
        self._switch = _OWN_SYSTEM_TEXT if _OWN_SYSTEM_TEXT in template else ""
        # A template comes with a download, so it is given no more than it needs.
        sandbox = ImmutableSandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols", _Marked]
        )
        given = {"bos_token": bos, "eos_token": eos, "raise_exception": _refuse}
        # The real date is not the town's, and reasoning aloud would take minutes.
        given |= {"strftime_now": lambda _: "unknown"}
        settings = {"add_generation_prompt": True, "enable_thinking": False}
        self._template = sandbox.from_string(template, given | settings)
        self.text([{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hi"}])

    def text(self, messages: Messages) -> str:
        """The system text and the exchanges, up to where the model's answer begins."""
        system, first, *rest = (m | {"content": self.plain(m["content"])} for m in messages)
        try:
            own = system | {"content": system["content"] + self._switch}
            return self._template.render(messages=[own, first, *rest])
        except TemplateError:  # Some models have no system role.
            both = first | {"content": f"{system['content']}\n\n{first['content']}"}
            return self._template.render(messages=[both, *rest])

    def plain(self, text: str) -> str:
        """With whatever looks like the template's own markers broken, so that it opens no turn."""
        return self._markers.sub(lambda found: f"{found[0][0]} {found[0][1:]}", text)


def chat_in(folder: Path) -> Chat | None:
    """From a model's files as Hugging Face lays them out, if they are there."""
    config, generation, settings = (
        read_json(folder / f"{name}config.json") for name in ("", "generation_", "tokenizer_")
    )
    template = settings.get("chat_template")
    if (file := folder / "chat_template.jinja").is_file():
        template = file.read_text(encoding="utf-8")
    elif isinstance(template, list):
        template = next((t["template"] for t in template if t["name"] == "default"), None)
    if not template or not (folder / "tokenizer.json").is_file():
        return None
    ends = [part.get("eos_token_id") for part in (config, generation)]
    bos, eos = (settings.get(name) or "" for name in ("bos_token", "eos_token"))
    try:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.no_truncation()
        tokenizer.no_padding()
        return Chat(
            template,
            lambda text: tokenizer.encode(text, add_special_tokens=False).ids,
            bos=bos if isinstance(bos, str) else bos["content"],
            eos=eos if isinstance(eos, str) else eos["content"],
            ends=[n for e in ends if e is not None for n in (e if isinstance(e, list) else [e])],
            markers=[token.content for token in tokenizer.get_added_tokens_decoder().values()],
            longest=config.get("max_position_embeddings"),
        )
    except Exception as error:  # `tokenizers` raises nothing narrower.
        raise InputError(f"{folder}: cannot use its tokenizer or template ({error}).") from error


def read_json(path: Path) -> dict[str, Any]:
    """Empty if there is no such file."""
    try:
        return dict(json.loads(path.read_bytes())) if path.exists() else {}
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"{path}: cannot read this part of the model ({error}).") from error


class _Marked(Extension):
    """The tag `generation`, which marks the model's own words for training and changes no text."""

    tags: ClassVar[set[str]] = {"generation"}  # type: ignore[misc]

    def parse(self, parser: Parser) -> list[nodes.Node]:
        next(parser.stream)
        return parser.parse_statements(("name:endgeneration",), drop_needle=True)


def _refuse(message: str) -> NoReturn:
    raise TemplateError(message)
