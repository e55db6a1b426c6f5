"""From `provider:name` to a model. Each provider's library is imported only when it is named."""

from functools import partial

from ssr_panel.errors import InputError
from ssr_panel.models.names import ModelName, parse_name
from ssr_panel.models.protocols import Embedder, Respondent, Tuned
from ssr_panel.progress import Watcher
from ssr_panel.study.language import ENGLISH, ENGLISH_CODER, MULTILINGUAL_EMBEDDER
from ssr_panel.study.schema import Model


def open_respondent(
    model: Model, *, images: bool, base_url: str | None, watcher: Watcher
) -> Respondent:
    name = parse_name(model.name)
    if name.provider == "local":
        from ssr_panel.models.local.respondent import LocalRespondent

        if model.settings:
            raise InputError(
                f"{name} takes no `settings`: they are for hosted models.", "Remove them."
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


def open_embedder(embedder: str, *, base_url: str | None, watcher: Watcher) -> Embedder:
    name = parse_name(embedder)
    if name.provider == "local":
        from ssr_panel.models.local.embedder import LocalEmbedder

        return LocalEmbedder(name, watcher)
    if name.provider == "anthropic":
        raise InputError(
            "Anthropic has no embedding models.", "Leave `embedder` out for the local one."
        )
    from ssr_panel.models.hosted.embedder import HostedEmbedder
    from ssr_panel.models.hosted.endpoints import find_endpoint

    return HostedEmbedder(name, find_endpoint(name, base_url))


def with_cache(embedder: Embedder, name: ModelName, base_url: str | None) -> Embedder:
    """For a hosted embedder outside a run, where no record keeps what was paid for."""
    from ssr_panel.models.hosted.cached import CachedEmbedder
    from ssr_panel.models.hosted.endpoints import find_endpoint

    return CachedEmbedder(embedder, name, find_endpoint(name, base_url))


def open_tuned(embedder: str, watcher: Watcher) -> Tuned | None:
    """None for any but the default local embedders. Nothing is loaded until it is used."""
    from ssr_panel.models.local.tuning import TUNINGS, head_of

    if embedder not in TUNINGS:
        return None
    from ssr_panel.models.local.embedder import LocalEmbedder

    tuning = TUNINGS[embedder]
    return Tuned(LocalEmbedder(parse_name(embedder), watcher, tuning), partial(head_of, tuning))


def open_coding_embedder(language: str, watcher: Watcher) -> Tuned:
    """It is always a local one, whichever embedder rates the texts."""
    from ssr_panel.models.local.embedder import LocalEmbedder
    from ssr_panel.models.local.tuning import CODING_TUNINGS, head_of

    name = ENGLISH_CODER if language == ENGLISH else MULTILINGUAL_EMBEDDER
    tuning = CODING_TUNINGS[name]
    return Tuned(LocalEmbedder(parse_name(name), watcher, tuning), partial(head_of, tuning))
