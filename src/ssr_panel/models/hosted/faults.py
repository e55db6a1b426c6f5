"""Sort a provider's errors: try again, give up on this request, or stop the run."""

import re

import httpx2
from pydantic_ai import exceptions

from ssr_panel.errors import SSRError
from ssr_panel.models.catalog import ModelName, cannot_see
from ssr_panel.models.hosted.endpoints import Endpoint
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
_LONGEST_QUOTE = 300


def sort_fault(
    error: Exception, model: ModelName, endpoint: Endpoint, *, images: bool = False
) -> SSRError:
    """Takes the errors of pydantic-ai and of the providers' own clients."""
    status = getattr(error, "status_code", None) or getattr(error, "code", None)
    status = status if isinstance(status, int) else None
    detail = endpoint.scrub(_detail(error))
    said = f"{endpoint.host} said: {detail[:_LONGEST_QUOTE]}" + (f" ({status})" if status else "")
    everything = f"{error} {detail}"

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
    retry_after = getattr(error, "retry_after", None)
    is_busy = isinstance(error, exceptions.ModelRateLimitError | exceptions.ModelOverloadedError)
    if is_busy or status in (429, 529):
        return TransientError(said, overloaded=True, retry_after=retry_after)
    if status and (status >= 500 or status in (408, 409)):
        return TransientError(said, retry_after=retry_after)
    if isinstance(error, exceptions.ModelRequestRejectedError) or (status or 0) >= 300:
        return RequestError(said)
    if _never_connected(error):
        return TransientError(f"{endpoint.host} can't be reached. Check the address and network.")
    # A dropped connection or a garbled body: the provider may have done the work.
    return TransientError(
        f"No usable reply from {endpoint.host}: {detail[:_LONGEST_QUOTE]}", maybe_billed=True
    )


def _detail(error: Exception) -> str:
    body = getattr(error, "body", None)
    while isinstance(body, dict) and (inner := body.get("error") or body.get("message")):
        body = inner
    return " ".join((body if isinstance(body, str) and body else str(error)).split())


def _never_connected(error: BaseException | None) -> bool:
    while error and not isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout):
        error = error.__cause__
    return error is not None
