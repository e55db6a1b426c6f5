"""A hosted language model, through pydantic-ai's direct interface."""

import json
import warnings
from contextvars import ContextVar
from dataclasses import asdict, dataclass
from typing import Any, cast

import httpx2
from pydantic_ai import exceptions, messages, models
from pydantic_ai.direct import model_request
from pydantic_ai.providers import Provider, infer_provider_class
from pydantic_ai.settings import ModelSettings

from ssr_panel.errors import InputError, SSRError
from ssr_panel.models.hosted.concessions import concede
from ssr_panel.models.hosted.endpoints import Endpoint
from ssr_panel.models.hosted.faults import BadRequestError, sort_fault
from ssr_panel.models.hosted.settings import (
    native_settings,
    reasoning_switches,
    thinking_budget,
    version_headers,
)
from ssr_panel.models.names import ModelName, cannot_see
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
_PROMPT_FIELDS = ("model", "stream", "messages", "system", "contents", "systemInstruction")
_ENDINGS: dict[str | None, Ending] = {
    "length": "cut_off",
    "content_filter": "refused",
    "repetition": "repetition",
}
_BROKEN_OFF = ("error", "abort")


@dataclass
class _Call:
    sampling: Sampling
    without: frozenset[str]
    """The settings that this model was found to reject."""
    sent: dict[str, object] | None = None
    """The settings on the wire, once the request has left."""


_current_call: ContextVar[_Call] = ContextVar("current_call")

# The record and the report say what was really sent.
warnings.filterwarnings("ignore", message="Sampling parameters")


class HostedRespondent:
    def __init__(self, name: ModelName, model: Model, endpoint: Endpoint, *, images: bool) -> None:
        self._name, self._endpoint, self._tariff = name, endpoint, Tariff.of(model)
        self._chosen = model
        self._settings = native_settings(name, model.settings)
        self.room_to_reason = thinking_budget(name, self._settings)
        self._sent: dict[tuple[Sampling, frozenset[str]], dict[str, object]] = {}
        self._accepted_without: dict[Sampling, frozenset[str]] = {}
        self.pace = _OWN_SERVER if name.is_own_server else _HOSTED
        if self._tariff.service_tier == "flex":
            self.pace = _FLEX_TIER
        # The runner decides how many requests are open, and for how long.
        self._http = httpx2.AsyncClient(
            timeout=httpx2.Timeout(None, connect=15),
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=None),
            event_hooks={"request": [self._before_sending]},
        )
        try:
            self._model = self._connect()
        except exceptions.UserError as error:
            raise InputError(f"{name}: {endpoint.scrub(str(error))}") from None
        self._switches = reasoning_switches(name, model.settings, self._model.profile)
        if headers := version_headers(name, self._model.profile):
            self._settings["extra_headers"] = headers
        if images and not self._may_read_images():
            raise cannot_see(name)

    def _may_read_images(self) -> bool:
        """False only where it is known. Otherwise the first request finds out."""
        if self._name.provider != "ollama":
            return self._model.profile.get("supports_image_input", True)
        # Not every version of Ollama rejects an image that its model can't read.
        try:
            shown = httpx2.post(
                f"{self._endpoint.url.removesuffix('/v1')}/api/show",
                json={"model": self._name.name},
                headers={"Authorization": f"Bearer {self._endpoint.key}"},
            )
            return "vision" in shown.json()["capabilities"]
        except (httpx2.HTTPError, ValueError, KeyError):
            return True

    def _connect(self) -> models.Model:
        provider, name = self._name.provider, self._name.name
        access: dict[str, Any] = {"api_key": self._endpoint.key, "http_client": self._http}
        access["azure_endpoint" if provider == "azure" else "base_url"] = self._endpoint.url
        if provider == "server":
            from pydantic_ai.models.openai import OpenAIChatModel
            from pydantic_ai.profiles.openai import OpenAIModelProfile
            from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

            # Every such server reads `max_tokens`, but not every one reads its newer name.
            profile = OpenAIModelProfile(openai_chat_supports_max_completion_tokens=False)
            server = OpenAICompatibleProvider("server", profile=profile, **access)
            return OpenAIChatModel(name, provider=server)

        def build(kind: str) -> Provider[Any]:
            return infer_provider_class(kind)(**access)

        # Plain `openai:` would use the Responses interface, which stores each request by default.
        kind = "openai-chat" if provider == "openai" else provider
        return models.infer_model(f"{kind}:{name}", provider_factory=build)

    async def _before_sending(self, sent: httpx2.Request) -> None:
        self._endpoint.drop_foreign_headers(sent)
        call = _current_call.get()
        # The library drops the settings that a model rejects, so they are read off the wire.
        if (kind := (call.sampling, call.without)) not in self._sent:
            body = json.loads(sent.content)
            body |= body.pop("generationConfig", {})
            self._sent[kind] = {key: body[key] for key in body if key not in _PROMPT_FIELDS}
        call.sent = self._sent[kind]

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
                without |= concede(error, self._chosen, sent=sent, switches=switches)
            else:
                self._accepted_without.setdefault(sampling, without)
                return reply

    def _settings_for(self, call: _Call) -> ModelSettings:
        sampling = {key: it for key, it in asdict(call.sampling).items() if key not in call.without}
        settings = {**sampling, **self._settings, "max_retries": 0}
        if switches := {key: it for key, it in self._switches.items() if key not in call.without}:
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
                    f"No request to {self._name} could be built. Check its `settings` and its "
                    f"name. {type(error).__name__}: {self._endpoint.scrub(str(error))}"
                ) from None
            # A garbled body can surface as any error of the provider's client.
            images = bool(request.prompt.images)
            raise sort_fault(error, self._name, self._endpoint, images=images) from None
        details = response.provider_details or {}
        # The library has no word for the endings that vLLM adds, so the server's own counts too.
        finishes = (details.get("finish_reason"), response.finish_reason)
        if any(finish in _BROKEN_OFF for finish in finishes):
            raise TransientError(f"{self._name} broke off in mid-answer.", maybe_billed=True)
        refusal = details.get("refusal")
        return Reply(
            text=self._endpoint.scrub(response.text or str(refusal or "")),
            ending=next((_ENDINGS[each] for each in finishes if each in _ENDINGS), "complete"),
            model=response.model_name or self._name.name,
            settings=call.sent or {},
            usage=self._usage(response),
            reasoned=bool(response.thinking),
        )

    def _usage(self, response: messages.ModelResponse) -> Usage:
        used = response.usage
        if used.unmeasured_requests or not used.input_tokens:
            return Usage()
        details = response.provider_details or {}
        served = {key: value for key, value in details.items() if isinstance(value, str)}
        is_billed_amount = self._name.provider == "openrouter" and used.cost is not None
        dollars = float(used.cost or 0) if is_billed_amount else self._tariff.cost(used, served)
        return Usage(used.input_tokens, used.output_tokens, used.output_reasoning_tokens, dollars)

    async def aclose(self) -> None:
        await self._http.aclose()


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
