"""A study with every file read and every name resolved. Later stages see only this."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ssr_panel.errors import InputError, suggest
from ssr_panel.images import Image, count_pdf_pages, read_image
from ssr_panel.study.blend import Blend
from ssr_panel.study.calibration import Correction
from ssr_panel.study.code_frame import CodeFrame
from ssr_panel.study.code_frame_file import read_frame
from ssr_panel.study.concepts import Stimulus, load_stimuli, with_asking_prices
from ssr_panel.study.default_steps import (
    language_of,
    mapping_for,
    methods_for,
    uses_reference_price,
)
from ssr_panel.study.defaults import EDITIONS, LATEST, Defaults
from ssr_panel.study.examples import Examples, is_learned_by_default
from ssr_panel.study.language import ENGLISH, local_embedder
from ssr_panel.study.methods import BLEND, SSR, MethodTraits
from ssr_panel.study.panel import DrawnPanel, described_for_odds, draw_panel
from ssr_panel.study.scales import Scale, load_scale
from ssr_panel.study.schema import MappingName, Model, Question, Study, Template, repeated
from ssr_panel.tables.cells import column_key

OPENAI_EMBEDDER = "openai:text-embedding-3-small"
PLACEHOLDER = re.compile(r"\{(\w[\w ]*)\}")

MOST_ANSWERS = 2_000_000


@dataclass(frozen=True)
class Item:
    """A question as it is asked."""

    name: str
    text: str
    topic: str
    labels: tuple[str, ...]
    anchors: tuple[tuple[str, ...], ...]
    start: int = 1
    has_own_labels: bool = field(default=False, compare=False)
    """False if the first anchor set stands in for them. It shapes no result, so isn't stored."""
    reference_price: bool = False
    """Whether a persona guesses the price first, and is told how the real one compares."""
    examples: Examples | None = None
    """Set only where the study's mapping learns from them."""

    @property
    def end(self) -> int:
        return self.start + len(self.labels) - 1


@dataclass(frozen=True)
class Design:
    title: str
    context_text: str | None
    context_image: Image | None
    stimuli: tuple[Stimulus, ...]
    benchmark: str | None
    items: tuple[Item, ...]
    panel: DrawnPanel
    seed: int
    template: Template
    models: tuple[Model, ...]
    embedder: str
    samples: int
    temperature: float
    top_p: float
    max_tokens: int
    language: str = ENGLISH
    mapping: MappingName = "paper"
    methods: tuple[MethodTraits, ...] = (SSR,)
    corrections: tuple[Correction, ...] = ()
    margin: float = 0.1
    shortlist: int | None = None
    study_file: str | None = None
    """The study as it was run, in YAML."""
    defaults: int = 1
    """The edition that filled in what the study left unsaid."""
    blend: Blend | None = None
    frame: CodeFrame | None = None

    @property
    def stimulus_to_beat(self) -> Stimulus | None:
        """The benchmark, at its first price."""
        return next((each for each in self.stimuli if each.concept == self.benchmark), None)

    @property
    def questions(self) -> list[Item]:
        """Each in its first wording."""
        first: dict[str, Item] = {}
        for item in self.items:
            first.setdefault(item.name, item)
        return list(first.values())

    @property
    def methods_in_words(self) -> set[str]:
        """The names of those whose answers are quoted."""
        names = {method.name for method in self.methods if method.in_words}
        # These two rate the same answers.
        return names - {SSR.name} if BLEND.name in names else names

    @property
    def uses_embedder(self) -> bool:
        return any(method.uses_embedder for method in self.methods)

    @property
    def images(self) -> set[Image]:
        shown = (self.context_image, *(stimulus.image for stimulus in self.stimuli))
        return {image for image in shown if image}

    @property
    def shape(self) -> tuple[int, int, int, int, int]:
        """How many models, personas, questions, stimuli and samples there are."""
        personas = self.panel.personas
        return len(self.models), len(personas), len(self.items), len(self.stimuli), self.samples


def resolve(
    study: Study,
    *,
    models: Sequence[str] = (),
    embedder: str | None = None,
    methods: Sequence[MethodTraits] = (),
    edition: int = LATEST,
) -> Design:
    """Check the study as a whole. What is given beside it takes the place of its own."""
    with study.at("questions"):
        if name := repeated(question.name for question in study.questions):
            raise InputError(
                f"the question name '{name}' is used twice.", "Give each its own name."
            )
    defaults = EDITIONS[edition]
    chosen = _models(study, models, defaults)
    with_reference_price = uses_reference_price(study, chosen, defaults)
    items = []
    for at, question in enumerate(study.questions):
        with study.at("questions", at):
            items += _items(question, study, with_reference_price, defaults)
    methods = methods or methods_for(study, chosen, defaults)
    # Drawing pages and personas is slow, so the size is checked as soon as each part is known.
    repeats = len(chosen) * len(items) * study.samples * len(methods)
    if isinstance(study.concepts, Path) and study.concepts.suffix.lower() == ".pdf":
        with study.at("concepts"):
            pages = count_pdf_pages(study.find(study.concepts))
        _check_size(repeats * pages * (study.panel.size or 1))
    stimuli = load_stimuli(study)
    if any(item.reference_price for item in items):
        stimuli = with_asking_prices(stimuli)
    _check_size(repeats * len(stimuli) * (study.panel.size or 1))
    names = [stimulus.concept for stimulus in stimuli]
    with study.at("benchmark"):
        if study.benchmark and study.benchmark not in names:
            hint = suggest(study.benchmark, names)
            raise InputError(f"no concept is named '{study.benchmark}'.", hint)
    with study.at("panel"):
        panel = draw_panel(study, names)
    _check_size(repeats * len(stimuli) * len(panel.personas))
    with study.at("prompt"):
        _check_template(study.prompt, panel, study.questions)
    context = study.context
    with study.at("context"):
        context_image = read_image(study.find(context.image)) if context and context.image else None
    with study.at("frame"):
        frame = study.frame and read_frame(study.find(study.frame), encoding=study.encoding)

    own_embedder = study.embedder or default_embedder(chosen, study.language)
    embedder = embedder or _beside_study(own_embedder, study)
    mapping = mapping_for(study, [item.examples for item in items], embedder, defaults)
    items = [_with_examples_in_use(item, study, mapping, embedder) for item in items]
    if BLEND in methods:
        with study.at("methods"):
            _check_odds(chosen)
        panel = described_for_odds(panel, study.panel)
    return Design(
        title=study.title,
        context_text=context.text if context else None,
        context_image=context_image,
        stimuli=stimuli,
        benchmark=study.benchmark,
        items=tuple(items),
        panel=panel,
        seed=study.panel.seed,
        template=study.prompt,
        models=chosen,
        embedder=embedder,
        samples=study.samples,
        temperature=study.temperature,
        top_p=study.top_p,
        max_tokens=study.max_tokens,
        language=study.language,
        mapping=mapping,
        methods=tuple(methods),
        margin=study.margin,
        shortlist=study.shortlist,
        defaults=edition,
        blend=defaults.blend if BLEND in methods else None,
        frame=frame or None,
    )


def _with_examples_in_use(item: Item, study: Study, mapping: MappingName, embedder: str) -> Item:
    """One question's own examples don't bring another's built-in ones to an unmeasured embedder."""
    is_chosen = "mapping" in study.model_fields_set
    is_used = mapping == "learned" and (is_chosen or is_learned_by_default(item.examples, embedder))
    return item if is_used else replace(item, examples=None)


def _check_odds(models: Sequence[Model]) -> None:
    for model in models:
        if not model.name.startswith("local:"):
            raise InputError(
                f"blend needs a model's own odds, which {model.name} doesn't give.",
                "Use the method ssr, or a local: model.",
            )


def default_embedder(models: Sequence[Model], language: str) -> str:
    """OpenAI's if the answers come from there anyway. Otherwise they stay on this machine."""
    if all(model.name.startswith("openai:") for model in models):
        return OPENAI_EMBEDDER
    return local_embedder(language)


def _check_size(answers: int) -> None:
    if answers > MOST_ANSWERS:
        raise InputError(
            f"The study needs {answers:,} answers, and a run holds at most {MOST_ANSWERS:,}.",
            "Use fewer personas, or split the concepts.",
        )


def _items(
    question: Question, study: Study, with_reference_price: bool, defaults: Defaults
) -> list[Item]:
    """One for each wording."""
    if question.anchors is not None:
        scale = Scale(anchors=question.anchors)
    else:
        name = question.scale or question.name
        scale = load_scale(name, study.find, language=language_of(name, study, defaults))
    texts = list(dict.fromkeys(filter(None, (question.text or scale.question, *question.wordings))))
    if not texts:
        raise InputError(f"'{question.name}' has no question to ask.", "Add its `text`.")
    if unfilled := PLACEHOLDER.search(" ".join(texts)):
        raise InputError(f"nothing fills {unfilled[0]} in a question.", "Write the words out.")
    own_labels = question.labels or scale.labels
    labels = Scale(anchors=scale.anchors, labels=own_labels).point_labels
    topic = question.topic or scale.topic
    return [
        Item(
            question.name,
            text,
            topic,
            labels,
            scale.anchors,
            scale.start,
            has_own_labels=bool(own_labels),
            reference_price=with_reference_price and scale.weighs_price,
            examples=scale.examples_in_order,
        )
        for text in texts
    ]


def _check_template(template: Template, panel: DrawnPanel, questions: Sequence[Question]) -> None:
    """A template that left out what varies would give the same prompt to everyone."""
    in_system = set(map(column_key, PLACEHOLDER.findall(template.system)))
    in_user = set(map(column_key, PLACEHOLDER.findall(template.user)))
    used, attributes = in_system | in_user, panel.attributes
    known = ("persona", "topic", "concept", "question", "audience", *attributes)
    for name in sorted(used.difference(known)):
        raise InputError(f"nothing fills {{{name}}}.", suggest(name, known))
    if "concept" in in_system or "concept" not in in_user:
        raise InputError(
            "the concept is shown in the `user` message.", "Put {concept} there alone."
        )
    if "question" not in used and list(questions) != list(Study.model_fields["questions"].default):
        raise InputError("the study's questions would never be asked.", "Add {question}.")
    if "persona" in used:
        return
    if attributes and used.isdisjoint(attributes):
        raise InputError(
            "the persona would never reach the model.",
            "Add {persona}, or set `panel.demographics: false`.",
        )
    if panel.audience and "audience" not in used:
        raise InputError(
            "the audience would never reach the model.", "Add {persona} or {audience}."
        )


def _models(study: Study, names: Sequence[str], defaults: Defaults) -> tuple[Model, ...]:
    listed = study.model if "model" in study.model_fields_set else [Model(name=defaults.model)]
    own = tuple(
        model.model_copy(update={"name": _beside_study(model.name, study)}) for model in listed
    )
    by_name = {model.name: model for model in own}
    chosen = tuple(by_name.get(name) or Model(name=name) for name in names) or own
    with study.at("model"):
        if name := repeated(model.name for model in chosen):
            raise InputError(f"the model '{name}' is listed twice.", "Remove one.")
    return chosen


def _beside_study(model: str, study: Study) -> str:
    """A `local:` folder is relative to the study file, like any other path."""
    provider, _, name = model.partition(":")
    if provider == "local" and name and (folder := study.find(Path(name))).is_dir():
        return f"local:{folder.resolve()}"
    return model
