"""Scales: a question, a label for each point, and sets of anchor statements from low to high."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from ssr_panel.errors import InputError, suggest
from ssr_panel.study.schema import repeated
from ssr_panel.study.section import Section, Text
from ssr_panel.study.yaml_file import read_yaml

_BUILT_IN = Path(__file__).parent / "data" / "scales"
_FEWEST_POINTS, _MOST_POINTS = 2, 11


class Scale(Section):
    question: Text | None = None
    topic: Text = "opinion of it"
    """Completes the prompt's "asked about your ..."."""
    labels: tuple[Text, ...] | None = None
    anchors: tuple[tuple[Text, ...], ...] = Field(min_length=1, max_length=100)

    @property
    def points(self) -> int:
        return len(self.anchors[0])

    @model_validator(mode="after")
    def _has_even_sets(self) -> Self:
        if not _FEWEST_POINTS <= self.points <= _MOST_POINTS:
            raise ValueError(
                f"a scale has {_FEWEST_POINTS} to {_MOST_POINTS} points, not {self.points}. Give "
                "`anchors` as a list of sets, each a list of statements from low to high."
            )
        for number, statements in enumerate(self.anchors, start=1):
            if len(statements) != self.points:
                raise ValueError(
                    f"anchor set {number} has {len(statements)} statements, but set 1 has "
                    f"{self.points}. Give one for each point, in quotes if it holds a comma."
                )
            if statement := repeated(statements):
                raise ValueError(f"anchor set {number} has '{statement}' twice. Reword one.")
        if self.labels and len(self.labels) != self.points:
            raise ValueError(f"{len(self.labels)} labels for {self.points} points. Give one each.")
        return self


def built_in_scales() -> list[str]:
    return sorted(path.stem for path in _BUILT_IN.glob("*.yaml"))


def load_scale(name: str, find: Callable[[Path], Path] = Path) -> Scale:
    """A built-in scale by name, or a scale file by path."""
    if name.lower().endswith((".yaml", ".yml")):
        path = find(Path(name))
    elif name in built_in_scales():
        path = _BUILT_IN / f"{name}.yaml"
    else:
        raise InputError(
            f"unknown scale '{name}'. {suggest(name, built_in_scales())} For a scale of your own, "
            "give a .yaml file or `anchors`."
        )
    return Scale.parse(*read_yaml(path))
