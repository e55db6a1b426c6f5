"""What a study gets where it is silent.

Defaults come in editions, and a run folder keeps the one that it began with. So a better default
never changes a stored run's numbers, or buys its answers again. Never change a released edition.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ssr_panel.study.blend import Blend
from ssr_panel.study.language import ENGLISH
from ssr_panel.study.methods import BLEND, BUILT_IN, MethodTraits

if TYPE_CHECKING:
    from ssr_panel.study.schema import Model, Study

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

    def uses_reference_price(self, study: "Study", models: Sequence["Model"]) -> bool:
        if study.reference_price is not None:
            return study.reference_price
        asks_for_the_spec = "prompt" in study.model_fields_set and study.prompt.is_the_specs
        if asks_for_the_spec or study.language != ENGLISH:
            return False
        return all(model.name in self.reference_price_for for model in models)

    def methods(self, study: "Study", models: Sequence["Model"]) -> list[MethodTraits]:
        leaves_it_open = study.model_fields_set.isdisjoint({"methods", "prompt", "mapping"})
        is_measured = all(model.name in self.blend_for for model in models)
        if leaves_it_open and is_measured and study.language == ENGLISH:
            return [BLEND]
        return [traits for name, traits in BUILT_IN.items() if name in study.methods]


EDITIONS = {
    1: Defaults(_SMOLLM2),
    2: Defaults(_SMOLLM3, reference_price_for=(_SMOLLM2, _SMOLLM3), blend_for=(_SMOLLM3,)),
}
LATEST = max(EDITIONS)
DEFAULT_MODEL = EDITIONS[LATEST].model
