"""pydantic-ai's model for each provider, at the endpoint that the user chose."""

from typing import Any

import httpx2
from pydantic_ai import models
from pydantic_ai.providers import Provider, infer_provider_class

from ssr_panel.models.hosted.endpoints import Endpoint
from ssr_panel.models.names import ModelName


def connect(name: ModelName, endpoint: Endpoint, http: httpx2.AsyncClient) -> models.Model:
    """Sends no request."""
    url_keyword = "azure_endpoint" if name.provider == "azure" else "base_url"
    access: dict[str, Any] = {
        "api_key": endpoint.key,
        "http_client": http,
        url_keyword: endpoint.url,
    }
    if name.provider == "server":
        return _connect_to_own_server(name, access)

    def build_provider(kind: str) -> Provider[Any]:
        return infer_provider_class(kind)(**access)

    # Plain `openai:` would use the Responses interface, which stores each request by default.
    kind = "openai-chat" if name.provider == "openai" else name.provider
    return models.infer_model(f"{kind}:{name.name}", provider_factory=build_provider)


def _connect_to_own_server(name: ModelName, access: dict[str, Any]) -> models.Model:
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

    # Every such server reads `max_tokens`, but not every one reads its newer name.
    profile = OpenAIModelProfile(openai_chat_supports_max_completion_tokens=False)
    server = OpenAICompatibleProvider("server", profile=profile, **access)
    return OpenAIChatModel(name.name, provider=server)


def may_read_images(name: ModelName, endpoint: Endpoint, model: models.Model) -> bool:
    """False only if it is known that the model can't. Otherwise the first request finds out."""
    if name.provider != "ollama":
        return model.profile.get("supports_image_input", True)
    # Not every version of Ollama rejects an image that its model can't read, so ask it.
    try:
        description = httpx2.post(
            f"{endpoint.url.removesuffix('/v1')}/api/show",
            json={"model": name.name},
            headers={"Authorization": f"Bearer {endpoint.key}"},
        )
        return "vision" in description.json()["capabilities"]
    except (httpx2.HTTPError, ValueError, KeyError):
        return True
