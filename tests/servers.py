"""A loopback server that speaks each provider's documented format, and can be made to misbehave."""

import asyncio
import json
import math
import random
import re
import threading
import time
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from townsfolk.models.budget import Budget
from townsfolk.models.served.access import access_to
from townsfolk.models.served.model import ServedModel

ERROR_TEXT = "Zyzzyva"
"""Stands in every faulty reply, so that a test can look for it in a world."""
_DOINGS = ("reading", "sweeping", "sorting", "polishing", "sketching", "weighing")
_WORDS = "apples barley candles dishes engines fiddles gardens harbours islands jumpers".split()


def error(status, headers=None, /, **fields):
    return status, {"error": {"message": f"{ERROR_TEXT} happened", **fields}}, headers or {}


def drop(_):
    return "drop"


def stall(_):
    time.sleep(1.5)
    return "drop"


TRANSPORT_FAULTS = [
    lambda _: error(429, {"retry-after-ms": "5"}, code="rate_limit_exceeded"),
    lambda _: error(503, code="server_is_overloaded"),
    lambda _: error(500),
    lambda _: (502, f"<html>{ERROR_TEXT}</html>", {}),
    lambda _: (200, {"error": {"code": 502, "message": ERROR_TEXT}}, {}),
    drop,
]
CONTENT_FAULTS = [
    lambda asked: asked.reply(asked.text[:-6], "cut off"),
    lambda asked: asked.reply(f"I cannot help with that. {ERROR_TEXT}", "refused"),
    lambda asked: asked.reply(""),
    lambda asked: asked.reply(f"Sure! {ERROR_TEXT} is here:\n{asked.text}"),
    lambda asked: asked.reply(f'<think>{ERROR_TEXT} {{"a": 1}}</think>{asked.text}'),
    lambda asked: asked.reply(f"```json\n{asked.text}\n```"),
    lambda asked: asked.reply(json.dumps(dict.fromkeys(asked.values, 99))),
    lambda asked: asked.reply(json.dumps(dict.fromkeys(asked.values, f"<err>{ERROR_TEXT}"))),
]


class Asked:
    """One request, and a good answer to it that depends on its words alone."""

    def __init__(self, path, headers, body):
        self.path, self.headers, self.body = path, headers, body
        self.provider = next(
            provider
            for sign, provider in (
                (":generateContent", "google"),
                ("/v1/messages", "anthropic"),
                ("/api/", "ollama"),
                ("", "openai"),
            )
            if sign in path
        )
        turns = body.get("messages") or body.get("contents") or [{"content": ""}]
        last = turns[-1].get("content", turns[-1].get("parts"))
        self.question = last if isinstance(last, str) else last[-1]["text"]
        self.tokens = (len(json.dumps([turns, body.get("input")])) // 4, 0)
        chance = random.Random(zlib.crc32(json.dumps(turns).encode()))
        said, _, form = self.question.rpartition("\n\nReply with")
        self.values = {
            name or n: self._fill(kind, said, chance)
            for n, (name, kind) in enumerate(re.findall(r'\n(?:"(\w+)": )?.*<(.*)>', form))
        }
        in_words = "JSON" not in form
        self.text = "\n".join(self.values.values()) if in_words else json.dumps(self.values)

    @staticmethod
    def _fill(kind, said, chance):
        if kind.startswith("one of: "):
            return chance.choice(kind.removeprefix("one of: ").split(" | "))
        phrase = f"{chance.choice(_DOINGS)} {' '.join(chance.sample(_WORDS, 2))}"
        echo = " ".join(re.findall(r"[a-z]{5,}", said.splitlines()[-1])[-6:])
        return f"They keep {phrase} {echo}." if "sentence" in kind else phrase

    def reply(self, text=None, ending="whole"):
        text = self.text if text is None else text
        into, out = self.tokens = (self.tokens[0], len(text) // 4)
        return 200, getattr(self, f"_{self.provider}")(text, ending, into, out), {}

    def with_logprobs(self, steps):
        """A reply of these steps: each the written token, or it and {token: probability}."""
        steps = [(step, {step: 1, "~": 1e-9}) if isinstance(step, str) else step for step in steps]
        status, body, headers = self.reply("".join(written for written, _ in steps))

        def entry(token, chances):
            logprob = math.log(chances[token])
            if self.provider == "google":
                return {"token": token, "logProbability": logprob}
            return {"token": token, "logprob": logprob, "bytes": list(token.encode())}

        chosen = [entry(*step) for step in steps]
        tops = [[entry(token, chances) for token in chances] for _, chances in steps]
        listed = [one | {"top_logprobs": top} for one, top in zip(chosen, tops, strict=True)]
        if self.provider == "google":
            body["candidates"][0]["logprobsResult"] = {
                "chosenCandidates": chosen,
                "topCandidates": [{"candidates": top} for top in tops],
            }
        elif self.provider == "ollama":
            body["logprobs"] = listed
        else:
            body["choices"][0]["logprobs"] = {"content": listed}
        return status, body, headers

    def _openai(self, text, ending, into, out):
        if self.path.endswith("/embeddings"):
            self.tokens = (into, 0)
            return {"data": [{"embedding": self._vector()}], "usage": {"prompt_tokens": into}}
        refused = ending == "refused"
        message = {"content": None if refused else text, "refusal": text if refused else None}
        finish = "length" if ending == "cut off" else "stop"
        usage = {"prompt_tokens": into, "completion_tokens": out, "total_tokens": into + out}
        return {
            **{"id": "c", "object": "chat.completion", "created": 1, "model": self.body["model"]},
            "choices": [
                {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": finish}
            ],
            "usage": usage | {"prompt_tokens_details": {"cached_tokens": 8}},
        }

    def _anthropic(self, text, ending, into, out):
        cache = {"cache_read_input_tokens": 8, "cache_creation_input_tokens": 4}
        return {
            **{"id": "m", "type": "message", "role": "assistant", "model": self.body["model"]},
            "content": [
                {"type": "thinking", "thinking": ERROR_TEXT, "signature": "s"},
                {"type": "text", "text": text},
            ],
            "stop_reason": {"whole": "end_turn", "cut off": "max_tokens", "refused": "refusal"}[
                ending
            ],
            "usage": {"input_tokens": into - 12, "output_tokens": out, **cache},
        }

    def _google(self, text, ending, into, out):
        finish = {"whole": "STOP", "cut off": "MAX_TOKENS", "refused": "SAFETY"}[ending]
        content = {"role": "model", "parts": [{"text": text}]}
        usage = {
            "promptTokenCount": into,
            "cachedContentTokenCount": 8,
            "totalTokenCount": into + out,
        }
        usage |= {"candidatesTokenCount": out - out // 2, "thoughtsTokenCount": out // 2}
        return {
            "candidates": [{"content": content, "finishReason": finish}],
            "usageMetadata": usage,
        }

    def _ollama(self, text, ending, into, out):
        if self.path.endswith("/embed"):
            self.tokens = (into, 0)
            return {"embeddings": [self._vector()], "prompt_eval_count": into}
        return {
            "message": {"role": "assistant", "content": text},
            "done_reason": "length" if ending == "cut off" else "stop",
            **{"done": True, "prompt_eval_count": into, "eval_count": out},
        }

    def _vector(self):
        vector = [0.01] * 48
        for word in self.body["input"][0].lower().split():
            vector[zlib.crc32(word.encode()) % 48] += 1
        return vector


class Server(ThreadingHTTPServer):
    """`behave(asked)` gives (status, body, headers), "drop", or None for a good answer."""

    daemon_threads, request_queue_size = True, 256

    def __init__(self, behave=lambda _: None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.behave, self.asked = behave, []
        self.input_tokens = self.output_tokens = self.busy = self.busiest = 0
        self.lock = threading.Lock()
        self.address = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def url(self, provider="openai"):
        return self.address + "/v1" * (provider == "openai")

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        pass  # A client that has timed out has hung up.


def answers_from(name, url, *prompts):
    """One served model's answers to `prompts`, asked in turn."""

    async def ask():
        model = ServedModel(access_to(name, url), None, Budget(), None)
        try:
            return [await model.answer(prompt, 0) for prompt in prompts]
        finally:
            await model.close()

    return asyncio.run(ask())


def sometimes(faults, share, seed=0):
    chance = random.Random(seed)
    return lambda asked: chance.choice(faults)(asked) if chance.random() < share else None


class _Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def do_POST(self):
        server = self.server
        sent = json.loads(self.rfile.read(int(self.headers["content-length"])))
        asked = Asked(self.path, self.headers, sent)
        with server.lock:
            server.asked.append(asked)
            server.busy += 1
            server.busiest = max(server.busiest, server.busy)
        outcome = server.behave(asked) or asked.reply()
        with server.lock:
            server.busy -= 1
            if outcome != "drop" and outcome[0] == 200 and "error" not in outcome[1]:
                server.input_tokens += asked.tokens[0]
                server.output_tokens += asked.tokens[1]
        if outcome == "drop":
            self.close_connection = True
            return
        status, body, headers = outcome
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        kind = "text/html" if isinstance(body, str) else "application/json"
        for name, value in {"content-type": kind, "content-length": len(data), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass
