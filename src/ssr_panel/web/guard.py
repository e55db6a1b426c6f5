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
        self._app, self._token, self._root = app, token, root
        self._hosts = {f"{host}:{port}".removesuffix(":80") for host in ("127.0.0.1", "localhost")}
        # A browser sends cookies to a host's other ports too, so this opens only the empty page.
        self._cookie, self._page_pass = f"ssr_{port}", token_urlsafe()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        refusal = self._refusal(request)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if not refusal and "token" in request.query_params:
                    cookie = f"{self._cookie}={self._page_pass}; HttpOnly; SameSite=Lax; Path=/"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        app = PlainTextResponse(refusal, 403) if refusal else self._app
        with fenced(self._root):
            await app(scope, receive, with_headers)

    def _refusal(self, request: Request) -> str | None:
        headers = request.headers
        # Another site can point its own name at this machine.
        if (host := headers.get("host")) not in self._hosts:
            return "This app answers only as 127.0.0.1 or localhost."
        is_a_visit = request.method == "GET" and request.scope["path"] == "/"
        is_from_elsewhere = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if headers.get("origin", own := f"http://{host}") != own or (
            is_from_elsewhere and not is_a_visit
        ):
            return "Another web page can't use this app."
        given = [
            request.query_params.get("token"),
            headers.get("authorization", "").partition(" ")[2],
        ]
        pairs = [(each, self._token) for each in given]
        if is_a_visit or request.scope["path"].startswith("/static/"):
            pairs.append((request.cookies.get(self._cookie), self._page_pass))
        if not any(compare_digest(each.encode(), right.encode()) for each, right in pairs if each):
            return "Open the whole address that `ssr serve` printed, with its token."
        return None
