"""The scales, languages and models that a front end can offer on this machine."""

import os
from typing import Any

from ssr_panel.errors import InputError
from ssr_panel.hardware import has_local_extra
from ssr_panel.models.names import ModelName
from ssr_panel.study.defaults import DEFAULT_MODEL
from ssr_panel.study.language import ENGLISH, NAMES, language_code
from ssr_panel.study.scales import Scale, built_in_scales, load_scale

_LOCAL_VISION_MODEL = "local:HuggingFaceTB/SmolVLM-256M-Instruct"
_CHEAP_MODELS = {
    "openai": "gpt-6-luna",
    "anthropic": "claude-haiku-5-5",
    "google": "gemini-3.5-flash-lite",
}


def scales() -> list[dict[str, Any]]:
    """A short description of each built-in scale."""
    return [_describe_scale(name) for name in built_in_scales()]


def _describe_scale(name: str) -> dict[str, Any]:
    scale = load_scale(name)
    return {
        "name": name,
        "start": scale.start,
        "points": scale.points,
        "question": scale.question,
        "languages": [ENGLISH, *scale.languages],
    }


def scale_in_language(scale: str, language: str) -> Scale:
    """A built-in scale or a scale file, in a language given by its code or its name."""
    return load_scale(scale, language=language_code(language))


def languages() -> dict[str, str]:
    """Each language's name, by its code."""
    return dict(NAMES)


def usable_providers() -> list[str]:
    """The providers whose key or address is in the environment."""
    from ssr_panel.models.hosted.endpoints import find_endpoint

    providers = []
    # Ollama needs no key and has a default address, so only its variables show that it is in use.
    if any(name.startswith("OLLAMA_") for name in os.environ):
        providers.append("ollama")
    for provider in (*_CHEAP_MODELS, "openrouter", "azure", "server"):
        try:
            find_endpoint(ModelName(provider, "any"), None)
        except InputError:
            continue
        providers.append(provider)
    return providers


def usable_models() -> dict[str, str]:
    """Models that work here, each with what to know about it."""
    models = {DEFAULT_MODEL: "free, on this machine, text only: a preview"}
    if has_local_extra():
        models[_LOCAL_VISION_MODEL] = "free, on this machine, reads slides: a rough preview"
    for provider in usable_providers():
        if provider in _CHEAP_MODELS:
            name = f"{provider}:{_CHEAP_MODELS[provider]}"
            models[name] = "paid, reads slides: concepts are sent to the provider"
    return models
