"""Who may reach the app. A designer's folder is code, so nobody else may, not even another tab."""

import secrets
from dataclasses import dataclass, field

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ludometry.web.launch import LOOPBACK

_NO_TOKEN = "Open the whole address that `ludometry app` printed. It changes with each start."
_ELSEWHERE = "This app answers only its own page, at the address that it printed."


@dataclass(frozen=True)
class Guard:
    """Stands before every page, file and socket. The token comes in the address or a cookie."""

    app: ASGIApp
    port: int
    token: str = field(default_factory=lambda: secrets.token_hex(24))

    @property
    def address(self) -> str:
        """The way in."""
        return f"http://{LOOPBACK}:{self.port}/?token={self.token}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request, cookie = HTTPConnection(scope), f"ludometry-{self.port}"
        invited = self._is_token(request.query_params.get("token", ""))

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update({"X-Frame-Options": "SAMEORIGIN", "Referrer-Policy": "same-origin"})
                if invited:
                    kept = f"{cookie}={self.token}; HttpOnly; SameSite=Strict; Path=/"
                    headers.append("Set-Cookie", kept)
            await send(message)

        if not self._is_at_home(request, invited):
            refusal = PlainTextResponse(_ELSEWHERE, 403)
        elif not (invited or self._is_token(request.cookies.get(cookie, ""))):
            refusal = PlainTextResponse(_NO_TOKEN, 401)
        else:
            return await self.app(scope, receive, send_guarded)
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close"})  # which is answered with 403
        await refusal(scope, receive, send)

    def _is_token(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(), self.token.encode())

    def _is_at_home(self, request: HTTPConnection, invited: bool) -> bool:
        """A page on another port of this machine is sent our cookie, so that is not enough."""
        host = request.headers.get("host", "").lower()
        came_from = request.headers.get("sec-fetch-site", "none")
        return (
            host in (f"{LOOPBACK}:{self.port}", f"localhost:{self.port}")
            and request.headers.get("origin", f"http://{host}") == f"http://{host}"
            and (invited or came_from in ("none", "same-origin"))
        )
