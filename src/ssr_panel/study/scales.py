"""Scales: a question, a label for each point, and sets of anchor statements from low to high."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Self

import yaml
from pydantic import Field, ValidationError, field_validator, model_validator

from ssr_panel.errors import InputError, suggest
from ssr_panel.files import expand_home
from ssr_panel.study.examples import Examples
from ssr_panel.study.language import ENGLISH
from ssr_panel.study.scale_table import read_scale_table
from ssr_panel.study.schema import Language, repeated
from ssr_panel.study.section import Section, Text
from ssr_panel.study.yaml_file import Origin, read_yaml

FEWEST_POINTS, MOST_POINTS = 2, 11
FEWEST_EXAMPLES, MOST_EXAMPLES = 2, 20_000
_BUILT_IN = Path(__file__).parent / "data" / "scales"


class Scale(Section):
    question: Text | None = None
    topic: Text = "opinion of it"
    """Completes the prompt's "asked about your ..."."""
    labels: tuple[Text, ...] | None = None
    anchors: tuple[tuple[Text, ...], ...] = Field(min_length=1, max_length=100)
    examples: Text | dict[int, tuple[Text, ...]] | None = None
    """Natural answers by their point, or the name of a built-in scale whose examples apply."""
    start: int = Field(1, ge=-10, le=1)
    """The number of the lowest point."""
    weighs_price: bool = False
    """Whether an answer turns on the price, so that a study may give it a reference price."""
    uninformative: tuple[Text, ...] = ()
    """Whole texts that say nothing on this scale, though they would on another."""
    languages: dict[Language, "Scale"] = Field(default_factory=dict)

    @property
    def points(self) -> int:
        return len(self.anchors[0])

    @property
    def point_labels(self) -> tuple[str, ...]:
        """The first set stands in where the scale has no labels."""
        return self.labels or self.anchors[0]

    @model_validator(mode="after")
    def _has_even_sets(self) -> Self:
        if not FEWEST_POINTS <= self.points <= MOST_POINTS:
            raise InputError(
                f"a scale has {FEWEST_POINTS} to {MOST_POINTS} points, not {self.points}.",
                "Give `anchors` as a list of sets, each a list of statements from low to high.",
            )
        for number, statements in enumerate(self.anchors, start=1):
            if len(statements) != self.points:
                raise InputError(
                    f"anchor set {number} has {len(statements)} statements, but set 1 has "
                    f"{self.points}.",
                    "Give one for each point, in quotes if it holds a comma.",
                )
            if statement := repeated(statements):
                raise InputError(f"anchor set {number} has '{statement}' twice.", "Reword one.")
        if self.labels and len(self.labels) != self.points:
            raise InputError(
                f"{len(self.labels)} labels for {self.points} points.", "Give one each."
            )
        for code, version in self.languages.items():
            if version.points != self.points:
                raise InputError(
                    f"'{code}' has {version.points} points.", f"Give it {self.points}."
                )
        return self

    @field_validator("examples", mode="wrap")
    @classmethod
    def _are_lists_by_point(cls, given: object, validate: Callable[[object], object]) -> object:
        try:
            return validate(given)
        except ValidationError:
            raise InputError(
                "the examples should be a list of answers under each point's number.",
                "Write them as 1: [Awful, Never again], with a line for each point.",
            ) from None

    @model_validator(mode="after")
    def _has_examples_of_each_point(self) -> Self:
        if isinstance(self.examples, str) and self.examples not in built_in_scales():
            hint = suggest(self.examples, built_in_scales())
            raise InputError(f"no built-in scale '{self.examples}' has examples to lend.", hint)
        if not isinstance(self.examples, dict):
            return self
        points = range(self.start, self.start + self.points)
        for point in sorted({*points, *self.examples}):
            if point not in points:
                raise InputError(
                    f"there are examples of {point}, which is not on the scale.",
                    f"Number them from {points[0]} to {points[-1]}.",
                )
            if len(self.examples.get(point, ())) < FEWEST_EXAMPLES:
                raise InputError(
                    f"point {point} has too few examples.",
                    f"Give each point at least {FEWEST_EXAMPLES}, and better 20 or more.",
                )
        if sum(map(len, self.examples.values())) > MOST_EXAMPLES:
            raise InputError(f"a scale has at most {MOST_EXAMPLES:,} examples.", "Remove some.")
        return self

    @property
    def examples_in_order(self) -> Examples | None:
        if isinstance(self.examples, dict):
            return tuple(self.examples[point] for point in sorted(self.examples))
        return self.examples

    def in_language(self, code: str) -> Self:
        """With whatever the scale has in that language."""
        version = self.languages.get(code)
        if version is None:
            return self.model_copy()
        translated = {key: getattr(version, key) for key in version.model_fields_set}
        return self.model_copy(update=translated)

    def to_yaml(self) -> str:
        """As a scale file, without its other languages."""
        keys = self.model_dump(mode="json", exclude_defaults=True, exclude={"languages"})
        if isinstance(self.examples, dict):
            keys["examples"] = {point: list(texts) for point, texts in self.examples.items()}
        return yaml.safe_dump(keys, sort_keys=False, allow_unicode=True, width=1_000)


def built_in_scales() -> list[str]:
    return sorted(path.stem for path in _BUILT_IN.glob("*.yaml"))


def is_built_in(anchors: tuple[tuple[str, ...], ...], labels: tuple[str, ...] | None) -> bool:
    for name in built_in_scales():
        scale = _built_in(name)
        translations = [scale.in_language(code) for code in scale.languages]
        for version in (scale, *translations):
            if anchors == version.anchors and labels in (None, version.labels):
                return True
    return False


@cache
def _built_in(name: str) -> Scale:
    return _read_scale_file(_BUILT_IN / f"{name}.yaml").model_copy(update={"examples": name})


def _read_scale_file(path: Path) -> Scale:
    values, origin = read_yaml(path)
    return Scale.parse(values, origin)


def is_built_in_name(name: str) -> bool:
    return file_stem(name) in built_in_scales()


def file_stem(name: str) -> str:
    return name.strip().casefold().replace("-", "_").replace(" ", "_")


def load_scale(
    name: str,
    find: Callable[[Path], Path] = expand_home,
    *,
    language: str = ENGLISH,
) -> Scale:
    """A built-in scale by name, or a scale file or table by path."""
    if is_built_in_name(name):
        return _built_in(file_stem(name)).in_language(language)
    if not Path(name).suffix:
        raise InputError(
            f"unknown scale '{name}'.",
            f"{suggest(name, built_in_scales())} For a scale of your own, give a .yaml file, a "
            "table or `anchors`.",
        )
    path = find(Path(name))
    if path.suffix.lower() in (".yaml", ".yml"):
        return _read_scale_file(path).in_language(language)
    return Scale.parse(read_scale_table(path), Origin(path))
