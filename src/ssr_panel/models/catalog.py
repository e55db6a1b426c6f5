"""From `provider:name` to a model. Each provider's library is imported only when it is named."""

from dataclasses import dataclass

from ssr_panel.errors import InputError, suggest
from ssr_panel.models.protocols import Embedder, Respondent
from ssr_panel.progress import Watcher
from ssr_panel.study.schema import Model

PROVIDERS = ("local", "openai", "anthropic", "google", "openrouter", "azure", "ollama", "server")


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
            f"'{text}' is not a model. Write provider:name, such as openai:gpt-6-luna or "
            "local:HuggingFaceTB/SmolLM2-1.7B-Instruct."
        )
    if provider not in PROVIDERS:
        raise InputError(
            f"unknown provider '{provider}' in '{text}'. {suggest(provider, PROVIDERS)}"
        )
    if provider != "local" and ("://" in name or ".." in name or set(name) & set("?#\\%")):
        raise InputError(
            f"'{text}' is not a model's name. Give a server's address with --base-url instead."
        )
    return ModelName(provider, name.strip())


def cannot_see(model: object) -> InputError:
    return InputError(
        f"{model} can't read images, and the study shows some. Use a model that can, such as "
        "openai:gpt-6-luna or local:HuggingFaceTB/SmolVLM-256M-Instruct, or give the concepts as "
        "text. For a PDF, `pdf_as: text` uses each page's own text."
    )


def open_respondent(
    model: Model, *, images: bool, base_url: str | None, watcher: Watcher
) -> Respondent:
    name = parse_name(model.name)
    if name.provider == "local":
        from ssr_panel.models.local.respondent import LocalRespondent

        if model.settings:
            raise InputError(
                f"{name} takes no `settings`: they are for hosted models. Remove them."
            )
        return LocalRespondent(name, images=images, watcher=watcher)
    from ssr_panel.models.hosted.endpoints import find_endpoint
    from ssr_panel.models.hosted.respondent import HostedRespondent
    from ssr_panel.models.hosted.settings import describe_unread

    endpoint = find_endpoint(name, base_url)
    respondent = HostedRespondent(name, model, endpoint, images=images)
    if unread := describe_unread(name, model.settings):
        watcher.note(unread)
    return respondent


def open_embedder(
    embedder: str, *, base_url: str | None, watcher: Watcher, max_cost: float | None = None
) -> Embedder:
    """A run's record is its cache and its budget. Without one, give `max_cost` to get both."""
    name = parse_name(embedder)
    if name.provider == "local":
        from ssr_panel.models.local.embedder import LocalEmbedder

        return LocalEmbedder(name, watcher)
    if name.provider == "anthropic":
        raise InputError(
            "Anthropic has no embedding models. Leave `embedder` out for the local one."
        )
    from ssr_panel.models.hosted.embedder import HostedEmbedder
    from ssr_panel.models.hosted.endpoints import find_endpoint
    from ssr_panel.models.hosted.thrifty import ThriftyEmbedder

    endpoint = find_endpoint(name, base_url)
    if max_cost is None:
        return HostedEmbedder(name, endpoint)
    return ThriftyEmbedder(name, endpoint, max_cost)
