"""Finding a grid's header among titles, and among the extra rows of survey tools."""

import logging
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from ssr_panel.errors import InputError
from ssr_panel.tables.cells import Row, as_text, column_key, tidy
from ssr_panel.tables.formats import UNREADABLE, Reader, check_width, unreadable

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

    def __init__(self, rows: Reader, name: str) -> None:
        self.rows, self._name = rows, name
        self._top: list[Row] = []
        for line, cells in rows():
            if any(map(tidy, cells)):
                check_width(len(cells), name)
                self._top.append((line, cells))
            if len(self._top) == _HEADER_WITHIN_ROWS + 2:
                break
        self.cells = [list(map(tidy, cells)) for _, cells in self._top]

    def naming(self, expected: Collection[str]) -> tuple[tuple[int, int], int]:
        """The row that names most `expected` columns, and how well it fits, which is 0 for none."""
        wanted = set(map(column_key, expected))

        def fit(row: list[str]) -> tuple[int, int]:
            named = len(wanted.intersection(map(column_key, row)))
            return named, sum(map(bool, row)) if named else 0

        fits = list(map(fit, self.cells[:_HEADER_WITHIN_ROWS]))
        fits = [(0, 0) if it[0] == 1 and self._is_data(at) else it for at, it in enumerate(fits)]
        return max(fits), fits.index(max(fits))

    def _is_data(self, at: int) -> bool:
        """Whether a row just goes on from those above, and names a column only by chance."""
        if not at or self._is_second_row(at) or self._top[at][0] > self._top[at - 1][0] + 1:
            return False
        filled, above = (sum(map(bool, self.cells[each])) for each in (at, at - 1))
        # A few lines such as "Exported,May" can stand above a narrow header.
        is_telling = filled > 2 or at > 3 or any(map(str.isdigit, self.cells[at]))
        return above >= filled and is_telling

    def _is_second_row(self, at: int) -> bool:
        top, second, third = [*self.cells, []][at - 1 : at + 2]
        is_qualtrics = _is_qualtrics(top, second, third) or _may_be_wording(top, second)
        return is_qualtrics or _is_monkey(top, second)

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
        is_named_by_wording = bool(at) and self._is_second_row(at)
        if is_named_by_wording:
            at -= 1
        if self._top[at][1] is UNREADABLE:
            raise unreadable(f"{self._name}, line {self._top[at][0]}")
        top, second, third = rows[at : at + 3]
        is_qualtrics = _is_qualtrics(top, second, third)
        if not is_qualtrics and _may_be_wording(top, second):
            if not is_named_by_wording:
                self._confirm_wording(at + 1)
            is_qualtrics = True
        if is_qualtrics:
            wordings = [(words,) for _, words in zip_longest(top, second, fillvalue="")]
            return Header(top, wordings, self._top[at + 1 + _has_import_ids(third)][0])
        if _is_monkey(top, second):
            return Header(*_monkey_names(top, second), self._top[at + 1][0])
        return Header(top, [()] * len(top), self._top[at][0])

    def _confirm_wording(self, at: int) -> None:
        """Respondents ask questions too, so one question mark doesn't make a row a header."""
        row, place = self.cells[at], f"{self._name}, line {self._top[at][0]}"
        columns = zip_longest(*self.cells[at + 1 :], fillvalue="")
        is_above_codes = any("".join(column).isdigit() for column in columns)
        questions = sum(cell.endswith("?") for cell in row)
        if not (is_above_codes or questions >= min(3, len(row))):
            raise InputError(
                f"{place}: '{row[0][:60]}' could be a question's wording or a respondent's answer. "
                "If the row is wording, delete it. If it is answers, rename a column, such as "
                f"{self.cells[at - 1][0]} to text."
            )
        logging.getLogger("ssr_panel").warning("Reading %s as the questions' wording.", place)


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
    is_legacy = ("v1", "responseid") in pairs
    return _has_import_ids(third) or any(worded) or len(worded) > 2 or is_legacy


def _may_be_wording(top: Sequence[str], second: Sequence[str]) -> bool:
    """As in a Qualtrics export that was cut down to its questions."""
    is_trimmed = len(top) > 1 and all(re.fullmatch(r"Q\d+[\w.]*", name) for name in top)
    return is_trimmed and all(" " in cell for cell in second) and any("?" in it for it in second)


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
