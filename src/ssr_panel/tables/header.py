"""Finding a grid's header among titles, and among the extra rows of survey tools."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

from ssr_panel.tables.cells import as_text, column_key, tidy
from ssr_panel.tables.formats import UNREADABLE, Reader

_HEADER_WITHIN_ROWS = 30
_QUALTRICS_COLUMNS = ("startdate", "enddate", "recordeddate", "responseid", "progress")
_MONKEY_FILLERS = ("Response", "Open-Ended Response")


@dataclass(frozen=True)
class Header:
    names: list[str]
    aliases: Sequence[tuple[str, ...]]
    last_line: int


class Grid:
    """The top of one way to cut a file into rows: a sheet, or the text under one separator."""

    def __init__(self, rows: Reader) -> None:
        self.rows = rows
        filled = (row for row in rows() if any(map(tidy, row[1])))
        self._top = list(islice(filled, _HEADER_WITHIN_ROWS + 2))
        self.cells = [list(map(tidy, cells)) for _, cells in self._top]

    def naming(self, expected: Collection[str]) -> tuple[tuple[int, int], int]:
        """The row that names most `expected` columns, and how well it fits, which is 0 for none."""
        wanted = set(map(column_key, expected))

        def fit(row: list[str]) -> tuple[int, int]:
            named = len(wanted.intersection(map(column_key, row)))
            return named, sum(map(bool, row)) if named else 0

        fits = list(map(fit, self.cells[:_HEADER_WITHIN_ROWS]))
        return max(fits), fits.index(max(fits))

    def likely_header(self) -> int:
        """The first row that is too full to be a title."""
        filled = [sum(map(bool, row)) for row in self.cells]
        return next(at for at, count in enumerate(filled) if count >= min(3, max(filled)))

    def evenness(self) -> float:
        """How surely its separator is the real one: the share of rows that match the header."""
        at = self.likely_header()
        header = self._top[at][1]
        # In a sentence, a space follows the comma.
        if len(header) < 2 or all(as_text(cell)[:1] in " " for cell in header[1:]):
            return 0.0
        widths = Counter(len(cells) for _, cells in self._top[at:] if cells is not UNREADABLE)
        return widths[len(header)] / len(self._top[at:])

    def header(self, at: int) -> Header:
        rows = [*self.cells, [], []]
        # The user may have named a column by the words in a survey tool's second row.
        if at and (_is_qualtrics(*rows[at - 1 : at + 2]) or _is_monkey(*rows[at - 1 : at + 1])):
            at -= 1
        top, second, third = rows[at : at + 3]
        if _is_qualtrics(top, second, third):
            wordings = [(words,) for _, words in zip_longest(top, second, fillvalue="")]
            return Header(top, wordings, self._top[at + 1 + _has_import_ids(third)][0])
        if _is_monkey(top, second):
            return Header(*_monkey_names(top, second), self._top[at + 1][0])
        return Header(top, [()] * len(top), self._top[at][0])


def _has_import_ids(row: Sequence[str]) -> bool:
    return any(re.match(r"\{['\"]ImportId", cell) for cell in row)


def _is_qualtrics(top: Sequence[str], second: Sequence[str], third: Sequence[str]) -> bool:
    """Its second row has the questions' wording, in the survey's language. Ids may follow."""
    pairs = [
        (name.casefold(), words.casefold().replace(" ", ""))
        for name, words in zip(top, second, strict=False)
    ]
    # Under these columns a respondent has a date or a number.
    worded = [
        name == words
        for name, words in pairs
        if name in _QUALTRICS_COLUMNS and words and not re.search(r"\d|^r_", words)
    ]
    return _has_import_ids(third) or any(worded) or len(worded) > 2 or ("v1", "responseid") in pairs


def _is_monkey(top: Sequence[str], second: Sequence[str]) -> bool:
    """SurveyMonkey's second row has each question's parts, and nothing under the respondent."""
    if not second or "Open-Ended Response" in second:
        return bool(second)
    has_parts = any(part and not name for name, part in zip_longest(top, second))
    is_id = column_key(top[0]).replace(" ", "") == "respondentid"
    return is_id and not second[0] and (has_parts or "Response" in second)


def _monkey_names(
    top: Sequence[str], second: Sequence[str]
) -> tuple[list[str], list[tuple[str, ...]]]:
    names: list[str] = []
    aliases: list[tuple[str, ...]] = []
    question = ""
    for name, part in zip_longest(top, second, fillvalue=""):
        question = name or question
        has_part = part and part not in _MONKEY_FILLERS
        names.append(f"{question} - {part}" if has_part else name)
        aliases.append((question, part) if has_part else ())
    return names, aliases
