"""Providers' published prices, from the genai-prices package, which is slow to import."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from ssr_panel.models.names import ModelName

if TYPE_CHECKING:
    from genai_prices.types import AbstractUsage

# Multiples of the standard price, for a tier that the price list lacks. Google's priority tier
# costs 1.75 to 2 times as much.
_TIER_FACTORS = {"flex": 0.5, "priority": 2.0, "fast": 2.0}
_TIERED_PROVIDERS = ("openai", "azure", "google")


def listed_cost(
    model: ModelName, usage: "AbstractUsage", context: Mapping[str, str]
) -> float | None:
    """Dollars, or None if the list lacks the model. `context` can name a `service_tier`."""
    dollars = _look_up(model, usage, context)
    if dollars is None:
        return None
    return dollars * assumed_tier_factor(model, context.get("service_tier"))


def assumed_tier_factor(model: ModelName, tier: str | None) -> float:
    """What to multiply the list's figure by. It is 1 where the list has the tier's own price."""
    if tier not in _TIER_FACTORS or _lists_tier(model, tier):
        return 1.0
    if model.provider == "openrouter":
        # Only some of its routes have tiers, so no discount can be counted on.
        return max(1.0, _TIER_FACTORS[tier])
    same_model_at_openai = replace(model, provider="openai")
    if model.provider == "azure" and _lists_tier(same_model_at_openai, tier):
        return _listed_tier_factor(same_model_at_openai, tier)
    return _TIER_FACTORS[tier] if model.provider in _TIERED_PROVIDERS else 1.0


def _lists_tier(model: ModelName, tier: str) -> bool:
    # The list gives the standard price for a tier that it lacks.
    return _listed_tier_factor(model, tier) != 1


@cache
def _listed_tier_factor(model: ModelName, tier: str) -> float:
    """The list's price in this tier, as a multiple of its standard price."""
    import genai_prices

    usage = genai_prices.Usage(input_tokens=1000, output_tokens=100)
    standard = _look_up(model, usage, {})
    in_tier = _look_up(model, usage, {"service_tier": tier})
    return in_tier / standard if in_tier and standard else 1.0


def _look_up(model: ModelName, usage: "AbstractUsage", context: Mapping[str, str]) -> float | None:
    from genai_prices import calc_price

    try:
        price = calc_price(
            usage, model.name, provider_id=model.provider, price_context=dict(context)
        )
    except (LookupError, ValueError):
        return None
    return float(price.total_price)
