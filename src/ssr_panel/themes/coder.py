"""What a coder does: it reads texts, and says which codes each gives and in which words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from ssr_panel.themes.frame import Code
from ssr_panel.themes.results import Kind, Quote

Texts = Sequence[str]
"""All that one voice said. A voice is a persona, or a row of a file."""


@dataclass(frozen=True)
class Mention:
    """One text giving one code."""

    code: Code
    kind: Kind
    quote: Quote
    """The text, and the words in it that support the code."""
    typicality: float = 1.0
    """How good an example of the code those words are, up to 1. The best ones are quoted."""


Coding = Mapping[int, Sequence[Mention]]
"""The mentions of each voice that was read, by the voice's position in its group.

A coder may read only a random sample. A voice that it read and that gives no code has an empty
list, and counts in the base. A voice that it did not read is absent.
"""


class Coder(Protocol):
    def code(self, groups: Sequence[Sequence[Texts]]) -> Sequence[Coding]:
        """A coding for each group of voices, in order. It may add codes that its frame lacks."""
