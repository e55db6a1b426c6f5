"""A hosted language model, through pydantic-ai's direct interface."""

import json
import warnings
from contextvars import ContextVar
from dataclasses import asdict, dataclass
from typing import Any, cast

import httpx2
from pydantic_ai import exceptions, messages
from pydantic_ai.direct import model_request
from pydantic_ai.settings import ModelSettings

from ssr_panel.errors import InputError, SSRError
from ssr_panel.models.hosted.concessions import concede
from ssr_panel.models.hosted.connection import connect, may_read_images
from ssr_panel.models.hosted.endpoints import Endpoint
from ssr_panel.models.hosted.faults import BadRequestError, sort_fault
from ssr_panel.models.hosted.settings import (
    native_settings,
    reasoning_switches,
    thinking_budget,
    version_headers,
)
from ssr_panel.models.names import ModelName, cannot_read_images
from ssr_panel.models.pricing import Tariff
from ssr_panel.models.protocols import (
    Ending,
    Pace,
    Prompt,
    Reply,
    Request,
    Sampling,
    TransientError,
    Turn,
    Usage,
)
from ssr_panel.study.schema import Model

_HOSTED = Pace(first=8, most=128, timeout=120)
_OWN_SERVER = Pace(first=4, most=64, timeout=300)
_FLEX_TIER = Pace(first=8, most=128, timeout=900, steady=False)
_PROMPT_FIELDS = frozenset(
    ("model", "stream", "messages", "system", "contents", "systemInstruction")
)
_ENDINGS: dict[str | None, Ending] = {
    "length": "cut_off",
    "content_filter": "refused",
    "repetition": "repetition",
}
_BROKEN_OFF = ("error", "abort")


@dataclass
class _Call:
    """One try at a request."""

    sampling: Sampling
    without: frozenset[str]
    """The settings that this model was found to reject."""
    sent: dict[str, object] | None = None
    """The settings on the wire, once the request has left."""


# The HTTP client's hook gets only the outgoing request, and finds its call here.
_current_call: ContextVar[_Call] = ContextVar("current_call")

# pydantic-ai warns when it drops a setting, but the record and the report say what was sent.
warnings.filterwarnings("ignore", message="Sampling parameters")


class HostedRespondent:
    def __init__(self, name: ModelName, model: Model, endpoint: Endpoint, *, images: bool) -> None:
        self._name, self._endpoint = name, endpoint
        self._study_model = model
        self._tariff = Tariff.of(model)
        self._settings = native_settings(name, model.settings)
        self._sent_settings: dict[tuple[Sampling, frozenset[str]], dict[str, object]] = {}
        self._accepted_without: dict[Sampling, frozenset[str]] = {}
        self.room_to_reason = thinking_budget(name, self._settings)
        self.pace = _pace(name, self._tariff.service_tier)
        # No limits here: fieldwork decides how many requests are open, and for how long.
        self._http = httpx2.AsyncClient(
            timeout=httpx2.Timeout(None, connect=15),
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=None),
            event_hooks={"request": [self._before_sending]},
        )
        try:
            self._model = connect(name, endpoint, self._http)
        except exceptions.UserError as error:
            raise InputError(endpoint.scrub(str(error)), place=str(name)) from None
        self._switches = reasoning_switches(name, model.settings, self._model.profile)
        if headers := version_headers(name, self._model.profile):
            self._settings["extra_headers"] = headers
        if images and not may_read_images(name, endpoint, self._model):
            raise cannot_read_images(name)

    async def _before_sending(self, outgoing: httpx2.Request) -> None:
        self._endpoint.drop_foreign_headers(outgoing)
        call = _current_call.get()
        # The library drops the settings that a model rejects, so they are read off the wire.
        # A body with images is slow to parse, so that is done once for each choice of settings.
        choice = (call.sampling, call.without)
        if choice not in self._sent_settings:
            self._sent_settings[choice] = _settings_in(outgoing)
        call.sent = self._sent_settings[choice]

    def check(self, prompt: Prompt) -> None:
        """Only the provider knows what fits."""

    def load(self) -> None:
        """There is nothing to load."""

    async def respond(self, request: Request) -> Reply:
        sampling = request.sampling
        if sampling in self._accepted_without:
            return await self._ask(request, _Call(sampling, self._accepted_without[sampling]))
        # Until a request has been accepted, a rejection may be about a setting.
        without = frozenset[str]()
        while True:
            call = _Call(sampling, without)
            try:
                reply = await self._ask(request, call)
            except BadRequestError as error:
                switches = self._switches.keys() - without
                sent = (call.sent or {}).keys()
                without |= concede(error, self._study_model, sent=sent, switches=switches)
            else:
                self._accepted_without.setdefault(sampling, without)
                return reply

    def _settings_for(self, call: _Call) -> ModelSettings:
        sampling = _omitting(call.without, asdict(call.sampling))
        switches = _omitting(call.without, self._switches)
        settings = {**sampling, **self._settings, "max_retries": 0}
        if switches:
            settings["extra_body"] = settings.get("extra_body", {}) | switches
        return cast(ModelSettings, settings)

    async def _ask(self, request: Request, call: _Call) -> Reply:
        _current_call.set(call)
        settings = self._settings_for(call)
        try:
            response = await model_request(
                self._model, _history(request.prompt), model_settings=settings, instrument=False
            )
        except exceptions.ContentFilterError:
            return Reply("", "refused", self._name.name, call.sent or {}, Usage())
        except Exception as error:
            if call.sent is None:
                raise SSRError(
                    f"No request to {self._name} could be built.",
                    "Check its `settings` and its name. "
                    f"{type(error).__name__}: {self._endpoint.scrub(str(error))}",
                ) from None
            # A garbled body can surface as any error of the provider's client.
            images = bool(request.prompt.images)
            raise sort_fault(error, self._name, self._endpoint, images=images) from None
        return self._reply(response, call)

    def _reply(self, response: messages.ModelResponse, call: _Call) -> Reply:
        details = response.provider_details or {}
        # The library has no word for the endings that vLLM adds, so the server's own counts too.
        finishes = (details.get("finish_reason"), response.finish_reason)
        if any(finish in _BROKEN_OFF for finish in finishes):
            raise TransientError(f"{self._name} broke off in mid-answer.", maybe_billed=True)
        unusual_endings = [_ENDINGS[finish] for finish in finishes if finish in _ENDINGS]
        refusal = str(details.get("refusal") or "")
        return Reply(
            text=self._endpoint.scrub(response.text or refusal),
            ending=unusual_endings[0] if unusual_endings else "complete",
            model=response.model_name or self._name.name,
            settings=call.sent or {},
            usage=self._usage(response),
            reasoned=bool(response.thinking),
        )

    def _usage(self, response: messages.ModelResponse) -> Usage:
        used = response.usage
        if used.unmeasured_requests or not used.input_tokens:
            return Usage()
        dollars: float | None
        if self._name.provider == "openrouter" and used.cost is not None:
            # OpenRouter states what it billed.
            dollars = float(used.cost)
        else:
            details = response.provider_details or {}
            served = {key: value for key, value in details.items() if isinstance(value, str)}
            dollars = self._tariff.cost(used, served)
        return Usage(used.input_tokens, used.output_tokens, used.output_reasoning_tokens, dollars)

    async def aclose(self) -> None:
        await self._http.aclose()


def _pace(name: ModelName, service_tier: str | None) -> Pace:
    if service_tier == "flex":
        return _FLEX_TIER
    return _OWN_SERVER if name.is_own_server else _HOSTED


def _omitting(keys: frozenset[str], settings: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if key not in keys}


def _settings_in(outgoing: httpx2.Request) -> dict[str, object]:
    body = json.loads(outgoing.content)
    # Google nests the settings that others have at the top.
    body |= body.pop("generationConfig", {})
    return _omitting(_PROMPT_FIELDS, body)


def _history(prompt: Prompt) -> list[messages.ModelMessage]:
    """The conversation as pydantic-ai takes it, with the system turn inside the first request."""
    first, *later = prompt.conversation
    opening = messages.ModelRequest([messages.SystemPromptPart(prompt.system), _user_part(first)])
    history: list[messages.ModelMessage] = [opening]
    for turn in later:
        if turn.role == "assistant":
            history.append(messages.ModelResponse([messages.TextPart(turn.text)]))
        else:
            history.append(messages.ModelRequest([_user_part(turn)]))
    return history


def _user_part(turn: Turn) -> messages.UserPromptPart:
    # Text alone goes as one string, which every server reads.
    if all(isinstance(part, str) for part in turn.parts):
        return messages.UserPromptPart(turn.text)
    content: list[messages.UserContent] = []
    for part in turn.parts:
        if isinstance(part, str):
            content.append(part)
        else:
            content.append(messages.BinaryContent(part.data, media_type=part.media_type))
    return messages.UserPromptPart(content)
