"""Sort a provider's errors: try again, give up on this request, or stop the run."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

import httpx2
from pydantic_ai import exceptions

from ssr_panel.errors import SSRError
from ssr_panel.models.hosted.endpoints import Endpoint
from ssr_panel.models.names import ModelName, cannot_read_images
from ssr_panel.models.protocols import RequestError, TransientError

_NO_MONEY = re.compile(r"insufficient_quota|credit balance|insufficient credits", re.I)
# Google and OpenRouter report these two as ordinary bad requests.
_BAD_KEY = re.compile(r"API key (not valid|expired)", re.I)
_NO_SUCH_MODEL = re.compile(r"not a valid model", re.I)
# OpenAI reports this as a rate limit, but no wait will help.
_TOO_LARGE = re.compile(r"request too large", re.I)
_NO_IMAGES = re.compile(
    r"(image|\bvision|multi-?modal).{0,60}(not|only|n't) support"
    r"|(not|n't|no endpoints.{0,20}) (a |support ).{0,30}(image|\bvision|multi-?modal)",
    re.I,
)
_BUSY_STATUSES = (429, 503, 529)
_TIMED_OUT_OR_CONFLICT = (408, 409)
_BAD_REQUEST_STATUSES = (400, 422)
_LONGEST_QUOTE = 300


class BadRequestError(RequestError):
    """The provider read the request, and objects to something in it."""

    def __init__(self, cause: str, *, complaint: str = "") -> None:
        super().__init__(cause)
        self.complaint = complaint
        """All that it said, with the field at fault if it gave one."""


def is_credit_reserved(status: int | None, text: str) -> bool:
    """OpenRouter reserves credit for each open request, and gives it back as they end."""
    return status == 402 and "in_flight_budget_exhausted" in text


@dataclass(frozen=True)
class _Fault:
    """What is known of an error, whichever library raised it."""

    error: Exception
    host: str
    status: int | None
    detail: str
    """The provider's own words, without any secret."""

    @classmethod
    def read(cls, error: Exception, endpoint: Endpoint) -> Self:
        # Google's client calls the status `code`, which for OpenAI's is a word.
        code = getattr(error, "status_code", None) or getattr(error, "code", None)
        status = code if isinstance(code, int) else None
        return cls(error, endpoint.host, status, endpoint.scrub(_detail(error)))

    @property
    def quote(self) -> str:
        """For the user."""
        said = f"{self.host} said: {self.detail[:_LONGEST_QUOTE]}"
        return f"{said} ({self.status})" if self.status else said

    @property
    def full_text(self) -> str:
        """For searching only, as it can hold a secret."""
        return f"{self.error} {self.detail}"

    @property
    def is_out_of_credit(self) -> bool:
        return (
            isinstance(self.error, exceptions.ModelQuotaExceededError)
            or self.status == 402
            or bool(_NO_MONEY.search(self.full_text))
        )

    @property
    def is_bad_key(self) -> bool:
        return (
            isinstance(self.error, exceptions.ModelAuthenticationError)
            or self.status == 401
            or bool(_BAD_KEY.search(self.detail))
        )

    @property
    def is_unknown_model(self) -> bool:
        return (
            isinstance(self.error, exceptions.ModelNotFoundError)
            or self.status == 404
            or bool(_NO_SUCH_MODEL.search(self.detail))
        )

    @property
    def is_busy(self) -> bool:
        kinds = (exceptions.ModelRateLimitError, exceptions.ModelOverloadedError)
        return isinstance(self.error, kinds) or self.status in _BUSY_STATUSES


def sort_fault(
    error: Exception, model: ModelName, endpoint: Endpoint, *, images: bool = False
) -> SSRError:
    """Takes the errors of pydantic-ai and of the providers' own clients.

    Returns a TransientError to try again, another RequestError to give up on this request, or a
    plain SSRError to stop the run. `images` says whether the request held any.
    """
    fault = _Fault.read(error, endpoint)
    quote = fault.quote
    if is_credit_reserved(fault.status, fault.full_text):
        return TransientError(quote, overloaded=True, retry_after=_retry_after(error))
    if fault.is_out_of_credit:
        return SSRError(f"The account for {model} is out of credit or quota.", f"Add some. {quote}")
    if fault.is_bad_key:
        fix = f"Check {endpoint.key_variable}. {quote}"
        return SSRError(f"The key for {model} was refused.", fix)
    if images and _NO_IMAGES.search(fault.detail):
        blind = cannot_read_images(model)
        return SSRError(blind.cause, f"{blind.fix} {quote}")
    if fault.is_unknown_model:
        fix = f"Check the model's name, and for a server that its address ends in /v1. {quote}"
        return SSRError(f"{model} was not found.", fix)
    return _request_fault(fault)


def _request_fault(fault: _Fault) -> RequestError:
    """For a fault that need not befall other requests."""
    error, quote, status = fault.error, fault.quote, fault.status or 0
    if _TOO_LARGE.search(fault.detail):
        return RequestError("The prompt is too long for the account.", f"Shorten it. {quote}")
    if fault.is_busy:
        return TransientError(quote, overloaded=True, retry_after=_retry_after(error))
    if status >= 500 or status in _TIMED_OUT_OR_CONFLICT:
        return TransientError(quote, retry_after=_retry_after(error))
    is_too_long = isinstance(error, exceptions.ModelContextWindowExceededError)
    if status in _BAD_REQUEST_STATUSES and not is_too_long:
        return BadRequestError(quote, complaint=str(getattr(error, "body", None) or fault.detail))
    if isinstance(error, exceptions.ModelRequestRejectedError) or status >= 300:
        return RequestError(quote)
    if _never_connected(error):
        return TransientError(f"{fault.host} can't be reached.", "Check the address and network.")
    # A dropped connection or a garbled body: the provider may have done the work.
    return TransientError(
        f"No usable reply from {fault.host}: {fault.detail[:_LONGEST_QUOTE]}", maybe_billed=True
    )


def _retry_after(error: Exception) -> float | None:
    """pydantic-ai reads dates and whole seconds, but not a wait such as 1.5."""
    seconds = getattr(error, "retry_after", None)
    if seconds is not None:
        return float(seconds)
    headers = getattr(error, "headers", None) or {}
    with suppress(ValueError):
        seconds = float(headers.get("retry-after", ""))
        if 0 <= seconds < math.inf:
            return seconds
    return None


def _detail(error: Exception) -> str:
    """The provider's message on one line. Each nests it in its own way under these two keys."""
    body = getattr(error, "body", None)
    while isinstance(body, dict):
        body = body.get("error") or body.get("message")
    message = body if isinstance(body, str) and body else str(error)
    return " ".join(message.split())


def _never_connected(error: Exception) -> bool:
    cause: BaseException | None = error
    while cause is not None:
        if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout):
            return True
        cause = cause.__cause__
    return False
