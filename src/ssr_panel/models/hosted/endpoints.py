"""Where each provider is, and which key is its own. Only the environment and the caller decide."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv6Address
from urllib.parse import urlsplit

import httpx2

from ssr_panel.errors import InputError, Message, Setting
from ssr_panel.models.names import ModelName

# Left without a key, OpenAI's client would take OPENAI_API_KEY and send it to this other server.
_NO_KEY = "no-key"
_OLLAMA_PORT = 11434
# A server can listen on "every address", but a client can't call that.
_LOOPBACK_FOR = {None: "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "[::1]"}


@dataclass(frozen=True)
class _Convention:
    """The environment variables that a provider's own tools read."""

    key_variables: tuple[str, ...]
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
            if request.headers.get(name) != value:
                continue
            del request.headers[name]
            # That header had displaced this provider's own key.
            if name.lower() == "authorization":
                request.headers[name] = f"Bearer {self.key}"

    @property
    def host(self) -> str:
        """With its port, and without any user name or password."""
        return urlsplit(self.url).netloc.rpartition("@")[2]

    def scrub(self, text: str) -> str:
        """Make a provider's text fit to store: with no secret, and valid as UTF-8."""
        for secret in (self.key, urlsplit(self.url).password):
            if secret and _is_worth_hiding(secret):
                text = text.replace(secret, "[key]")
        # A reply that was cut off can end in half of an emoji's surrogate pair.
        return text.encode("utf-8", "replace").decode()


def _is_worth_hiding(secret: str) -> bool:
    """Local servers are often given an ordinary word as their key, which an answer may use."""
    longest_ordinary = 15 if secret.isalpha() else 5
    return secret != _NO_KEY and len(secret) > longest_ordinary


def find_endpoint(model: ModelName, base_url: str | None) -> Endpoint:
    """`base_url` is for `server:` alone, so that no provider's key can be sent to it."""
    key_variable, key = _find_key(model)
    url, source = _find_url(model, base_url)
    url = url.strip().rstrip("/")
    if not _is_http(url):
        raise InputError(
            f"{model} needs an address that starts with http:// or https://, such as "
            "http://localhost:8000/v1.",
            Message("Set it with ", source, "."),
        )
    if not urlsplit(url).path:
        url += _usual_path(model.provider)
    return Endpoint(model.provider, url, key_variable, key or _NO_KEY)


def _find_key(model: ModelName) -> tuple[str, str]:
    """The variable that holds the key, and the key, which is empty if none is set or needed."""
    convention = _CONVENTIONS[model.provider]
    set_variables = [name for name in convention.key_variables if os.environ.get(name)]
    variable = set_variables[0] if set_variables else convention.key_variables[0]
    key = os.environ.get(variable, "").strip()
    if convention.needs_key and not key:
        raise InputError(
            f"{model} needs a key.",
            f"Set the environment variable {variable}, or use a local: model.",
        )
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} holds characters that no key has.", "Copy the key again.")
    return variable, key


def _find_url(model: ModelName, base_url: str | None) -> tuple[str, str]:
    """The address, which is empty if there is none, and where the user sets it."""
    convention = _CONVENTIONS[model.provider]
    variable = convention.url_variable
    url = os.environ.get(variable, "")
    if model.provider == "server":
        return base_url or url, Message(Setting("base_url"), f" or {variable}")
    ollama_host = os.environ.get("OLLAMA_HOST")
    if model.provider == "ollama" and ollama_host and not url:
        return _ollama_url(ollama_host), "OLLAMA_HOST"
    return url or convention.default_url or "", variable


def _usual_path(provider: str) -> str:
    """What to add to an address that names only a host."""
    if provider == "ollama":
        return "/v1"
    # Azure's v1 interface takes no version number. The dated one is used if a version is set.
    if provider == "azure" and "OPENAI_API_VERSION" not in os.environ:
        return "/openai/v1"
    return ""


def _ollama_url(host: str) -> str:
    """OLLAMA_HOST says where the server listens, and can leave out the scheme, name or port."""
    host = host.strip("\"' ")
    has_scheme = "://" in host
    # In a URL, an IPv6 address needs brackets.
    with suppress(ValueError):
        host = f"[{IPv6Address(host)}]"
    try:
        parts = urlsplit(host if has_scheme else f"http://{host}")
        port = parts.port
    except ValueError:
        # No address at all, which the caller reports.
        return host
    # A scheme implies its own port.
    if not port and not has_scheme:
        port = _OLLAMA_PORT
    authority = parts.netloc
    if parts.hostname in _LOOPBACK_FOR:
        loopback = _LOOPBACK_FOR[parts.hostname]
        authority = f"{loopback}:{port}" if port else loopback
    elif port and not parts.port:
        authority += f":{port}"
    path = parts.path.rstrip("/").removesuffix("/v1")
    return f"{parts.scheme}://{authority}{path}/v1"


def _is_http(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
