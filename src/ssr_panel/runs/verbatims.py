"""Search a run's answers."""

import re
from pathlib import Path
from typing import Any

from ssr_panel.errors import InputError, suggest
from ssr_panel.record import database
from ssr_panel.record.store import Record
from ssr_panel.report.data import answer_rows

# Digits and the alphabets from Latin to Arabic, all of which put spaces between words.
_LETTER = r"[0-9a-z\u00c0-\u06ff]"
_APOSTROPHE = re.compile("[‘’ʼ`´]")  # noqa: RUF001


def find_verbatims(
    folder: Path, concept: str | None, question: str | None, containing: str
) -> list[dict[str, Any]]:
    """The rated answers in words, with their personas. None stands for any concept or question."""
    phrase = _whole_words(containing)
    found = []
    with database.reading(folder) as connection:
        record = Record.current(connection)
        design = record.design
        check_among(concept, [stimulus.concept for stimulus in design.stimuli])
        check_among(question, [item.name for item in design.items])
        shown = ("concept", "price", "question", *design.panel.attributes, "text", "ssr_mean")
        rows = answer_rows(design, record.outcomes(), {})
        header = next(rows)
        for cells in rows:
            row = dict(zip(header, cells, strict=True))
            is_verbatim = row["status"] == "rated" and row["method"] in design.methods_in_words
            is_wanted = concept in (None, row["concept"]) and question in (None, row["question"])
            if is_verbatim and is_wanted and phrase.search(_folded(row["text"])):
                found.append({column: row[column] for column in shown})
    return found


def check_among(name: str | None, known: list[str]) -> None:
    """Refuse the name of a concept or question that the run lacks."""
    if name is not None and name not in known:
        raise InputError(f"The run has no '{name}'.", suggest(name, known))


def _folded(text: str) -> str:
    """In one case, with one kind of apostrophe and single spaces."""
    return " ".join(_APOSTROPHE.sub("'", text).casefold().split())


def _whole_words(phrase: str) -> re.Pattern[str]:
    """A star at the end stands for any ending. Only scripts with spaces have whole words."""
    words = _folded(phrase).strip('"“”')
    start = f"(?<!{_LETTER})" if re.match(_LETTER, words) else ""
    end = f"(?!{_LETTER})" if re.search(f"{_LETTER}$", words) else ""
    return re.compile(start + re.escape(words.removesuffix("*")) + end)
