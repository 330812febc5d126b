"""HTTP as every provider is spoken to, and its failures in this package's terms."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

import httpx2

from townsfolk.errors import InputError
from townsfolk.models.served.access import Access
from townsfolk.models.served.wire import ProviderError, trouble_of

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
    wait = headers.get("retry-after", "")
    return float(wait) if wait.replace(".", "", 1).isdecimal() else None


def body_of(response: httpx2.Response) -> Any:
    if not response.is_success:
        status = response.status_code
        reason = f"HTTP {status}, {response.text}"
        raise ProviderError(
            trouble_of(status, response.text), reason, stated_wait(response.headers)
        )
    return response.json()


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
