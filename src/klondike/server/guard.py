"""What every request must pass before a route sees it: Host, Origin, secret and size."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from klondike.server.listening import Address
from klondike.session.wire import UPLOADS
from klondike.store.importing import LARGEST_FILE

LARGEST_BODY = 64 * 1024
LARGER_BODIES = {f"/api/{name}": LARGEST_FILE for name in UPLOADS}
LONGEST_QUERY = 4096

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_TOO_LARGE = "The request is too large."
_NO_SECRET = (
    "Open the link that klondike printed, or scan its QR code.\n"
    "klondike가 표시한 링크를 열거나 QR 코드를 스캔하세요."
)


class Guard:
    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app = app
        self._hosts = address.authorities
        self._secret = address.secret
        # Cookies do not tell ports apart.
        self._cookie = f"klondike-{address.port}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        limit = LARGER_BODIES.get(scope["path"], LARGEST_BODY)
        received = 0

        async def receive_counting() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-store")
                if self._is_secret(request.query_params.get("key")):
                    cookie = f"{self._cookie}={self._secret}; Path=/; HttpOnly; SameSite=Lax"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        if refusal := self._refusal(request, limit):
            await PlainTextResponse(refusal[1], refusal[0], _HEADERS)(scope, receive, send)
        else:
            await self._app(scope, receive_counting, send_with_headers)

    def _refusal(self, request: Request, limit: int) -> tuple[int, str] | None:
        headers = request.headers
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return 403, "This is not the address of the table."
        foreign = headers.get("origin", f"http://{host}").lower() != f"http://{host}"
        # Another site may link to the page, but may not call its routes.
        called = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign or (called and request.scope["path"] != "/"):
            return 403, "Requests from other sites are refused."
        if len(request.scope["query_string"]) > LONGEST_QUERY:
            return 414, "The address is too long."
        offered = (request.query_params.get("key"), request.cookies.get(self._cookie))
        if self._secret and not any(map(self._is_secret, offered)):
            return 403, _NO_SECRET
        if int(headers.get("content-length", 0)) > limit:
            return 413, _TOO_LARGE
        return None

    def _is_secret(self, text: str | None) -> bool:
        return bool(
            self._secret and text and secrets.compare_digest(text.encode(), self._secret.encode())
        )
