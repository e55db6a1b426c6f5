"""A user's table, with every cell as text."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ssr_panel.errors import InputError, suggest
from ssr_panel.tables.files import read_bytes, read_text

_LIMIT_MB = 200
_SEPARATORS = ",;\t|"
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_HEADER_WITHIN_ROWS = 30
_FOOTER = re.compile(r"(grand |sub)?totals?:?$|source:", re.I)
# Stands for a row that can't be read, which is an error only under the file's real separator.
_BAD_QUOTES = ["\uffff"]
_DECIMAL_COMMA = re.compile(r",(\d{1,2}|\d{4,})$|^0,|\d{4},|\.\d{3},")
_THOUSANDS_COMMA = re.compile(r",\d{3}[,.]")

_Rows = Iterator[tuple[int, list[str]]]


def column_key(name: str) -> str:
    """A column's name without the differences that people don't notice."""
    return " ".join(unicodedata.normalize("NFKC", name).replace("_", " ").casefold().split())


@dataclass(frozen=True)
class Table:
    path: Path
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    lines: tuple[int, ...]

    def has(self, name: str) -> bool:
        return column_key(name) in map(column_key, self.header)

    def column(self, name: str) -> list[str]:
        found = [at for at, each in enumerate(self.header) if column_key(each) == column_key(name)]
        if not found:
            hint = suggest(name, filter(None, self.header))
            raise InputError(f"{self.path} has no column '{name}'. {hint}")
        if len(found) > 1:
            raise InputError(f"{self.path} has {len(found)} columns '{name}'. Rename all but one.")
        return [row[found[0]] for row in self.rows]

    def place(self, row: int) -> str:
        return f"{self.path}, line {self.lines[row]}"

    def refuse_footer(self, row: int) -> None:
        if _FOOTER.match(next(filter(None, self.rows[row]))):
            raise InputError(f"{self.place(row)}: this row is a total or a source. Remove it.")

    def weights(self, name: str) -> list[float]:
        """A column of amounts, of which only the ratios matter."""
        cells = [re.sub(r"[\s%'’]", "", column_key(cell)) for cell in self.column(name)]
        with_comma = [row for row, cell in enumerate(cells) if "," in cell]
        if any(map(_DECIMAL_COMMA.search, cells)):
            cells = [re.sub(r"\.(?=\d{3}\b.*,)", "", cell).replace(",", ".") for cell in cells]
        # If every cell has the comma, both readings give the same ratios.
        elif len(with_comma) in (0, len(cells)) or any(map(_THOUSANDS_COMMA.search, cells)):
            cells = [cell.replace(",", "") for cell in cells]
        else:
            raise InputError(
                f"{self.place(with_comma[0])}: the comma in '{cells[with_comma[0]]}' could mark "
                f"decimals or thousands. Write the column '{name}' like 1234.5."
            )
        return [self._amount(cell, row, name) for row, cell in enumerate(cells)]

    def _amount(self, cell: str, row: int, name: str) -> float:
        try:
            if 0 <= (amount := float(cell)) < math.inf:
                return amount
        except ValueError:
            pass
        raise InputError(
            f"{self.place(row)}: '{cell}' is not a valid {name}. Use a number of 0 or more."
        )


def read_table(path: Path, *, expected: Collection[str]) -> Table:
    """Read CSV, TSV or a workbook. The header is the row that names most `expected` columns."""
    wanted = set(map(column_key, expected))

    def fit(row: tuple[int, list[str]]) -> tuple[int, int]:
        named = len(wanted.intersection(map(column_key, row[1])))
        return named, sum(map(bool, row[1])) if named else 0

    tops = [(list(islice(rows, _HEADER_WITHIN_ROWS)), rows) for rows in _readings(path)]
    candidates = [(max(top, key=fit), top, rest) for top, rest in tops if top]
    if not candidates:
        raise InputError(f"{path} is empty. It needs a header row, then at least one row.")
    (header_line, header), top, rest = max(candidates, key=lambda each: fit(each[0]))
    if not fit((header_line, header))[0]:
        raise InputError(
            f"{path} has no header row with any of the columns {', '.join(expected)}. "
            "Add one, or rename the columns."
        )

    if path.suffix.lower() not in _WORKBOOKS:
        while not header[-1]:
            header.pop()
    elif sum(fit(row)[0] >= fit((header_line, header))[0] for row, _, _ in candidates) > 1:
        raise InputError(f"{path} has several sheets with these columns. Hide all but one.")

    body = [(line, row) for line, row in (*top, *rest) if line > header_line]
    body = [(line, row) for line, row in body if row[: len(header)] != header]
    # Qualtrics follows the header with the questions' wording and a row of import ids.
    if len(body) > 1 and '"ImportId"' in body[1][1][0]:
        del body[:2]
    if not body:
        raise InputError(f"{path} has a header but no rows. Add at least one.")
    for line, row in body:
        if any(row[len(header) :]):
            raise InputError(
                f"{path}, line {line}: the row has {len(row)} cells, but the header has "
                f"{len(header)}. Put double quotes around a cell that holds the separator."
            )
        if row == _BAD_QUOTES:
            raise InputError(
                f"{path}, line {line}: a double quote is never closed, or text follows it. Quote "
                'the whole cell, and write a quote inside it as "".'
            )
    padding = [""] * len(header)
    return Table(
        path,
        header=tuple(header),
        rows=tuple(tuple((row + padding)[: len(header)]) for _, row in body),
        lines=tuple(line for line, _ in body),
    )


def _readings(path: Path) -> list[_Rows]:
    """Each way to cut the file into rows: one for each sheet, or for each separator."""
    if path.suffix.lower() in _WORKBOOKS:
        return _sheets(path)
    text = read_text(path, limit_mb=_LIMIT_MB)
    return [_filled(_split(text, separator)) for separator in _SEPARATORS]


def _split(text: str, separator: str) -> _Rows:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        line = reader.line_num + 1
        try:
            yield line, next(reader)
        except csv.Error:
            yield line, _BAD_QUOTES
        except StopIteration:
            return


def _sheets(path: Path) -> list[_Rows]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    def as_text(cell: object) -> str:
        return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(read_bytes(path, limit_mb=_LIMIT_MB)))
        sheets = [
            book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        ]
    except CalamineError as error:
        raise InputError(f"{path} is not a workbook ({error}). Save it again, or as CSV.") from None
    return [
        _filled((line, list(map(as_text, row))) for line, row in enumerate(sheet, start=1))
        for sheet in sheets
    ]


def _filled(rows: _Rows) -> _Rows:
    for line, row in rows:
        if any(cells := [cell.replace("\r\n", "\n").strip() for cell in row]):
            yield line, cells
