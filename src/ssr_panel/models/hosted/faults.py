"""Sort a provider's errors: try again, give up on this request, or stop the run."""

import math
import re
from contextlib import suppress

import httpx2
from pydantic_ai import exceptions

from ssr_panel.errors import SSRError
from ssr_panel.models.hosted.endpoints import Endpoint
from ssr_panel.models.names import ModelName, cannot_see
from ssr_panel.models.protocols import RequestError, TransientError

_NO_MONEY = re.compile(r"insufficient_quota|credit balance|insufficient credits", re.I)
# OpenRouter reserves credit for each open request, and gives it back as they end.
_CREDIT_IS_RESERVED = "in_flight_budget_exhausted"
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
_LONGEST_QUOTE = 300


class BadRequestError(RequestError):
    """The provider read the request, and objects to something in it."""

    def __init__(self, message: str, complaint: str) -> None:
        super().__init__(message)
        self.complaint = complaint
        """All that it said, with the field at fault if it gave one."""


def sort_fault(
    error: Exception, model: ModelName, endpoint: Endpoint, *, images: bool = False
) -> SSRError:
    """Takes the errors of pydantic-ai and of the providers' own clients."""
    status = getattr(error, "status_code", None) or getattr(error, "code", None)
    status = status if isinstance(status, int) else None
    detail = endpoint.scrub(_detail(error))
    said = f"{endpoint.host} said: {detail[:_LONGEST_QUOTE]}" + (f" ({status})" if status else "")
    everything = f"{error} {detail}"
    retry_after = _retry_after(error)

    if status == 402 and _CREDIT_IS_RESERVED in everything:
        return TransientError(said, overloaded=True, retry_after=retry_after)
    if (
        isinstance(error, exceptions.ModelQuotaExceededError)
        or status == 402
        or _NO_MONEY.search(everything)
    ):
        return SSRError(f"The account for {model} is out of credit or quota. Add some. {said}")
    if (
        isinstance(error, exceptions.ModelAuthenticationError)
        or status == 401
        or _BAD_KEY.search(detail)
    ):
        return SSRError(f"The key for {model} was refused. Check {endpoint.key_variable}. {said}")
    if images and _NO_IMAGES.search(detail):
        return SSRError(f"{cannot_see(model)} {said}")
    if (
        isinstance(error, exceptions.ModelNotFoundError)
        or status == 404
        or _NO_SUCH_MODEL.search(detail)
    ):
        return SSRError(
            f"{model} was not found. Check the model's name, and for a server that its address "
            f"ends in /v1. {said}"
        )
    if _TOO_LARGE.search(detail):
        return RequestError(f"The prompt is too long for the account. Shorten it. {said}")
    is_busy = isinstance(error, exceptions.ModelRateLimitError | exceptions.ModelOverloadedError)
    if is_busy or status in _BUSY_STATUSES:
        return TransientError(said, overloaded=True, retry_after=retry_after)
    if status and (status >= 500 or status in (408, 409)):
        return TransientError(said, retry_after=retry_after)
    if status in (400, 422) and not isinstance(error, exceptions.ModelContextWindowExceededError):
        return BadRequestError(said, str(getattr(error, "body", None) or detail))
    if isinstance(error, exceptions.ModelRequestRejectedError) or (status or 0) >= 300:
        return RequestError(said)
    if _never_connected(error):
        return TransientError(f"{endpoint.host} can't be reached. Check the address and network.")
    # A dropped connection or a garbled body: the provider may have done the work.
    return TransientError(
        f"No usable reply from {endpoint.host}: {detail[:_LONGEST_QUOTE]}", maybe_billed=True
    )


def _retry_after(error: Exception) -> float | None:
    """pydantic-ai reads dates and whole seconds, but not a wait such as 1.5."""
    if (seconds := getattr(error, "retry_after", None)) is not None:
        return float(seconds)
    headers = getattr(error, "headers", None) or {}
    with suppress(ValueError):
        seconds = float(headers.get("retry-after", ""))
        if 0 <= seconds < math.inf:
            return seconds
    return None


def _detail(error: Exception) -> str:
    body = getattr(error, "body", None)
    while isinstance(body, dict) and (inner := body.get("error") or body.get("message")):
        body = inner
    return " ".join((body if isinstance(body, str) and body else str(error)).split())


def _never_connected(error: BaseException | None) -> bool:
    while error and not isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout):
        error = error.__cause__
    return error is not None
