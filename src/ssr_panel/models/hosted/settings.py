"""A provider's own settings, as a study may pass them through."""

import json
from collections.abc import Mapping
from typing import Any

from ssr_panel.errors import InputError, suggest
from ssr_panel.models.names import ModelName

# A study may come from anyone, so this lists what is allowed. Nothing here can redirect a request,
# carry a key, switch the model or lift the limit on tokens that the cost cap relies on.
_ANYWHERE = ("service_tier", "thinking", "top_k", "presence_penalty", "frequency_penalty")
_OPENAI = ("openai_reasoning_effort", "openai_text_verbosity", "openai_store")
_NATIVE = {
    "openai": (*_OPENAI, "openai_prompt_cache_key", "openai_prompt_cache_retention"),
    "azure": _OPENAI,
    "anthropic": ("anthropic_effort", "anthropic_thinking", "anthropic_inference_geo"),
    "google": ("google_safety_settings", "google_thinking_config"),
    "openrouter": ("openrouter_provider", "openrouter_reasoning"),
}
# OpenAI's interface has no place for these, so they go in the body as they are.
_FOR_OWN_SERVER = (
    "top_k",
    "min_p",
    "repetition_penalty",
    "repeat_penalty",
    "reasoning_effort",
    "chat_template_kwargs",
)
# Ollama's OpenAI route accepts these and reads none of them.
_UNREAD_BY_OLLAMA = (
    "top_k",
    "min_p",
    "repetition_penalty",
    "repeat_penalty",
    "chat_template_kwargs",
    "service_tier",
)
_REASONING_WORDS = ("thinking", "reasoning", "effort")
# Later versions of Anthropic's interface reject a temperature, whichever the model.
_ANTHROPIC_VERSION_WITH_SAMPLING = "2023-06-01"


def native_settings(model: ModelName, given: Mapping[str, object]) -> dict[str, Any]:
    """As pydantic-ai takes them. A key may leave out the provider's prefix."""
    native_names = _native_names(model)
    body_keys = _body_keys(model)
    settings: dict[str, Any] = {}
    for key, value in given.items():
        if _is_unread(model, key):
            continue
        if key in body_keys:
            settings.setdefault("extra_body", {})[key] = _typed(value)
        elif key in native_names:
            settings[native_names[key]] = _typed(value)
        else:
            raise _unknown_setting(model, key)
    # A respondent answers off the cuff, and OpenAI takes a temperature only with reasoning off.
    if not any(_is_about_reasoning(key) for key in given):
        settings["thinking"] = False
    return settings


def _native_names(model: ModelName) -> dict[str, str]:
    """From each way that a study may write a setting to pydantic-ai's name for it."""
    prefixed = _NATIVE.get(model.provider, ())
    without_prefix = {name.partition("_")[2]: name for name in prefixed}
    in_full = {name: name for name in (*_ANYWHERE, *prefixed)}
    return without_prefix | in_full


def _body_keys(model: ModelName) -> tuple[str, ...]:
    return () if model.provider in _NATIVE else _FOR_OWN_SERVER


def _unknown_setting(model: ModelName, key: str) -> InputError:
    known = [
        name
        for name in (*_native_names(model), *_body_keys(model))
        if not name.startswith("openai_") and not _is_unread(model, name)
    ]
    return InputError(f"'{key}' is not a setting of {model}.", suggest(key, known))


def _is_about_reasoning(key: str) -> bool:
    return any(word in key for word in _REASONING_WORDS)


def describe_unread(model: ModelName, given: Mapping[str, object]) -> str | None:
    """What the user should know of settings that are not sent, as they would have no effect."""
    unread = [f"`{key}`" for key in given if _is_unread(model, key)]
    if not unread:
        return None
    return (
        f"Not sent to {model}, as Ollama would ignore it: {', '.join(unread)}. Give top_k, min_p "
        "and repeat_penalty as a PARAMETER in the model's Modelfile, and reasoning as `thinking`."
    )


def _is_unread(model: ModelName, key: str) -> bool:
    return model.provider == "ollama" and key in _UNREAD_BY_OLLAMA


def reasoning_switches(
    model: ModelName, given: Mapping[str, object], profile: Mapping[str, object]
) -> dict[str, Any]:
    """Fields of the body that turn reasoning off or on, where the name doesn't tell the model.

    pydantic-ai sends `thinking` only to a model that it knows by name, and a deployment or a
    served model can have any name.
    """
    if not (model.is_own_server or model.provider == "azure"):
        return {}
    if profile.get("openai_supports_reasoning") or any("effort" in key for key in given):
        return {}
    template_options = _typed(given.get("chat_template_kwargs"))
    if not isinstance(template_options, dict):
        template_options = {}
    # Chat templates have two names for the switch. The study's own `thinking` overrides both.
    in_template = template_options.get("enable_thinking", template_options.get("thinking", False))
    thinking = _typed(given.get("thinking", in_template))

    switches: dict[str, Any] = {}
    # `thinking` is a level of effort, or False, or True for the model's own default.
    if thinking is not True:
        switches["reasoning_effort"] = thinking or "none"
    if model.provider == "server":
        switches["chat_template_kwargs"] = {"enable_thinking": bool(thinking), **template_options}
    return switches


def version_headers(model: ModelName, profile: Mapping[str, object]) -> dict[str, str]:
    if model.provider != "anthropic" or profile.get("anthropic_disallows_sampling_settings"):
        return {}
    return {"anthropic-version": _ANTHROPIC_VERSION_WITH_SAMPLING}


def thinking_budget(model: ModelName, settings: Mapping[str, Any]) -> int:
    """Anthropic rejects a request whose limit on tokens is not above its budget for thinking."""
    if model.provider != "anthropic":
        return 0
    from pydantic_ai.profiles.anthropic import ANTHROPIC_THINKING_BUDGET_MAP

    stated = settings.get("anthropic_thinking")
    stated_budget = stated.get("budget_tokens") if isinstance(stated, dict) else None
    if isinstance(stated_budget, int):
        return stated_budget
    # The study's value may be a list or a mapping, which can't be looked up as a key.
    for level, tokens in ANTHROPIC_THINKING_BUDGET_MAP.items():
        if level == settings.get("thinking"):
            return tokens
    return 0


def _typed(value: object) -> object:
    """A study file's values arrive as text. Turn those that are numbers or Booleans into such."""
    if isinstance(value, Mapping):
        return {key: _typed(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_typed(item) for item in value]
    if not isinstance(value, str):
        return value
    try:
        return json.loads(value.lower())
    except ValueError:
        return value
