"""Who may reach the viewer: pages of its own origin, and beyond loopback only with the token."""

from __future__ import annotations

import ipaddress
import secrets
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_COOKIE = "townsfolk_token"
_HEADERS = {
    # The page carries the rest of its policy itself, so that an exported replay keeps it.
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if self._is_token(request.query_params.get("token")):
                    cookie = f"{_COOKIE}={self._token}; Path=/; HttpOnly; SameSite=Strict"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        if (refusal := self._refusal(request)) is None:
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await refusal(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> PlainTextResponse | None:
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        # Any port will do, since a tunnel changes it. A foreign name is how DNS rebinding looks.
        if self._token is None and not _names_loopback(host):
            return PlainTextResponse("Open this viewer as localhost or 127.0.0.1.", 403)
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return PlainTextResponse("This viewer answers only its own page.", 403)
        offered = request.query_params.get("token"), request.cookies.get(_COOKIE)
        if self._token is not None and not any(map(self._is_token, offered)):
            return PlainTextResponse("Open the whole address that Townsfolk printed.", 401)
        return None

    def _is_token(self, offered: str | None) -> bool:
        if self._token is None or offered is None:
            return False
        return secrets.compare_digest(offered.encode(errors="replace"), self._token.encode())


def _names_loopback(host: str) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return "@" not in host and (name == "localhost" or ipaddress.ip_address(name).is_loopback)
    except ValueError:
        return False
