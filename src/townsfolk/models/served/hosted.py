"""OpenAI and its compatibles, Anthropic and Google, through pydantic-ai's direct API."""

from __future__ import annotations

import sys
import warnings
from typing import Any, cast

import httpx2
from pydantic_ai import exceptions
from pydantic_ai.direct import model_request
from pydantic_ai.messages import (
    ModelMessage,
    ModelRequest,
    ModelResponse,
    SystemPromptPart,
    TextPart,
    UserPromptPart,
)
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings

from townsfolk.errors import InputError
from townsfolk.models.served.access import Access
from townsfolk.models.served.errors import ProviderError, Trouble, trouble_named_in, trouble_of
from townsfolk.models.served.http import raise_for_inner_error, stated_wait
from townsfolk.models.served.odds import tokens_from
from townsfolk.models.served.wire import FORMATS, Dialect, Ending, Reply, Request, Token

# The SDKs insist on a key, even for a server that wants none.
_NO_KEY = "none"
# Anthropic's and Google's failures that the library passes on with no finish reason.
_UNFINISHED = ("schema_enforcement_failed", "OTHER")
_ENDINGS: dict[str | None, Ending] = {
    **{None: "whole", "stop": "whole"},
    **{"length": "cut off", "content_filter": "moderated"},
}
_OPENROUTER = "openrouter.ai"
_TROUBLES: dict[type[Exception], Trouble] = {
    exceptions.ModelQuotaExceededError: "no credit",
    exceptions.ModelContextWindowExceededError: "too long",
    exceptions.ModelAuthenticationError: "wrong key",
    exceptions.ModelNotFoundError: "unknown model",
    exceptions.ModelFeatureUnsupportedError: "rejected",
}


class HostedWire:
    def __init__(self, access: Access, http: httpx2.AsyncClient) -> None:
        self._access, self._http = access, http
        self.dialects = _dialects(access)
        http.event_hooks["response"].append(_check_body)
        try:
            self._model = _BUILDERS[access.provider](access, http)
        except ImportError as error:
            python = r".venv\Scripts\python" if sys.platform == "win32" else ".venv/bin/python"
            raise InputError(
                f"{access.name} needs its provider's SDK. From a clone, run: "
                f'{python} -m pip install -c requirements.lock -e ".[{access.provider}]"'
            ) from error

    async def send(self, request: Request) -> Reply:
        try:
            response = await model_request(
                self._model,
                _messages(request),
                model_settings=cast(ModelSettings, _settings(self._access, request)),
                model_request_parameters=_parameters(request),
                instrument=False,
            )
        except (exceptions.AgentRunError, httpx2.HTTPError) as error:
            raise _translated(error) from None
        usage, details = response.usage, response.provider_details or {}
        text, thinking = response.text or "", (response.thinking or "").strip()
        if not text and thinking.startswith("{"):
            text, thinking = thinking, ""  # LM Studio puts a thinking model's JSON there.
        failed = details.get("finish_reason") in _UNFINISHED
        return Reply(
            text,
            "failed" if failed else _ENDINGS.get(response.finish_reason, "failed"),
            usage.input_tokens,
            usage.output_tokens,
            usage.cache_read_tokens,
            usage.cache_write_tokens,
            reasoned=bool(thinking or usage.details.get("reasoning_tokens")),
            tokens=_tokens(details.get("logprobs")),
        )

    async def close(self) -> None:
        await self._http.aclose()


def _dialects(access: Access) -> list[Dialect]:
    if access.provider != "openai":
        return [Dialect(format) for format in FORMATS]
    # Behind a deployment's or a gateway's name for a model, only the server knows what it takes.
    official = access.host.endswith((".openai.com", ".azure.com"))
    templates = (False,) if official or access.host == _OPENROUTER else (True, False)
    return [
        Dialect(format, effort, template, "max_completion_tokens" if official else "max_tokens")
        for format in FORMATS
        for effort in ("none", "low", None)
        for template in templates
    ]


def _settings(access: Access, request: Request) -> dict[str, Any]:
    if access.provider == "openai":
        return {"extra_body": _openai_body(access, request)}
    # The library knows the least reasoning that each of these providers' models allows.
    settings: dict[str, Any] = {"thinking": False, "max_tokens": request.max_tokens}
    if access.provider == "anthropic":
        settings["anthropic_cache_instructions"] = True
    elif request.alternatives:
        settings |= {"google_logprobs": True, "google_top_logprobs": request.alternatives}
    return settings


def _openai_body(access: Access, request: Request) -> dict[str, Any]:
    dialect, effort = request.dialect, request.dialect.effort
    body: dict[str, Any] = {dialect.limit: request.max_tokens}
    if access.host == _OPENROUTER:
        body["provider"] = {"require_parameters": True}
        body |= {"reasoning": {"effort": effort}} if effort else {}
    elif effort:
        body["reasoning_effort"] = effort
    if dialect.template:
        # A template has one switch or the other: off, or a level for a model that cannot be off.
        level = {"reasoning_effort": "low"} if effort else {}
        body["chat_template_kwargs"] = {"enable_thinking": False, **level}
    if request.alternatives:
        body |= {"logprobs": True, "top_logprobs": request.alternatives}
    return body


def _tokens(logprobs: Any) -> tuple[Token, ...]:
    if not isinstance(logprobs, dict):
        return tokens_from(logprobs)

    def step(token: dict[str, Any]) -> dict[str, Any]:
        return {"token": token["token"], "logprob": token["log_probability"]}

    # Google keeps the written tokens and their alternatives in two lists.
    pairs = zip(logprobs["chosen_candidates"] or (), logprobs["top_candidates"] or (), strict=True)
    return tokens_from(step(a) | {"top_logprobs": map(step, b["candidates"])} for a, b in pairs)


async def _check_body(response: httpx2.Response) -> None:
    if response.is_success:
        await response.aread()
        raise_for_inner_error(response)


def _messages(request: Request) -> list[ModelMessage]:
    system, *turns = request.messages
    messages: list[ModelMessage] = [ModelRequest([SystemPromptPart(system["content"])])]
    for turn in turns:
        if turn["role"] == "user":
            messages.append(ModelRequest([UserPromptPart(turn["content"])]))
        else:
            messages.append(ModelResponse([TextPart(turn["content"])]))
    return messages


def _parameters(request: Request) -> ModelRequestParameters:
    if request.dialect.format == "words":
        return ModelRequestParameters()
    return ModelRequestParameters(
        output_mode="native" if request.dialect.format == "schema" else "prompted",
        output_object=OutputObjectDefinition(request.schema, name="answer", strict=True),
        prompted_output_template=False,
    )


def _translated(error: Exception) -> ProviderError:
    cause: BaseException | None = error
    while cause:
        # An SDK takes what `_check_body` raises for a lost connection.
        if isinstance(cause := cause.__cause__, ProviderError):
            return cause
    body, wait = getattr(error, "body", None) or error, getattr(error, "retry_after", None)
    trouble = next((t for kind, t in _TROUBLES.items() if isinstance(error, kind)), None)
    if isinstance(error, exceptions.ModelHTTPError):
        status, wait = error.status_code, stated_wait(error.headers or {}) or wait
        trouble = trouble_named_in(status, body) or trouble or trouble_of(status, body)
        return ProviderError(trouble, f"HTTP {status}, {body}", wait)
    if isinstance(error, httpx2.ConnectError) or getattr(error, "phase", None) == "connect":
        return ProviderError("unreachable", error)
    if isinstance(error, exceptions.ModelInvalidResponseError):
        return ProviderError("dropped", "the reply was not in the provider's format")
    return ProviderError(trouble or "dropped", error, wait)


def _openai(access: Access, http: httpx2.AsyncClient) -> Model:
    from openai import AsyncOpenAI
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.openai import OpenAIProvider

    # Retries inside an SDK would pass unseen by the budget.
    key = access.key or _NO_KEY
    client = AsyncOpenAI(base_url=access.url, api_key=key, http_client=http, max_retries=0)
    profile = OpenAIModelProfile(supports_json_schema_output=True, supports_json_object_output=True)
    provider = OpenAIProvider(openai_client=client)
    return OpenAIChatModel(access.model, provider=provider, profile=profile)


def _anthropic(access: Access, http: httpx2.AsyncClient) -> Model:
    from anthropic import AsyncAnthropic
    from pydantic_ai.models.anthropic import AnthropicModel
    from pydantic_ai.providers.anthropic import AnthropicProvider

    key = access.key or _NO_KEY
    client = AsyncAnthropic(base_url=access.url, api_key=key, http_client=http, max_retries=0)
    provider = AnthropicProvider(anthropic_client=client)
    profile: Any = {"supports_json_schema_output": True}
    return AnthropicModel(access.model, provider=provider, profile=profile)


def _google(access: Access, http: httpx2.AsyncClient) -> Model:
    from pydantic_ai.models.google import GoogleModel
    from pydantic_ai.providers.google import GoogleProvider

    provider = GoogleProvider(api_key=access.key or _NO_KEY, base_url=access.url, http_client=http)
    return GoogleModel(access.model, provider=provider)


_BUILDERS = {"openai": _openai, "anthropic": _anthropic, "google": _google}
# It warns, on every request, of settings that it has dropped to suit the model.
warnings.filterwarnings("ignore", module="pydantic_ai")
