"""What an embedder is given for a text: the prefix that it was trained with, and short pieces."""

import re
from collections.abc import Iterable

TASK_IN_TEXT = "task: sentence similarity | query: "
"""For Google's models that take their task in the text, and not as a field of the request."""

_CHARACTERS_TO_A_PIECE = 2_000


def prefix_by_name(name: str) -> str:
    """The prefix that a model's name implies. Neither e5's files nor any provider states it."""
    name = name.lower()
    words = re.findall(r"[a-z0-9]+", name)
    if "gemini-embedding-2" in name:
        return TASK_IN_TEXT
    if "e5" not in words:
        return ""
    words_after_e5 = words[words.index("e5") + 1 :]
    if "instruct" in words_after_e5:
        return "Instruct: Retrieve semantically similar text.\nQuery: "
    return "query: "


def pieces_of(text: str) -> list[str]:
    """A hosted embedder limits the length of an input, so a long text is sent in pieces."""
    starts = range(0, len(text), _CHARACTERS_TO_A_PIECE)
    return [text[start : start + _CHARACTERS_TO_A_PIECE] for start in starts]


def most_tokens(texts: Iterable[str], prefix: str) -> int:
    """The most that a hosted embedder can bill for these texts. A token is at least a byte."""
    pieces = (piece for text in texts for piece in pieces_of(text))
    return sum(len((prefix + piece).encode()) for piece in pieces)
