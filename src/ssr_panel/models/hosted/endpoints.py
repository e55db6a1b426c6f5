"""Where each provider is, and which key is its own. Only the environment and the caller decide."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv6Address
from urllib.parse import urlsplit

import httpx2

from ssr_panel.errors import InputError
from ssr_panel.models.names import ModelName

# Left without a key, OpenAI's client would take OPENAI_API_KEY and send it to this other server.
_NO_KEY = "no-key"
_OLLAMA_PORT = 11434
# A server can listen on "every address", but a client can't call that.
_LOOPBACK_FOR = {None: "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "[::1]"}


@dataclass(frozen=True)
class _Convention:
    keys: tuple[str, ...]
    url_variable: str
    default_url: str | None
    needs_key: bool = True


_CONVENTIONS = {
    "openai": _Convention(("OPENAI_API_KEY",), "OPENAI_BASE_URL", "https://api.openai.com/v1"),
    "anthropic": _Convention(
        ("ANTHROPIC_API_KEY",), "ANTHROPIC_BASE_URL", "https://api.anthropic.com"
    ),
    "google": _Convention(
        ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
        "GOOGLE_GEMINI_BASE_URL",
        "https://generativelanguage.googleapis.com",
    ),
    "openrouter": _Convention(
        ("OPENROUTER_API_KEY",), "OPENROUTER_BASE_URL", "https://openrouter.ai/api/v1"
    ),
    "azure": _Convention(("AZURE_OPENAI_API_KEY",), "AZURE_OPENAI_ENDPOINT", None),
    "ollama": _Convention(
        ("OLLAMA_API_KEY",), "OLLAMA_BASE_URL", "http://localhost:11434/v1", needs_key=False
    ),
    "server": _Convention(("SSR_API_KEY",), "SSR_BASE_URL", None, needs_key=False),
}


@dataclass(frozen=True)
class Endpoint:
    provider: str
    url: str = field(repr=False)
    key_variable: str
    key: str = field(repr=False)

    def drop_foreign_headers(self, request: httpx2.Request) -> None:
        """OpenAI's client adds OpenAI's credentials from the environment, whoever it calls."""
        if self.provider == "openai":
            return
        for name in ("OpenAI-Organization", "OpenAI-Project"):
            request.headers.pop(name, None)
        for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines():
            name, _, value = map(str.strip, line.partition(":"))
            if request.headers.get(name) == value:
                del request.headers[name]
                if name.lower() == "authorization":
                    request.headers[name] = f"Bearer {self.key}"

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc.rpartition("@")[2]

    def scrub(self, text: str) -> str:
        """Make a provider's text fit to store: without the key, and without half an emoji."""
        for secret in (self.key, urlsplit(self.url).password):
            # Local servers are often given an ordinary word as their key.
            if secret and secret != _NO_KEY and len(secret) > (15 if secret.isalpha() else 5):
                text = text.replace(secret, "[key]")
        return text.encode("utf-8", "replace").decode()


def find_endpoint(model: ModelName, base_url: str | None) -> Endpoint:
    """`base_url` is for `server:` alone, so that no provider's key can be sent to it."""
    convention = _CONVENTIONS[model.provider]
    variable = next(filter(os.environ.get, convention.keys), convention.keys[0])
    key = os.environ.get(variable, "").strip()
    if convention.needs_key and not key:
        raise InputError(
            f"{model} needs a key. Set the environment variable {variable}, or use a local: model."
        )
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} holds characters that no key has. Copy the key again.")

    is_server = model.provider == "server"
    url = (is_server and base_url) or os.environ.get(convention.url_variable)
    setting = f"--base-url or {convention.url_variable}" if is_server else convention.url_variable
    if not url and model.provider == "ollama" and (host := os.environ.get("OLLAMA_HOST")):
        url, setting = _ollama_url(host), "OLLAMA_HOST"
    url = (url or convention.default_url or "").strip().rstrip("/")
    if not _is_http(url):
        raise InputError(
            f"{model} needs an address that starts with http:// or https://, such as "
            f"http://localhost:8000/v1. Set it with {setting}."
        )
    if model.provider == "ollama" and not urlsplit(url).path:
        url += "/v1"
    # Azure's v1 interface takes no version number. The dated one is used if a version is set.
    if model.provider == "azure" and not (urlsplit(url).path or "OPENAI_API_VERSION" in os.environ):
        url += "/openai/v1"
    return Endpoint(model.provider, url, variable, key or _NO_KEY)


def _ollama_url(host: str) -> str:
    """OLLAMA_HOST says where the server listens, and can leave out the scheme, name or port."""
    host = host.strip("\"' ")
    has_scheme = "://" in host
    with suppress(ValueError):
        host = f"[{IPv6Address(host)}]"
    try:
        parts = urlsplit(host if has_scheme else f"http://{host}")
        port = parts.port if has_scheme else parts.port or _OLLAMA_PORT
    except ValueError:
        # No address at all, which the caller reports.
        return host
    place = parts.netloc
    if parts.hostname in _LOOPBACK_FOR:
        place = _LOOPBACK_FOR[parts.hostname] + (f":{port}" if port else "")
    elif port and not parts.port:
        place += f":{port}"
    return f"{parts.scheme}://{place}{parts.path.rstrip('/').removesuffix('/v1')}/v1"


def _is_http(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
