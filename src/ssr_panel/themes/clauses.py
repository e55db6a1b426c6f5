"""Cutting an answer into the clauses that could each give one reason."""

import re

_SUBJECT = r"(?=(?:i|it|its|the|that|this|they|we|there|my|our|their)\b)"
_BREAK = re.compile(
    rf"""
      (?<=[.!?])\s+ | [;\n\u3002\uff01\uff1f] | \s[-–]\s | —
    | ,?\s+(?:but|however|although|though|because(?:\ of)?|whereas|especially(?:\ since|\ with)?
        |aber|weil|denn|jedoch),?\s
    | ,\s+(?:and|so|which|plus|since|as|yet|und|da)\s
    | ,\s+{_SUBJECT} | \s(?:and|since|as)\s+{_SUBJECT}
    """,
    re.I | re.X,
)
_OPENER = re.compile(
    r"^(?:(?:honestly|well|plus|also|but|and|so|however|overall|while|although|since|because|still"
    r"|yeah|oh|personally|that said"
    r"|i (?:think|feel|guess|must say|have to admit)(?: that)?)\b(?![-’'])\W*)+",
    re.I,
)
# In bytes, so that a few characters of Chinese or Japanese are enough.
_FEWEST_BYTES = 8
_MOST_CHARACTERS = 240
_MOST_CLAUSES = 12


def clauses(text: str) -> list[str]:
    """The first few distinct ones. Each is a piece of the text, word for word."""
    kept = []
    for piece in _BREAK.split(text):
        clause = _OPENER.sub("", piece.strip(' \t\r"“”*')).rstrip(".!,: ")
        if len(clause.encode()) >= _FEWEST_BYTES:
            kept.append(clause[:_MOST_CHARACTERS])
    return list(dict.fromkeys(kept))[:_MOST_CLAUSES]
