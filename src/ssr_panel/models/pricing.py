"""What requests cost: an estimate, a ceiling that is held against the cap, and the real figure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil
from typing import Any, Self

from ssr_panel.models.names import ModelName, parse_name
from ssr_panel.models.price_list import assumed_tier_factor, listed_cost
from ssr_panel.models.protocols import Prompt, Usage
from ssr_panel.study.schema import Model, Price

# What the cap assumes of a paid model that has no known price. It is never shown as a cost.
_DEAR_MODEL = Price(input=15, output=75)
_DEAR_EMBEDDER = Price(input=0.5, output=0)
_FREE = Price(input=0, output=0)
_OWN_HARDWARE = ("local", "server", "ollama")

_BYTES_PER_TOKEN = 4
_PIXELS_PER_TOKEN = 900
# A chat format wraps each turn in its role and the marks of its start and end.
_FRAMING_TOKENS_TO_A_TURN = 6
# For an image of 1,568 pixels a side, which is the largest that is sent.
_MOST_TOKENS_TO_AN_IMAGE = 8_000
# gpt-4o-mini bills an image as 33 times the tokens that other models do.
_IMAGE_INFLATION = {"gpt-4o-mini": 33}


@dataclass(frozen=True)
class Tariff:
    """How one model's tokens turn into dollars."""

    model: ModelName
    stated: Price | None = None
    """The study's own price, which replaces the listed one."""
    service_tier: str | None = None
    is_embedder: bool = False

    @classmethod
    def of(cls, model: Model) -> Self:
        name = parse_name(model.name)
        price = _FREE if name.provider == "local" else model.price
        return cls(name, price, _service_tier(model))

    @classmethod
    def of_embedder(cls, name: ModelName) -> Self:
        return cls(name, _FREE if name.provider == "local" else None, is_embedder=True)

    def cost(self, usage: Any, served: Mapping[str, str] | None = None) -> float | None:
        """Dollars, or None if unknown.

        `usage` is pydantic-ai's or the price list's count of tokens, and `served` is what the
        provider says of the tier that it used.
        """
        if self.stated:
            return _dollars(self.stated, usage.input_tokens or 0, usage.output_tokens or 0)
        if not self.is_paid:
            return None
        asked = {"service_tier": self.service_tier} if self.service_tier else {}
        return listed_cost(self.model, usage, {**asked, **(served or {})})

    def estimate(self, input_tokens: int, output_tokens: int) -> float | None:
        """Dollars, or None if unknown."""
        if self.stated:
            return _dollars(self.stated, input_tokens, output_tokens)
        return _cached_cost(self, input_tokens, output_tokens)

    def ceiling(self, input_tokens: int, output_tokens: int) -> float:
        """What these tokens count as against the cap.

        Only the caller may raise the cap, so a study's own price can't go below the listed one.
        """
        estimated = self.estimate(input_tokens, output_tokens)
        listed = self._as_listed.estimate(input_tokens, output_tokens)
        if self.is_paid and estimated is None and listed is None:
            assumed = _DEAR_EMBEDDER if self.is_embedder else _DEAR_MODEL
            return _dollars(assumed, input_tokens, output_tokens)
        return max(estimated or 0.0, listed or 0.0)

    def against_cap(self, usage: Usage, at_most: float) -> float:
        """What a finished request counts as: `at_most`, if the provider reported no usage."""
        if usage.dollars is not None and not self.stated:
            return usage.dollars
        if usage.input_tokens is None:
            return at_most
        return self.ceiling(usage.input_tokens, usage.output_tokens or 0)

    @property
    def is_paid(self) -> bool:
        return self.model.provider not in _OWN_HARDWARE

    @property
    def caveat(self) -> str | None:
        """What the user should know of the cap on a paid model that the price list lacks."""
        if not self.is_paid:
            return None
        is_listed = self._as_listed.estimate(1, 1) is not None
        if is_listed:
            return self._tier_caveat
        price = self.stated or _DEAR_MODEL
        rates = f"${price.input:g} in and ${price.output:g} out for a million tokens"
        if self.stated:
            return f"The cap on {self.model} rests on the study's price: {rates}."
        return (
            f"The price of {self.model} is unknown, so the cap counts it at {rates}. Give its "
            "`price` in the study to have it counted exactly."
        )

    @property
    def _tier_caveat(self) -> str | None:
        factor = assumed_tier_factor(self.model, self.service_tier)
        if self.stated or factor <= 1:
            return None
        return (
            f"The price list has no {self.service_tier} price for {self.model}, so it is counted "
            f"at {factor:.2g} times the standard one."
        )

    @property
    def _as_listed(self) -> "Tariff":
        return replace(self, stated=None)

    def likely_tokens(self, prompt: Prompt) -> int:
        pixels = sum(image.width * image.height for image in prompt.images)
        for_images = pixels // _PIXELS_PER_TOKEN * self._image_inflation
        for_text = ceil(len(prompt.text.encode()) / _BYTES_PER_TOKEN)
        return for_text + for_images + _framing_tokens(prompt)

    def most_tokens(self, prompt: Prompt) -> int:
        # No tokenizer makes more tokens than the text has bytes.
        for_text = len(prompt.text.encode())
        for_images = len(prompt.images) * _MOST_TOKENS_TO_AN_IMAGE * self._image_inflation
        return for_text + for_images + _framing_tokens(prompt)

    @property
    def _image_inflation(self) -> int:
        for name, factor in _IMAGE_INFLATION.items():
            if name in self.model.name:
                return factor
        return 1


def total_cost(costs: Sequence[float | None]) -> float | None:
    """Unknown if any part is."""
    known = [cost for cost in costs if cost is not None]
    return sum(known, 0.0) if len(known) == len(costs) else None


def _service_tier(model: Model) -> str | None:
    for key, value in model.settings.items():
        # A study may write the key with its provider's prefix.
        if key.endswith("service_tier"):
            return str(value)
    return None


def _framing_tokens(prompt: Prompt) -> int:
    return _FRAMING_TOKENS_TO_A_TURN * len(prompt.turns)


def _dollars(price: Price, input_tokens: int, output_tokens: int) -> float:
    """A price is for a million tokens."""
    return (price.input * input_tokens + price.output * output_tokens) / 1e6


@lru_cache(maxsize=4096)
def _cached_cost(tariff: Tariff, input_tokens: int, output_tokens: int) -> float | None:
    """A study has thousands of prompts but few lengths, and each look-up is slow."""
    import genai_prices

    return tariff.cost(genai_prices.Usage(input_tokens=input_tokens, output_tokens=output_tokens))
