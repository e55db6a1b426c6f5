"""Who may use the app: this user, from its own page."""

from pathlib import Path
from secrets import compare_digest, token_urlsafe

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ssr_panel.files import fenced

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, *, port: int, token: str, root: Path) -> None:
        self._app = app
        self._token = token
        self._root = root
        # A browser leaves the default port out of the Host header.
        self._hosts = {f"{host}:{port}".removesuffix(":80") for host in ("127.0.0.1", "localhost")}
        # A browser sends cookies to a host's other ports too, so this opens only the empty page.
        self._cookie_name = f"ssr_{port}"
        self._page_pass = token_urlsafe()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        refusal = self._refusal(request)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if not refusal and "token" in request.query_params:
                    cookie = f"{self._cookie_name}={self._page_pass}"
                    headers.append("Set-Cookie", f"{cookie}; HttpOnly; SameSite=Lax; Path=/")
            await send(message)

        app = PlainTextResponse(refusal, 403) if refusal else self._app
        with fenced(self._root):
            await app(scope, receive, with_headers)

    def _refusal(self, request: Request) -> str | None:
        # Another site can point its own name at this machine.
        if request.headers.get("host") not in self._hosts:
            return "This app answers only as 127.0.0.1 or localhost."
        if _is_from_another_page(request):
            return "Another web page can't use this app."
        if not self._is_authorised(request):
            return "Open the whole address that `ssr serve` printed, with its token."
        return None

    def _is_authorised(self, request: Request) -> bool:
        in_address = request.query_params.get("token")
        _, _, in_header = request.headers.get("authorization", "").partition(" ")
        if _matches(in_address, self._token) or _matches(in_header, self._token):
            return True
        is_for_the_empty_page = _is_a_visit(request) or request.scope["path"].startswith("/static/")
        cookie = request.cookies.get(self._cookie_name)
        return is_for_the_empty_page and _matches(cookie, self._page_pass)


def _is_a_visit(request: Request) -> bool:
    return request.method == "GET" and request.scope["path"] == "/"


def _is_from_another_page(request: Request) -> bool:
    """Another page may link to the app, and nothing more."""
    own_origin = f"http://{request.headers['host']}"
    if request.headers.get("origin", own_origin) != own_origin:
        return True
    is_from_elsewhere = request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    return is_from_elsewhere and not _is_a_visit(request)


def _matches(given: str | None, secret: str) -> bool:
    return given is not None and compare_digest(given.encode(), secret.encode())
