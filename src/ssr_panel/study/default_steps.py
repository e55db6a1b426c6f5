"""Whether a study gets the steps that its edition of the defaults adds to the spec's method."""

from collections.abc import Sequence

from ssr_panel.study.defaults import Defaults
from ssr_panel.study.language import ENGLISH
from ssr_panel.study.methods import BLEND, BUILT_IN, MethodTraits
from ssr_panel.study.schema import Model, Study, Template


def uses_reference_price(study: Study, models: Sequence[Model], defaults: Defaults) -> bool:
    if study.reference_price is not None:
        return study.reference_price
    asks_for_the_spec = "prompt" in study.model_fields_set and study.prompt == Template()
    if asks_for_the_spec or study.language != ENGLISH:
        return False
    return all(model.name in defaults.reference_price_for for model in models)


def methods_for(study: Study, models: Sequence[Model], defaults: Defaults) -> list[MethodTraits]:
    leaves_it_open = study.model_fields_set.isdisjoint({"methods", "prompt", "mapping"})
    is_measured = all(model.name in defaults.blend_for for model in models)
    if leaves_it_open and is_measured and study.language == ENGLISH:
        return [BLEND]
    return [traits for name, traits in BUILT_IN.items() if name in study.methods]
