"""What a front end can offer on this machine."""

import os
from typing import Any

from ssr_panel.errors import InputError
from ssr_panel.hardware import has_local_extra
from ssr_panel.models.names import ModelName
from ssr_panel.study.scales import built_in_scales, load_scale
from ssr_panel.study.schema import DEFAULT_MODEL

_LOCAL_VISION_MODEL = "local:HuggingFaceTB/SmolVLM-256M-Instruct"
_CHEAP_MODELS = {
    "openai": "gpt-6-luna",
    "anthropic": "claude-haiku-5-5",
    "google": "gemini-3.5-flash-lite",
}


def scales() -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "start": it.start,
            "points": it.points,
            "question": it.question,
            "languages": ["en", *it.languages],
        }
        for name in built_in_scales()
        for it in [load_scale(name)]
    ]


def usable_models() -> tuple[dict[str, str], list[str]]:
    """Models that work here, each with what to know of it, and the providers that are set up."""
    from ssr_panel.models.hosted.endpoints import find_endpoint

    models = {DEFAULT_MODEL: "free, on this machine, text only: a preview"}
    if has_local_extra():
        models[_LOCAL_VISION_MODEL] = "free, on this machine, reads slides: a rough preview"
    providers = ["ollama"] * any(name.startswith("OLLAMA_") for name in os.environ)
    for provider in (*_CHEAP_MODELS, "openrouter", "azure", "server"):
        try:
            find_endpoint(ModelName(provider, "any"), None)
        except InputError:
            continue
        providers.append(provider)
        if name := _CHEAP_MODELS.get(provider):
            models[f"{provider}:{name}"] = "paid, reads slides: concepts are sent to the provider"
    return models, providers
