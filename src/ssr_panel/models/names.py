"""A model's name, as `provider:name`."""

from dataclasses import dataclass

from ssr_panel.errors import InputError, Message, Setting, suggest

PROVIDERS = ("local", "openai", "anthropic", "google", "openrouter", "azure", "ollama", "server")

_URL_MARKS = ("://", "..", "?", "#", "\\", "%")


@dataclass(frozen=True)
class ModelName:
    provider: str
    name: str

    def __str__(self) -> str:
        return f"{self.provider}:{self.name}"

    @property
    def is_own_server(self) -> bool:
        return self.provider in ("server", "ollama")


def parse_name(text: str) -> ModelName:
    provider, colon, name = text.partition(":")
    if not colon or not name.strip():
        raise InputError(
            f"'{text}' is not a model.",
            "Write provider:name, such as openai:gpt-6-luna or local:HuggingFaceTB/SmolLM3-3B.",
        )
    if provider not in PROVIDERS:
        raise InputError(
            f"unknown provider '{provider}' in '{text}'.", suggest(provider, PROVIDERS)
        )
    # Some providers put the name in the request's path, where these marks could redirect it.
    if provider != "local" and any(mark in name for mark in _URL_MARKS):
        raise InputError(
            f"'{text}' is not a model's name.",
            Message("Give a server's address with ", Setting("base_url"), " instead."),
        )
    return ModelName(provider, name.strip())


def cannot_read_images(model: object) -> InputError:
    return InputError(
        f"{model} can't read images, and the study shows some.",
        "Use a model that can, such as openai:gpt-6-luna or "
        "local:HuggingFaceTB/SmolVLM-256M-Instruct, or give the concepts as text. For a PDF, "
        "`pdf_as: text` uses each page's own text.",
    )
