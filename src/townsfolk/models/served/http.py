"""HTTP as every provider is spoken to, and its failures in this package's terms."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

import httpx2

from townsfolk.errors import InputError
from townsfolk.models.served.access import Access
from townsfolk.models.served.errors import ProviderError, trouble_of

LONGEST_REQUEST_SECONDS = 900
C = TypeVar("C", httpx2.Client, httpx2.AsyncClient)


def client_for(access: Access, kind: type[C], seconds: float = LONGEST_REQUEST_SECONDS) -> C:
    try:
        return kind(
            # A redirect would carry some providers' key headers to wherever it pointed.
            follow_redirects=False,
            # A proxy named in the environment cannot reach a server on this machine.
            trust_env=not access.local,
            timeout=httpx2.Timeout(seconds, connect=5),
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=64),
        )
    except (ImportError, ValueError, httpx2.InvalidURL):
        # The error is not quoted, in case the proxy's password is in it.
        raise InputError(
            f"{access.name}: a proxy setting cannot be used. ALL_PROXY, HTTPS_PROXY and HTTP_PROXY "
            "must each be unset or like http://HOST:PORT; socks5:// needs the package socksio."
        ) from None


def bearer(access: Access) -> dict[str, str]:
    return {"Authorization": f"Bearer {access.key}"} if access.key else {}


def stated_wait(headers: Mapping[str, str]) -> float | None:
    """Seconds, from a number or a date. A date is on the server's clock, which may not be ours."""
    for header, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if (wait := headers.get(header, "")).replace(".", "", 1).isdecimal():
            return float(wait) * unit
    if (until := _moment(headers.get("retry-after", ""))) is None:
        return None
    return max(0.0, until - (_moment(headers.get("date", "")) or time.time()))


def _moment(date: str) -> float | None:
    try:
        moment = parsedate_to_datetime(date)
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def body_of(response: httpx2.Response) -> Any:
    if not response.is_success:
        raise _failure(response.status_code, response.text, response)
    raise_for_inner_error(response)
    return response.json()


def raise_for_inner_error(response: httpx2.Response) -> None:
    """A gateway that has already sent a 200 can report an error only in the body."""
    try:
        body = response.json()
        error = body.get("error") or body["choices"][0]["error"]
    except (ValueError, LookupError, TypeError, AttributeError):
        return
    if error:
        code = str(error.get("code")) if isinstance(error, dict) else ""
        status = int(code) if re.fullmatch(r"[45]\d\d", code) else 500
        raise _failure(429 if "rate_limit" in str(error) else status, error, response)


def _failure(status: int, said: object, response: httpx2.Response) -> ProviderError:
    reason = f"HTTP {response.status_code}, {said}"
    return ProviderError(trouble_of(status, said), reason, stated_wait(response.headers))


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
        raise ProviderError("unreachable", error) from None
    except httpx2.HTTPError as error:
        raise ProviderError("dropped", error) from None
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ProviderError("dropped", "the reply was not in the provider's format") from None
