"""Each provider's requests, replies and errors, against its documented bodies."""

import json
import socket
import sys
import time
from email.utils import formatdate

import httpx2
import pytest
from servers import CONTENT_FAULTS, ERROR_TEXT, Server, answers_from, error, sometimes
from stories import history, rows

from townsfolk import InputError, StoppedError
from townsfolk.models.base import Blank, Prompt
from townsfolk.models.budget import Budget
from townsfolk.models.served.access import access_to
from townsfolk.models.served.hosted import HostedWire
from townsfolk.models.served.http import client_for
from townsfolk.models.served.model import ServedModel

PROVIDERS = ["openai", "anthropic", "google", "ollama"]


def run(town, server, provider="openai", span="3h", **options):
    town.run(span, model=f"{provider}:some-model", base_url=server.url(provider), **options)


def told(town):
    lived = history(town)
    del lived["calls"]
    return lived


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_town_runs_and_the_servers_counts_equal_stats(make, provider):
    town = make()
    with Server(sometimes(CONTENT_FAULTS, 0.25)) as server:
        run(town, server, provider, "12h")
    stats = town.stats()
    assert (stats["calls"], stats["failed_calls"]) == (len(server.asked), 0)
    assert (stats["input_tokens"], stats["output_tokens"]) == (
        server.input_tokens,
        server.output_tokens,
    )
    assert stats["cached_tokens"] == (0 if provider == "ollama" else 8 * stats["calls"])
    assert stats["conversations"] and ERROR_TEXT not in str(told(town))


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_request_has_a_schema_a_limit_and_no_sampling_settings(make, provider):
    with Server() as server:
        run(make(), server, provider, "1m")
    body = server.asked[0].body
    schema, limit = {
        "openai": lambda: (body["response_format"]["json_schema"]["schema"], body["max_tokens"]),
        "anthropic": lambda: (body["output_config"]["format"]["schema"], body["max_tokens"]),
        "google": lambda: (
            body["generationConfig"]["responseJsonSchema"],
            body["generationConfig"]["maxOutputTokens"],
        ),
        "ollama": lambda: (body["format"], body["options"]["num_predict"]),
    }[provider]()
    assert schema["properties"]["wet"]["enum"] == ["yes", "no"] and limit > 0
    assert not any(
        f'"{name}"' in json.dumps(body) for name in ("temperature", "top_p", "n", "stop")
    )
    if provider == "ollama":
        assert (body["truncate"], body["shift"], body["options"]["num_ctx"]) == (False, False, 8192)


def google(status, name, *details):
    return error(status, code=status, status=name, details=list(details))


QUOTA = {
    "@type": "type.googleapis.com/google.rpc.QuotaFailure",
    "violations": [{"quotaId": "RequestsPerDay"}],
}


@pytest.mark.parametrize(
    ("provider", "reply", "trouble"),
    [
        ("openai", error(429, type="insufficient_quota"), "no credit"),
        ("openai", error(429, code="billing_not_active"), "no credit"),
        ("openai", error(402), "no credit"),
        ("openai", error(401, code="invalid_api_key"), "wrong key"),
        ("openai", error(404, code="model_not_found"), "unknown model"),
        (
            "anthropic",
            error(
                429, type="rate_limit_error", details={"error_code": "enforced_spend_limit_reached"}
            ),
            "no credit",
        ),
        ("anthropic", error(402, type="billing_error"), "no credit"),
        ("anthropic", error(401, type="authentication_error"), "wrong key"),
        ("google", google(429, "RESOURCE_EXHAUSTED", QUOTA), "no credit"),
        ("google", google(400, "INVALID_ARGUMENT", {"reason": "API_KEY_INVALID"}), "wrong key"),
        ("google", google(404, "NOT_FOUND"), "unknown model"),
        ("ollama", (404, {"error": f"model {ERROR_TEXT} not found"}, {}), "unknown model"),
    ],
)
def test_what_waiting_cannot_mend_stops_at_the_first_request_with_the_reason(
    make, provider, reply, trouble
):
    town = make()
    with (
        Server(lambda _: reply) as server,
        pytest.raises(StoppedError, match=f"{trouble}.*{ERROR_TEXT}"),
    ):
        run(town, server, provider)
    assert len(server.asked) == town.stats()["calls"] == 1
    assert ERROR_TEXT.encode() not in town.path.read_bytes()


RETRY_INFO = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "0.4s"}


@pytest.mark.parametrize(
    ("provider", "reply"),
    [
        ("openai", error(429, {"retry-after-ms": "400"}, code="slow_down")),
        ("anthropic", error(529, {"retry-after": "0.4"}, type="overloaded_error")),
        ("google", google(429, "RESOURCE_EXHAUSTED", RETRY_INFO)),
        ("ollama", (503, {"error": "busy"}, {"retry-after": "0.4"})),
    ],
)
def test_a_stated_wait_is_obeyed(make, provider, reply):
    arrivals = []

    def busy_once(_):
        arrivals.append(time.monotonic())
        return reply if len(arrivals) == 1 else None

    town = make()
    with Server(busy_once) as server:
        run(town, server, provider, "1m")
    assert arrivals[1] - arrivals[0] >= 0.4
    assert (town.stats()["calls"], town.stats()["failed_calls"]) == (len(arrivals), 1)


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_wait_that_is_stated_as_a_date_is_read(make, provider):
    later = {"retry-after": formatdate(time.time() + 1000, usegmt=True)}
    with (
        Server(lambda _: error(429, later)) as server,
        pytest.raises(StoppedError, match=r"a wait of (99\d|100\d) s"),
    ):
        run(make(), server, provider)
    assert len(server.asked) == 1


def inside_a_choice(_):
    choice = {"index": 0, "message": {"role": "assistant", "content": ""}, "finish_reason": "error"}
    return 200, {"choices": [choice | error(402, code=402)[1]]}, {}


@pytest.mark.parametrize(
    ("provider", "behave", "trouble"),
    [
        *((provider, lambda _: error(200), "server error") for provider in PROVIDERS),
        ("openai", lambda _: error(200, code=402), "no credit"),
        ("openai", lambda _: error(200, code="insufficient_quota"), "no credit"),
        ("openai", inside_a_choice, "no credit"),
    ],
)
def test_an_error_inside_a_200_is_shown_in_the_servers_words(make, provider, behave, trouble):
    with (
        Server(behave) as server,
        pytest.raises(StoppedError, match=f"{trouble}: .*{ERROR_TEXT} happened") as stop,
    ):
        run(make(), server, provider)
    assert "validation" not in str(stop.value)


def test_ollama_is_given_room_for_a_long_prompt_and_keeps_it():
    short, long = (Prompt("check", "Answer.", "word " * n, (Blank("a"),)) for n in (9, 12_000))
    with Server() as server:
        answers_from("ollama:m", server.address, short, long, short)
    assert [asked.body["options"]["num_ctx"] for asked in server.asked] == [8192, 32768, 32768]


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_wrong_address_stops_at_the_first_try(make, provider):
    town = make()
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{held.getsockname()[1]}"
        with pytest.raises(StoppedError, match=f"{url}.*unreachable"):
            town.run("1h", model=f"{provider}:m", base_url=url)
    assert town.stats()["calls"] == 1


@pytest.mark.parametrize(
    ("refused", "last"), [({"json_schema"}, "json_object"), ({"json_schema", "json_object"}, None)]
)
def test_a_server_that_refuses_schemas_is_asked_in_json_mode_or_in_words(make, refused, last):
    def format_of(asked):
        return asked.body.get("response_format", {}).get("type")

    town = make()
    with Server(
        lambda a: error(400, param="response_format") if format_of(a) in refused else None
    ) as server:
        run(town, server, span="5h")
    assert {format_of(asked) for asked in server.asked[len(refused) :]} == {last}
    assert (town.stats()["fallbacks"], town.stats()["failed_calls"]) == (0, len(refused))
    assert rows(town, "utterances")


def test_hidden_reasoning_that_spends_the_limit_raises_it(make):
    def thinks(asked):
        limit = asked.body["max_tokens"]
        return asked.reply("x" * 4 * limit, "cut off") if limit < 900 else None

    town = make()
    with Server(thinks) as server:
        run(town, server)
    assert town.stats()["fallbacks"] == 0


@pytest.mark.parametrize(
    ("listening", "reached"),
    [
        ("0.0.0.0", "127.0.0.1:11434"),
        ("http://0.0.0.0:8080/", "127.0.0.1:8080"),
        ('"0.0.0.0:8080"', "127.0.0.1:8080"),
        (":8080", "127.0.0.1:8080"),
        ("::", "[::1]:11434"),
        ("[::]:8080", "[::1]:8080"),
        ("[::1]", "[::1]:11434"),
        ("localhost/v1", "localhost:11434"),
        ("localhost/ollama", "localhost:11434/ollama"),
        ("0.0.0.0/behind/a:proxy/", "127.0.0.1:11434/behind/a:proxy"),
        ("::1/ollama", "[::1]:11434/ollama"),
        (":8080/ollama", "127.0.0.1:8080/ollama"),
    ],
)
def test_ollama_is_sought_on_loopback_however_it_was_told_to_listen(
    monkeypatch, listening, reached
):
    monkeypatch.setenv("OLLAMA_HOST", listening)
    access = access_to("ollama:some-model", None)
    assert (access.url, access.local) == (f"http://{reached}", True)


@pytest.mark.parametrize(
    ("provider", "usual", "failed"),
    [("anthropic", "end_turn", "schema_enforcement_failed"), ("google", "STOP", "OTHER")],
)
def test_an_answer_that_its_provider_calls_failed_is_not_used(provider, usual, failed):
    def disowned(asked):
        status, body, headers = asked.reply()
        return status, json.loads(json.dumps(body).replace(usual, failed)), headers

    prompt = Prompt("check", "Answer.", "What now?", (Blank("a"),))
    with Server(disowned) as server:
        (answer,) = answers_from(f"{provider}:m", server.url(provider), prompt)
    assert answer.output_tokens and not answer.values


@pytest.mark.parametrize("proxy", ["socks5://127.0.0.1:1080", "socks://me:hush@127.0.0.1:1080"])
def test_a_proxy_that_cannot_be_used_is_explained(monkeypatch, proxy):
    monkeypatch.setitem(sys.modules, "socksio", None)
    monkeypatch.setenv("all_proxy", proxy)
    monkeypatch.setenv("no_proxy", "")
    access = access_to("ollama:m", "https://models.invalid")
    with pytest.raises(InputError, match="ALL_PROXY") as refusal:
        ServedModel(access, None, Budget(None, None), None)
    assert "hush" not in str(refusal.value)


def test_a_missing_sdk_gets_a_command_that_works_on_windows(monkeypatch):
    access = access_to("anthropic:m", "http://127.0.0.1")
    http = client_for(access, httpx2.AsyncClient)
    monkeypatch.setitem(sys.modules, "anthropic", None)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(InputError, match=r"\.venv\\Scripts\\python -m pip"):
        HostedWire(access, http)
