"""What `transformers` makes of a model, for agreement.py. It runs in an environment of its own."""

import json
import sys
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

LIKELIEST = 100


def in_full_precision(source: str) -> Any:
    """Each layer is widened only while it runs, which halves the memory."""
    model = AutoModelForCausalLM.from_pretrained(source, dtype=torch.bfloat16)
    for part in (model.model.embed_tokens, model.model.norm, model.lm_head):
        part.float()

    def cast(layer: Any, kind: Any) -> None:
        layer.to(kind)

    for layer in model.model.layers:
        layer.register_forward_pre_hook(lambda layer, *_: cast(layer, torch.float32))
        layer.register_forward_hook(lambda layer, *_: cast(layer, torch.bfloat16))
    return model


def odds(model: Any, tokenizer: Any, question: dict[str, Any]) -> dict[str, float]:
    """An option's chance is, token by token, its share among those that are still possible."""
    system = question["system"] + "/system_override" * (
        "/system_override" in tokenizer.chat_template
    )
    messages = [
        {"role": "system", "content": system},
        {"role": "user", "content": question["text"]},
    ]
    text = tokenizer.apply_chat_template(
        messages, tokenize=False, add_generation_prompt=True, enable_thinking=False
    )
    texts = [f"{text}{question['lead']} {choice}" for choice in question["choices"]]
    paths = tokenizer(texts, add_special_tokens=False).input_ids
    ends = {
        tokenizer.eos_token_id,
        *torch.tensor(model.generation_config.eos_token_id).view(-1).tolist(),
    }
    ends |= {tokenizer.encode(mark, add_special_tokens=False)[0] for mark in "\n."}
    width = max(map(len, paths))
    logits = model(torch.tensor([path + [0] * (width - len(path)) for path in paths])).logits
    found = {}
    for choice, path, rows in zip(question["choices"], paths, logits, strict=True):
        found[choice] = 1.0
        for n in range(1, len(path) + 1):
            going_on = {other[n] for other in paths if other[:n] == path[:n] and other[n:]}
            stopping = ends - going_on if path[:n] in paths else set()
            chances = rows[n - 1].double().softmax(-1)
            own = chances[path[n : n + 1] or list(stopping)].sum()
            found[choice] *= float(own / chances[list(going_on | stopping)].sum())
    return found


def reference(source: str, passage: str, questions: list[dict[str, Any]]) -> dict[str, Any]:
    model, tokenizer = in_full_precision(source), AutoTokenizer.from_pretrained(source)
    found: dict[str, Any] = {"odds": [odds(model, tokenizer, question) for question in questions]}
    if tokens := tokenizer.encode(passage, add_special_tokens=False):
        chances, likeliest = model(torch.tensor([tokens])).logits[0].softmax(-1).topk(LIKELIEST)
        found |= {"tokens": tokens, "likeliest": likeliest.tolist(), "chances": chances.tolist()}
    return found


if __name__ == "__main__":
    with torch.no_grad():
        json.dump([reference(**job) for job in json.load(sys.stdin)], sys.stdout)
