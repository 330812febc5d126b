"""OpenAI and its compatibles, Anthropic and Google, through pydantic-ai's direct API."""

from __future__ import annotations

import re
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
from townsfolk.models.served.http import stated_wait
from townsfolk.models.served.wire import ProviderError, Reply, Request, Trouble, trouble_of

# The SDKs insist on a key, even for a server that wants none.
_NO_KEY = "none"
# Anthropic's and Google's failures that the library passes on with no finish reason.
_UNFINISHED = ("schema_enforcement_failed", "OTHER")
_TROUBLES: dict[type[Exception], Trouble] = {
    exceptions.ModelQuotaExceededError: "no credit",
    exceptions.ModelContextWindowExceededError: "too long",
    exceptions.ModelAuthenticationError: "wrong key",
    exceptions.ModelNotFoundError: "unknown model",
    exceptions.ModelFeatureUnsupportedError: "rejected",
}


class HostedWire:
    def __init__(self, access: Access, http: httpx2.AsyncClient) -> None:
        self._http = http
        self._settings: dict[str, Any] = {"thinking": False}
        if access.host == "openrouter.ai":
            self._settings["extra_body"] = {"provider": {"require_parameters": True}}
        if access.provider == "anthropic":
            self._settings["anthropic_cache_instructions"] = True
        try:
            self._model = _BUILDERS[access.provider](access, http)
        except ImportError as error:
            python = r".venv\Scripts\python" if sys.platform == "win32" else ".venv/bin/python"
            raise InputError(
                f"{access.name} needs its provider's SDK. From a clone, run: "
                f'{python} -m pip install -c requirements.lock -e ".[{access.provider}]"'
            ) from error

    async def send(self, request: Request) -> Reply:
        settings = cast(ModelSettings, self._settings | {"max_tokens": request.max_tokens})
        try:
            response = await model_request(
                self._model,
                _messages(request),
                model_settings=settings,
                model_request_parameters=_parameters(request),
                instrument=False,
            )
        except (exceptions.AgentRunError, httpx2.HTTPError) as error:
            raise _translated(error) from None
        usage = response.usage
        text = response.text or ""
        if not text and response.thinking and response.thinking.lstrip().startswith("{"):
            text = response.thinking  # LM Studio puts a thinking model's JSON there.
        stated = (response.provider_details or {}).get("finish_reason")
        whole = response.finish_reason in ("stop", None) and stated not in _UNFINISHED
        return Reply(
            text,
            "whole" if whole else "cut off" if response.finish_reason == "length" else "refused",
            usage.input_tokens,
            usage.output_tokens,
            usage.cache_read_tokens,
            usage.cache_write_tokens,
        )

    async def close(self) -> None:
        await self._http.aclose()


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
    if request.format == "words":
        return ModelRequestParameters()
    return ModelRequestParameters(
        output_mode="native" if request.format == "schema" else "prompted",
        output_object=OutputObjectDefinition(request.schema, name="answer", strict=True),
        prompted_output_template=False,
    )


def _translated(error: Exception) -> ProviderError:
    body, wait = getattr(error, "body", None) or error, getattr(error, "retry_after", None)
    trouble = next((t for kind, t in _TROUBLES.items() if isinstance(error, kind)), None)
    if isinstance(error, exceptions.ModelHTTPError):
        # The library reads whole seconds and dates, but not a fraction of a second.
        status, wait = error.status_code, wait or stated_wait(error.headers or {})
        # To the library, every 403 is a wrong key.
        if (ours := trouble_of(status, body)) == "filtered" or trouble is None:
            trouble = ours
        return ProviderError(trouble, f"HTTP {status}, {body}", wait)
    if isinstance(error, httpx2.ConnectError) or getattr(error, "phase", None) == "connect":
        return ProviderError("unreachable", error)
    # Some gateways report an error inside a 200 reply.
    if inner := re.search(r"""['"]?code['"]?[:=] ?['"]?([45]\d\d)\b""", f"{body} {error}"):
        trouble = trouble or trouble_of(int(inner[1]), body)
    return ProviderError(trouble or "dropped", error, wait)


def _openai(access: Access, http: httpx2.AsyncClient) -> Model:
    from openai import AsyncOpenAI
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.openai import OpenAIProvider

    # Retries inside an SDK would pass unseen by the budget.
    key = access.key or _NO_KEY
    client = AsyncOpenAI(base_url=access.url, api_key=key, http_client=http, max_retries=0)
    own = access.host.endswith(("openai.com", "azure.com"))
    profile = OpenAIModelProfile(
        openai_chat_supports_max_completion_tokens=own,
        supports_json_schema_output=True,
        supports_json_object_output=True,
    )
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
