"""A code frame: the named reasons that texts are sorted under."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ssr_panel.study.yaml_file import read_yaml
from ssr_panel.themes.results import Kind

_USUAL_REASONS = Path(__file__).with_name("reasons.yaml")


@dataclass(frozen=True)
class Code:
    name: str
    definition: str | None = None
    examples: tuple[str, ...] = ()
    """Ways in which people put it."""
    kind: Kind | None = None
    """Set where the name itself takes a side, as "Too expensive" does and "Price" does not."""
    is_quoted: bool = False
    """Whether the name is a respondent's own words."""


@dataclass(frozen=True)
class CodeFrame:
    codes: tuple[Code, ...]
    verdicts: tuple[str, ...] = ()
    """Examples of what says yes, no or maybe without a reason, and so gets no code."""


def usual_reasons() -> CodeFrame:
    """The built-in frame, of the likes and objections that recur in any category."""
    listed: Any = read_yaml(_USUAL_REASONS)[0]
    sections: dict[str, Kind] = {"likes": "like", "objections": "objection"}
    codes = []
    for section, kind in sections.items():
        for name, examples in listed[section].items():
            codes.append(Code(name, examples=tuple(examples), kind=kind))
    return CodeFrame(tuple(codes), tuple(listed["verdicts"]))
