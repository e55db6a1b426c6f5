"""Whether a study gets the steps that its edition of the defaults adds to the spec's method."""

from collections.abc import Sequence

from ssr_panel.study.defaults import Defaults
from ssr_panel.study.examples import Examples, is_learned_by_default
from ssr_panel.study.language import ENGLISH
from ssr_panel.study.methods import BLEND, BUILT_IN, MethodTraits
from ssr_panel.study.scales import file_stem, is_built_in_name
from ssr_panel.study.schema import MappingName, Model, Study, Template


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


def mapping_for(
    study: Study, examples: Sequence[Examples | None], embedder: str, defaults: Defaults
) -> MappingName:
    """`examples` has those of each question."""
    if "mapping" in study.model_fields_set or not defaults.learns_from_examples:
        return study.mapping
    is_learned = any(is_learned_by_default(each, embedder) for each in examples)
    return "learned" if is_learned else study.mapping


def language_of(scale: str, study: Study, defaults: Defaults) -> str:
    """The version of a scale to ask in. A translation changes the prompts of a stored run."""
    if defaults.translations is None or not is_built_in_name(scale):
        return study.language
    is_translated = (file_stem(scale), study.language) in defaults.translations
    return study.language if is_translated else ENGLISH
