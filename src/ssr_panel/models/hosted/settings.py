"""A provider's own settings, as a study may pass them through."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from ssr_panel.errors import InputError, suggest
from ssr_panel.models.catalog import ModelName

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
_REASONING_WORDS = ("thinking", "reasoning", "effort")


def native_settings(model: ModelName, given: Mapping[str, object]) -> dict[str, Any]:
    """As pydantic-ai takes them. A key may leave out the provider's prefix."""
    native = {name.partition("_")[2]: name for name in _NATIVE.get(model.provider, ())}
    native |= {name: name for name in (*_ANYWHERE, *native.values())}
    in_body: Collection[str] = () if model.provider in _NATIVE else _FOR_OWN_SERVER
    settings: dict[str, Any] = {}
    for key, value in given.items():
        if key in in_body:
            settings.setdefault("extra_body", {})[key] = _typed(value)
        elif key in native:
            settings[native[key]] = _typed(value)
        else:
            known = [name for name in (*native, *in_body) if not name.startswith("openai_")]
            raise InputError(f"'{key}' is not a setting of {model}. {suggest(key, known)}")
    # A respondent answers off the cuff, and OpenAI takes a temperature only with reasoning off.
    if not any(word in key for key in given for word in _REASONING_WORDS):
        settings["thinking"] = False
    return settings


def thinking_budget(model: ModelName, settings: Mapping[str, Any]) -> int:
    """Anthropic rejects a request whose limit on tokens is not above its budget for thinking."""
    if model.provider != "anthropic":
        return 0
    from pydantic_ai.profiles.anthropic import ANTHROPIC_THINKING_BUDGET_MAP

    stated = settings.get("anthropic_thinking")
    if isinstance(stated, dict) and isinstance(budget := stated.get("budget_tokens"), int):
        return budget
    budgets = ANTHROPIC_THINKING_BUDGET_MAP.items()
    return next((tokens for level, tokens in budgets if level == settings.get("thinking")), 0)


def _typed(value: object) -> object:
    """A study file's values arrive as text."""
    if isinstance(value, Mapping):
        return {key: _typed(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_typed(each) for each in value]
    try:
        return json.loads(value.lower()) if isinstance(value, str) else value
    except ValueError:
        return value
