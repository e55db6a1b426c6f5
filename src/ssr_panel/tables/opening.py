"""Opening a user's file as a table, with the reader that its format needs."""

import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from ssr_panel.errors import InputError, Message, Setting
from ssr_panel.files import check_inside, read_bytes
from ssr_panel.tables import workbooks
from ssr_panel.tables.encodings import find_encoding
from ssr_panel.tables.grid_sources import source_of_sheets, source_of_text
from ssr_panel.tables.json_lines import read_json_lines
from ssr_panel.tables.limits import IN_MEMORY_MB, STREAMED_MB
from ssr_panel.tables.parquet import read_parquet
from ssr_panel.tables.source import NUMBERED_NAME, Source
from ssr_panel.tables.spss import read_spss
from ssr_panel.tables.text_file import TextFile

STANDARD_INPUT = Path("-")

# A format's signature is the bytes that its files start with.
_SIGNATURE_BYTES = 16
_PARQUET_SIGNATURE = b"PAR1"
_SPSS_SIGNATURES = (b"$FL2", b"$FL3")
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", workbooks.COMPOUND_FILE_SIGNATURE)
# PDF, PNG, JPEG, gzip and SQLite.
_NOT_TABLE_SIGNATURES = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"SQLite format 3\0")

_SPSS_SUFFIXES = (".sav", ".zsav")
_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".ods")
# Many tools save separated text under the name .xls. A real one is known by its signature.
_SEPARATED_SUFFIXES = (".csv", ".tsv", ".xls")


@dataclass(frozen=True, kw_only=True)
class _Request:
    """The keywords of `open_table`."""

    expected: Collection[str]
    encoding: str | None
    language: str | None
    sheet: str | None
    limit_mb: int
    keep_blank_answers: bool


@contextmanager
def open_table(
    path: Path,
    *,
    expected: Collection[str] = (),
    encoding: str | None = None,
    language: str | None = None,
    sheet: str | None = None,
    limit_mb: int = STREAMED_MB,
    keep_blank_answers: bool = True,
) -> Iterator[Source]:
    """The header is the row that names most `expected` columns, or else the first full one.

    Args:
        path: The file, or `-` for standard input.
        expected: Columns that the caller will look for.
        encoding: That of a text file, if it is known.
        language: The code of the texts' language, as evidence of the encoding.
        sheet: A workbook's sheet. By default, the one with most `expected` columns.
        limit_mb: The largest file to take.
        keep_blank_answers: Whether an empty row within a single column is a row.
    """
    check_inside(path)
    # The column that the caller knows as `Why? (2)` is headed `Why?` in the file.
    unnumbered = [found["heading"] for found in map(NUMBERED_NAME.fullmatch, expected) if found]
    request = _Request(
        expected=[*expected, *unnumbered],
        encoding=encoding,
        language=language,
        sheet=sheet,
        limit_mb=limit_mb,
        keep_blank_answers=keep_blank_answers,
    )
    if path == STANDARD_INPUT:
        with _copied(sys.stdin.buffer, "standard input", limit_mb) as copy:
            yield _read(copy, "standard input", request)
    elif path.is_fifo():
        with path.open("rb") as pipe, _copied(pipe, str(path), limit_mb) as copy:
            yield _read(copy, str(path), request)
    else:
        yield _read(path, str(path), request)


@contextmanager
def _copied(pipe: BinaryIO, name: str, limit_mb: int) -> Iterator[Path]:
    """A table takes several passes, and a pipe can be read only once."""
    with TemporaryDirectory() as folder:
        copy = Path(folder, "piped")
        with copy.open("wb") as file:
            while block := pipe.read(1 << 20):
                file.write(block)
                if file.tell() > limit_mb * 1_000_000:
                    raise InputError(f"{name} is over the limit of {limit_mb:,} MB.", "Split it.")
        yield copy


def _read(path: Path, name: str, request: _Request) -> Source:
    signature = read_bytes(path, limit_mb=request.limit_mb, first=_SIGNATURE_BYTES)
    if signature.startswith(_NOT_TABLE_SIGNATURES):
        raise InputError(f"{name} is not a table or a text file.", "Save or unpack it as CSV.")
    suffix = path.suffix.lower()
    is_parquet = signature.startswith(_PARQUET_SIGNATURE) or suffix == ".parquet"
    is_spss = signature.startswith(_SPSS_SIGNATURES) or suffix in _SPSS_SUFFIXES
    is_like_workbook = signature.startswith(_WORKBOOK_SIGNATURES) or suffix in _WORKBOOK_SUFFIXES

    if is_like_workbook and not (is_parquet or is_spss):
        _check_fits_in_memory(path)
        return source_of_sheets(
            name,
            workbooks.sheets(path, name),
            sheet=request.sheet,
            expected=request.expected,
            keep_blank_answers=request.keep_blank_answers,
        )
    if request.sheet is not None:
        raise InputError(
            f"{name} is not a workbook, so it has no sheets.",
            Message("Leave out ", Setting("sheet"), "."),
        )
    if is_parquet:
        return read_parquet(path, name, request.limit_mb)
    if is_spss:
        _check_fits_in_memory(path)
        return read_spss(path, name, IN_MEMORY_MB)
    return _read_text(path, name, request)


def _check_fits_in_memory(path: Path) -> None:
    read_bytes(path, limit_mb=IN_MEMORY_MB, first=0)


def _read_text(path: Path, name: str, request: _Request) -> Source:
    encoding = find_encoding(path, name, stated=request.encoding, language=request.language)
    text = TextFile(path, name, encoding)
    opening, suffix = text.opening(), path.suffix.lower()
    if "\0" in opening:
        raise InputError(
            f"{name} is not a text file.",
            Message("Save it as UTF-8 text, or give ", Setting("encoding"), "."),
        )
    is_json = suffix in _JSON_SUFFIXES or opening.lstrip().startswith('{"')
    if is_json and opening.strip():
        return read_json_lines(text)
    return source_of_text(
        text,
        has_header=suffix in _SEPARATED_SUFFIXES,
        expected=request.expected,
        keep_blank_answers=request.keep_blank_answers,
    )
