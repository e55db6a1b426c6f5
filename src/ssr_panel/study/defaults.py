"""What a study gets where it is silent.

Defaults come in editions, and a run folder keeps the one that it began with. So a better default
never changes a stored run's numbers, or buys its answers again. Never change a released edition.
"""

from dataclasses import dataclass

from ssr_panel.study.blend import Blend

_SMOLLM2 = "local:HuggingFaceTB/SmolLM2-1.7B-Instruct"
_SMOLLM3 = "local:HuggingFaceTB/SmolLM3-3B"
# Chosen with SmolLM3, on the development halves of benchmarks/end_to_end.py.
_FIRST_BLEND = Blend(words_weight=0.5, odds_weight=0.3, price_weight=0.6, doubt=0.1, narrowing=0.6)


@dataclass(frozen=True)
class Defaults:
    """A step is on by default only for a model that it was seen to help, in English."""

    model: str
    reference_price_for: tuple[str, ...] = ()
    blend_for: tuple[str, ...] = ()
    blend: Blend = _FIRST_BLEND
    learns_from_examples: bool = False
    codes_stored_answers: bool = False
    """Whether a run that has all of its answers but no codes is coded, which sends requests."""
    translations: tuple[tuple[str, str], ...] | None = None
    """Each built-in scale and language that it had a translation for. None stands for all."""


EDITIONS = {
    1: Defaults(
        _SMOLLM2, translations=(("purchase_intent", "de"), ("liking", "de"), ("satisfaction", "de"))
    ),
    2: Defaults(
        _SMOLLM3,
        reference_price_for=(_SMOLLM2, _SMOLLM3),
        blend_for=(_SMOLLM3,),
        learns_from_examples=True,
        codes_stored_answers=True,
    ),
}
LATEST = max(EDITIONS)
DEFAULT_MODEL = EDITIONS[LATEST].model
