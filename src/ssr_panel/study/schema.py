"""The study as the user writes it. `docs/study-file.md` describes each key."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PrivateAttr,
    TypeAdapter,
    WrapValidator,
    model_validator,
)

from ssr_panel.errors import InputError
from ssr_panel.files import expand_home
from ssr_panel.images import IMAGE_SUFFIXES
from ssr_panel.study.defaults import DEFAULT_MODEL
from ssr_panel.study.language import ENGLISH, language_code
from ssr_panel.study.methods import BUILT_IN, SSR
from ssr_panel.study.prices import split_prices
from ssr_panel.study.section import OneOrMore, Section, Text, not_allowed
from ssr_panel.study.yaml_file import Origin, read_yaml

MOST_PERSONAS = 100_000
MOST_CONCEPTS = 2_000
_SYSTEM_OPENING = (
    "You are participating in a consumer research survey. {persona}\n\n"
    "You will be shown a product concept and asked about your {topic}. "
)
_RESPOND_NATURALLY = "Respond naturally and briefly as this person would."
_THINK_OF_HABITS = (
    "Think of this person's everyday tastes, habits and experience, and answer briefly as "
    "they would."
)
_FILE_NAME = re.compile(r"\S+\.(png|jpe?g|webp|gif|pdf|pptx?|docx?|txt)", re.I)
_PRICE_PLACEHOLDER = re.compile(r"\{ ?price ?\}", re.I)


def _method_name(typed: object) -> str:
    name = str(typed).lower()
    if name not in BUILT_IN:
        *others, last = (f"'{known}'" for known in BUILT_IN)
        raise not_allowed(name, f"It should be {', '.join(others)} or {last}.")
    return name


def _share_as_a_number(typed: object) -> str:
    """From "12,5 %" to "12.5"."""
    return str(typed).rstrip("% ").replace(",", ".")


Language = Annotated[str, AfterValidator(language_code)]
MethodName = Annotated[str, BeforeValidator(_method_name)]
MappingName = Literal["paper", "ordinal", "learned"]
Share = Annotated[float, BeforeValidator(_share_as_a_number), Field(ge=0)]


def repeated(names: Iterable[str]) -> str | None:
    """The first name that stands twice, whatever its case."""
    names = list(names)
    counts = Counter(name.casefold() for name in names)
    return next((name for name in names if counts[name.casefold()] > 1), None)


def _text_to_show(text: str) -> str:
    """With one spelling of {price}."""
    if _FILE_NAME.fullmatch(text):
        raise InputError(
            f"'{text}' is a file's name, and would be shown as text.",
            "Write the text out, or give a PNG, JPEG or WebP file as `image`.",
        )
    return _PRICE_PLACEHOLDER.sub("{price}", text)


Shown = Annotated[Text, AfterValidator(_text_to_show)]


class Context(Section):
    text: Shown | None = None
    image: Path | None = None

    @classmethod
    def from_text(cls, text: str) -> Mapping[str, object]:
        if text.lower().endswith(IMAGE_SUFFIXES):
            return {"image": text}
        return {"text": text}

    @model_validator(mode="after")
    def _has_no_price(self) -> Self:
        if "{price}" in (self.text or ""):
            raise InputError(
                "nothing fills {price} in the context.", "Move it to a concept's text."
            )
        return self


class Concept(Section):
    """A product idea, as text, an image or both. Respondents never see its `name`."""

    name: Text
    text: Shown | None = None
    image: Path | None = None
    prices: Annotated[OneOrMore[Text], BeforeValidator(split_prices)] = ()

    @model_validator(mode="after")
    def _can_be_shown(self) -> Self:
        if not (self.text or self.image):
            raise InputError(f"'{self.name}' has nothing to show.", "Give it `text` or an `image`.")
        if "{price}" in (self.text or "") and not self.prices:
            raise InputError(
                f"'{self.name}' says {{price}} but has no `prices`.",
                "Add them, or write the price.",
            )
        if price := repeated(self.prices):
            raise InputError(f"'{self.name}' lists the price {price} twice.", "Remove one.")
        return self


Concepts = Annotated[OneOrMore[Concept], Field(min_length=1)]
_CONCEPTS: TypeAdapter[Concepts] = TypeAdapter(Concepts)


def _concepts_or_path(value: object, _: object) -> Concepts | Path:
    # Left to itself, a union reports the errors of both of its branches.
    if isinstance(value, str | os.PathLike):
        return Path(value)
    return _CONCEPTS.validate_python(value)


class Question(Section):
    """A question, and the scale that its answers are rated on."""

    name: Text
    text: Text | None = None
    wordings: OneOrMore[Text] = ()
    topic: Text | None = None
    scale: Text | None = None
    anchors: tuple[tuple[Text, ...], ...] | None = None
    labels: tuple[Text, ...] | None = None

    @classmethod
    def from_text(cls, text: str) -> Mapping[str, object]:
        return {"name": Path(text).stem, "scale": text}

    @model_validator(mode="after")
    def _has_one_scale(self) -> Self:
        if self.scale and self.anchors:
            raise InputError(f"'{self.name}' has both `scale` and `anchors`.", "Keep one.")
        if self.anchors and not (self.text or self.wordings):
            raise InputError(f"'{self.name}' has no question to ask.", "Add its `text`.")
        return self


class Panel(Section):
    """Who answers. By default, US adults."""

    size: int | None = Field(None, ge=1, le=MOST_PERSONAS)
    seed: int = Field(1, ge=0)
    filter: dict[Text, Annotated[OneOrMore[Text], Field(min_length=1)]] = Field(
        default_factory=dict
    )
    shares: dict[Text, dict[Text, Share]] = Field(default_factory=dict)
    audience: Text | None = None
    population: Path | None = None
    file: Path | None = None
    survey: Path | None = None
    attributes: OneOrMore[Text] = ()
    weight: Text | None = None
    demographics: bool = True

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        keys = ("file", "survey", "population", "shares", "filter", "attributes", "weight")
        given = [key for key in keys if getattr(self, key)]
        if given and not self.demographics:
            raise InputError(f"`demographics: false` leaves no use for `{given[0]}`.", "Keep one.")
        is_listed = self.file or self.survey
        sources = [key for key in given if key in ("file", "survey", "population", "shares")]
        if is_listed and len(sources) > 1:
            raise InputError(
                f"`{sources[0]}` lists the personas, so `{sources[1]}` can't apply.", "Keep one."
            )
        if (self.attributes or self.weight) and not (is_listed or self.population):
            raise InputError(
                "`attributes` and `weight` name columns of a `file`.",
                "Add the file, or give a new attribute under `shares`.",
            )
        return self

    @model_validator(mode="after")
    def _has_plain_ages(self) -> Self:
        ages = next((wanted for key, wanted in self.filter.items() if key.lower() == "age"), ())
        if len(ages) != 2 or not all(age.isdigit() for age in ages):
            return self
        first, second = ages
        if int(second) - int(first) > 1:
            raise InputError(
                f"the ages {first} and {second} could be two ages or a range.",
                f"Write the range {first}-{second}, or the two ages from the older down.",
            )
        return self


class Template(Section):
    """The two messages that a respondent gets. The defaults are the method's own."""

    system: Text = _SYSTEM_OPENING + _RESPOND_NATURALLY
    user: Text = (
        "[Product concept: {concept}]\n\n{question}\n\nReply briefly to any questions posed to you."
    )

    @classmethod
    def from_text(cls, text: str) -> Mapping[str, object]:
        if text == "spec":
            return {}
        if text == "habits":
            return {"system": _SYSTEM_OPENING + _THINK_OF_HABITS}
        raise InputError("this should be spec, habits, or the keys `system` and `user`.")


class Price(Section):
    """Dollars for a million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)


class Model(Section):
    name: Text
    settings: dict[Text, Any] = Field(default_factory=dict)
    price: Price | None = None

    @classmethod
    def from_text(cls, text: str) -> Mapping[str, object]:
        return {"name": text}

    @property
    def answer_settings(self) -> dict[str, Any]:
        """The settings without the tier, which changes what an answer costs, not what it says."""
        return {key: value for key, value in self.settings.items() if "service_tier" not in key}


class Study(Section):
    """What to ask, of whom, and with which models. Takes the keys of a study file."""

    title: Text = "Concept test"
    context: Context | None = None
    concepts: Annotated[Concepts | Path, WrapValidator(_concepts_or_path)]
    pdf_as: Literal["image", "text"] = "image"
    benchmark: Text | None = None
    margin: float = Field(0.1, ge=0, le=10)
    shortlist: int | None = Field(None, ge=1)
    questions: Annotated[OneOrMore[Question], Field(min_length=1)] = (
        Question(name="purchase_intent"),
    )
    panel: Panel = Panel()
    language: Language = ENGLISH
    encoding: Text | None = None
    prompt: Template = Template()
    reference_price: bool | None = None
    model: Annotated[OneOrMore[Model], Field(min_length=1)] = (Model(name=DEFAULT_MODEL),)
    embedder: Text | None = None
    methods: Annotated[OneOrMore[MethodName], Field(min_length=1)] = (SSR.name,)
    mapping: MappingName = "paper"
    calibration: Path | None = None
    frame: Path | None = None
    samples: int = Field(2, ge=1, le=100)
    temperature: float = Field(0.5, ge=0, le=2)
    top_p: float = Field(0.9, gt=0, le=1)
    max_tokens: int = Field(200, ge=1, le=32_000)

    _origin: Origin = PrivateAttr(default_factory=Origin)

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        """Load a study file. Paths in it are relative to the file."""
        values, origin = read_yaml(expand_home(path), most_concepts=MOST_CONCEPTS)
        if not isinstance(values, dict):
            raise InputError(
                f"{path} is not a study: it has no `concepts`.", "`ssr init` writes one."
            )
        return cls.at_origin(values, origin)

    @classmethod
    def at_origin(cls, values: object, origin: Origin) -> Self:
        study = cls.parse(values, origin)
        study._origin = origin
        return study

    def changed(self, **keys: object) -> Self:
        """With the keys that are not None in place of its own."""
        given = {key: value for key, value in keys.items() if value is not None}
        checked = type(self).parse({"concepts": self.concepts, **given}, Origin())
        return self.model_copy(update={key: getattr(checked, key) for key in given})

    def to_yaml(self) -> str:
        """As a study file, with only the keys that were given."""
        keys = self._for_yaml(self)
        return yaml.safe_dump(keys, sort_keys=False, allow_unicode=True, width=1_000)

    def _for_yaml(self, value: object) -> object:
        if isinstance(value, Path):
            return self._path_to_share(value)
        if isinstance(value, Section):
            given = value.model_fields_set
            return {key: self._for_yaml(item) for key, item in value if key in given}
        if isinstance(value, Mapping):
            return {key: self._for_yaml(item) for key, item in value.items()}
        if isinstance(value, tuple | list):
            return [self._for_yaml(item) for item in value]
        return value

    def _path_to_share(self, path: Path) -> str:
        """Only the name of a file outside the study's folder, since its path may be private."""
        if not path.is_absolute():
            return path.as_posix()
        folder = self.find(Path()).resolve()
        if path.is_relative_to(folder):
            return path.relative_to(folder).as_posix()
        return path.name

    def find(self, path: Path) -> Path:
        """Where a file that the study names lies."""
        return self._origin.resolve(path)

    @contextmanager
    def at(self, *location: str | int, unless: object = None) -> Iterator[None]:
        """Place any input error at these keys, `unless` the caller gave a value in their stead.

        An error that has keys but no place yet lies at those keys under these.
        """
        try:
            yield
        except InputError as error:
            if unless:
                raise
            if not error.place:
                location += error.location
            raise error.within(self._origin.place(location), location) from None
