"""Cutting a text into the clauses that could each make one point."""

import re

_BUT = "(?:but|however|although|aber|pero|mais|mas)"
# Punctuation, and the few conjunctions that people write without any.
_BETWEEN_SENTENCES = re.compile(
    rf"""
      (?<=[.!?])\s+ | [;\n\u3002\uff01\uff1f] | \s[-–]+\s | — | \.{{2,}}
    | \s(?={_BUT}\s)
    """,
    re.I | re.X,
)
_WITHIN_A_SENTENCE = re.compile(r",\s+|\uff0c|\s(?=because\s|and (?:i|it|the|they|we)\b)", re.I)
_OPENS_WITH_BUT = re.compile(rf"{_BUT}\b", re.I)
# A shorter piece, as in "quick, cheap and tasty", stays with its neighbour.
_FEWEST_BYTES = 10
_MOST_CHARACTERS = 400
_AROUND = " \t\r.,"


def sentences(text: str) -> list[list[str]]:
    """Each as its clauses, word for word. There is at least one, and "but" opens a new one."""
    pieces = [piece.strip(_AROUND) for piece in _BETWEEN_SENTENCES.split(text)]
    return [_clauses(piece) for piece in pieces if len(piece) > 1] or [_clauses(text.strip())]


def opens_with_but(sentence: list[str]) -> bool:
    return bool(_OPENS_WITH_BUT.match(sentence[0]))


def _clauses(sentence: str) -> list[str]:
    clauses, start = [], 0
    for gap in _WITHIN_A_SENTENCE.finditer(sentence):
        before, after = (
            sentence[start : gap.start()],
            sentence[gap.end() : gap.end() + _FEWEST_BYTES],
        )
        if min(len(before.encode()), len(after.encode())) >= _FEWEST_BYTES:
            clauses.append(before)
            start = gap.end()
    return [clause[:_MOST_CHARACTERS] for clause in (*clauses, sentence[start:])]
