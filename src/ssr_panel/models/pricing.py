"""What requests cost: an estimate, a ceiling that is held against the cap, and the real figure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Self

from ssr_panel.models.names import ModelName, parse_name
from ssr_panel.models.protocols import Prompt, Usage
from ssr_panel.study.schema import Model, Price

if TYPE_CHECKING:
    from genai_prices.types import AbstractUsage

# What the cap assumes of a paid model that has no known price. It is never shown as a cost.
_DEAR_MODEL, _DEAR_EMBEDDER = Price(input=15, output=75), Price(input=0.5, output=0)
_FREE = Price(input=0, output=0)
_OWN_HARDWARE = ("local", "server", "ollama")
# Multiples of the standard price, for a tier that the price list lacks. Google's priority tier
# costs 1.75 to 2 times as much.
_TIER_FACTORS = {"flex": 0.5, "priority": 2.0, "fast": 2.0}
_TIERED_PROVIDERS = ("openai", "azure", "google")
_BYTES_PER_TOKEN = 4
_PIXELS_PER_TOKEN = 900
# A chat format wraps each turn in its role and the marks of its start and end.
_FRAMING_TOKENS_TO_A_TURN = 6
# The most that an image of 1,568 pixels a side counts as. gpt-4o-mini counts images 33-fold.
_IMAGE_TOKEN_CEILING, _INFLATION = 8_000, {"gpt-4o-mini": 33}


@dataclass(frozen=True)
class Tariff:
    model: ModelName
    stated: Price | None = None
    service_tier: str | None = None
    is_embedder: bool = False

    @classmethod
    def of(cls, model: Model) -> Self:
        name = parse_name(model.name)
        tiers = [
            str(value) for key, value in model.settings.items() if key.endswith("service_tier")
        ]
        return cls(
            name, _FREE if name.provider == "local" else model.price, next(iter(tiers), None)
        )

    @classmethod
    def of_embedder(cls, name: ModelName) -> Self:
        return cls(name, _FREE if name.provider == "local" else None, is_embedder=True)

    def cost(self, usage: "AbstractUsage", served: Mapping[str, str] | None = None) -> float | None:
        """Dollars, or None if unknown. `served` is what the provider says of the tier it used."""
        if self.stated:
            tokens = (getattr(usage, kind) or 0 for kind in ("input_tokens", "output_tokens"))
            return _at(self.stated, *tokens)
        if not self.is_paid:
            return None
        asked = {"service_tier": self.service_tier} if self.service_tier else {}
        context = {**asked, **(served or {})}
        dollars = _look_up(self.model, usage, context)
        if dollars is None:
            return None
        tier = context.get("service_tier")
        if _lists_tier(self.model, tier):
            return dollars
        return dollars * _unlisted_tier_factor(self.model, tier)

    def estimate(self, input_tokens: int, output_tokens: int) -> float | None:
        if self.stated:
            return _at(self.stated, input_tokens, output_tokens)
        return _listed(self, input_tokens, output_tokens)

    def ceiling(self, input_tokens: int, output_tokens: int) -> float:
        """What these tokens count as against the cap.

        Only the caller may raise the cap, so a study's own price can't go below the listed one.
        """
        known = [each.estimate(input_tokens, output_tokens) for each in (self, self._as_listed)]
        if known != [None, None] or not self.is_paid:
            return max(dollars or 0.0 for dollars in known)
        return _at(_DEAR_EMBEDDER if self.is_embedder else _DEAR_MODEL, input_tokens, output_tokens)

    def against_cap(self, usage: Usage, at_most: float) -> float:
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
        if self._as_listed.estimate(1, 1) is not None:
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
        factor = _unlisted_tier_factor(self.model, self.service_tier)
        if self.stated or factor <= 1 or _lists_tier(self.model, self.service_tier):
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
        for_text = -(-len(prompt.text.encode()) // _BYTES_PER_TOKEN)
        return for_text + for_images + _framing_tokens(prompt)

    def most_tokens(self, prompt: Prompt) -> int:
        # No tokenizer makes more tokens than the text has bytes.
        for_text = len(prompt.text.encode()) + _framing_tokens(prompt)
        return for_text + len(prompt.images) * _IMAGE_TOKEN_CEILING * self._image_inflation

    @property
    def _image_inflation(self) -> int:
        return next((times for name, times in _INFLATION.items() if name in self.model.name), 1)


def total_cost(costs: Sequence[float | None]) -> float | None:
    """Unknown if any part is."""
    return None if None in costs else sum(filter(None, costs), 0.0)


def _framing_tokens(prompt: Prompt) -> int:
    return _FRAMING_TOKENS_TO_A_TURN * len(prompt.turns)


def _at(price: Price, input_tokens: int, output_tokens: int) -> float:
    return (price.input * input_tokens + price.output * output_tokens) / 1e6


def _look_up(model: ModelName, usage: "AbstractUsage", context: Mapping[str, str]) -> float | None:
    from genai_prices import calc_price

    try:
        price = calc_price(
            usage, model.name, provider_id=model.provider, price_context=dict(context)
        )
    except (LookupError, ValueError):
        return None
    return float(price.total_price)


@cache
def _listed_tier_factor(model: ModelName, tier: str | None) -> float:
    """The list gives the standard price for a tier that it lacks, so that comes out as 1."""
    import genai_prices

    usage = genai_prices.Usage(input_tokens=1000, output_tokens=100)
    standard = _look_up(model, usage, {})
    in_tier = _look_up(model, usage, {"service_tier": tier}) if tier else None
    return in_tier / standard if in_tier and standard else 1.0


def _lists_tier(model: ModelName, tier: str | None) -> bool:
    return _listed_tier_factor(model, tier) != 1


def _unlisted_tier_factor(model: ModelName, tier: str | None) -> float:
    if tier not in _TIER_FACTORS:
        return 1.0
    if model.provider == "openrouter":
        # Only some of its routes have tiers, so no discount can be counted on.
        return max(1.0, _TIER_FACTORS[tier])
    at_openai = replace(model, provider="openai")
    if model.provider == "azure" and _lists_tier(at_openai, tier):
        return _listed_tier_factor(at_openai, tier)
    return _TIER_FACTORS[tier] if model.provider in _TIERED_PROVIDERS else 1.0


@lru_cache(maxsize=4096)
def _listed(tariff: Tariff, input_tokens: int, output_tokens: int) -> float | None:
    import genai_prices

    return tariff.cost(genai_prices.Usage(input_tokens=input_tokens, output_tokens=output_tokens))
