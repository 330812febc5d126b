"""Finding the way of asking that a server accepts, with as little hidden reasoning as it allows."""

import pytest
from servers import Server, error

from townsfolk import StoppedError
from townsfolk.models.served.access import Access

NO_ENDPOINTS = error(
    404, code=404, message="No endpoints found that can handle the requested parameters."
)


@pytest.fixture
def lives(make, monkeypatch):
    """Runs a town against `behave`, as if it were at `host`. Gives the last request and stats."""

    def lives(behave, host=None, model="openai:m"):
        if host:
            monkeypatch.setattr(Access, "host", host)
            monkeypatch.setattr(Access, "local", True)  # So that no proxy is used.
        town = make()
        with Server(behave) as server:
            town.run("1h", model=model, base_url=server.url(model.partition(":")[0]))
        stats = town.stats()
        assert stats["fallbacks"] == 0 and stats["calls"] == len(server.asked)
        return server.asked[-1].body, stats

    return lives


def test_openrouter_is_told_not_to_reason(lives):
    body, stats = lives(lambda _: None, "openrouter.ai", "openai:maker/m")
    assert body["reasoning"] == {"effort": "none"} and "reasoning_effort" not in body
    assert stats["failed_calls"] == 0


def test_an_azure_deployment_is_told_not_to_reason(lives):
    body, _ = lives(lambda _: None, "mine.openai.azure.com")
    assert body["reasoning_effort"] == "none" and body["max_completion_tokens"]
    assert "chat_template_kwargs" not in body and "max_tokens" not in body


def test_a_local_server_and_its_template_are_told_not_to_reason(lives):
    body, _ = lives(lambda _: None)
    assert body["reasoning_effort"] == "none"
    assert body["chat_template_kwargs"]["enable_thinking"] is False


def test_a_model_that_must_reason_is_asked_to_reason_little(lives):
    mandatory = error(400, message="Reasoning is mandatory for this endpoint.")
    body, stats = lives(
        lambda a: mandatory if a.body.get("reasoning") == {"effort": "none"} else None,
        "openrouter.ai",
    )
    assert body["reasoning"] == {"effort": "low"} and stats["failed_calls"] == 1
    assert body["response_format"]["type"] == "json_schema"


@pytest.mark.parametrize("vague", [False, True])
@pytest.mark.parametrize("refused", ["reasoning_effort", "chat_template_kwargs", "response_format"])
def test_a_server_that_refuses_one_parameter_is_still_sent_the_others(lives, refused, vague):
    refusal = error(400) if vague else error(400, message=f"Unrecognized argument: {refused}")
    body, stats = lives(lambda asked: refusal if refused in asked.body else None)
    parameters = {"reasoning_effort", "chat_template_kwargs", "response_format"}
    assert parameters & set(body) == parameters - {refused}
    assert body.get("reasoning_effort", "none") == "none"
    assert stats["failed_calls"] <= (12 if vague else 2)


def test_a_gateway_that_wants_max_completion_tokens_is_sent_that(lives):
    refusal = error(
        400,
        message="Unsupported parameter: 'max_tokens' is not supported with this model. "
        "Use 'max_completion_tokens' instead.",
    )
    body, stats = lives(lambda asked: refusal if "max_tokens" in asked.body else None)
    assert body["max_completion_tokens"] and stats["failed_calls"] == 1
    assert body["response_format"]["type"] == "json_schema"


def test_when_openrouter_has_no_endpoint_for_a_schema_the_model_is_asked_without_one(lives):
    def no_schemas(asked):
        return NO_ENDPOINTS if "json_schema" in asked.body["response_format"] else None

    body, _ = lives(no_schemas, "openrouter.ai")
    assert (body["response_format"]["type"], body["reasoning"]) == (
        "json_object",
        {"effort": "none"},
    )


def test_no_endpoint_at_all_is_not_called_an_unknown_model(lives):
    with pytest.raises(StoppedError, match=r"rejected: .*No endpoints found"):
        lives(lambda _: NO_ENDPOINTS, "openrouter.ai")


def test_a_message_that_could_not_be_finished_raises_the_limit(lives):
    unfinished = error(
        400,
        message="Could not finish the message because max_tokens or model output limit was "
        "reached. Please try again with higher max_tokens.",
    )
    body, stats = lives(lambda asked: unfinished if asked.body["max_tokens"] < 2000 else None)
    assert body["response_format"]["type"] == "json_schema" and stats["failed_calls"] == 0


@pytest.mark.parametrize(("name", "checks"), [("gpt-oss:20b", 1), ("my-own-name", 2)])
def test_an_ollama_model_that_cannot_stop_thinking_is_told_to_think_little(lives, name, checks):
    def thinks_in_levels(asked):
        status, body, headers = asked.reply()
        if asked.body["think"] != "low":
            body["message"]["content"] = ""
        return status, body, headers

    body, stats = lives(thinks_in_levels, model=f"ollama:{name}")
    assert body["think"] == "low" and stats["by_task"]["check"]["calls"] == checks


def test_other_ollama_models_are_told_not_to_think(lives):
    assert lives(lambda _: None, model="ollama:m")[0]["think"] is False
