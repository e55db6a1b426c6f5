"""An SPSS file's cases, as its user sees them."""

import os
import struct
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from ssr_panel.errors import InputError
from ssr_panel.tables.cells import Rows, as_text
from ssr_panel.tables.limits import check_width
from ssr_panel.tables.source import Source

_MOST_ZIPPED_CELLS = 50_000_000


class Missing(str):
    """A value that its column declares missing. It reads as blank, and `shown` has its label."""

    shown: object

    def __new__(cls, shown: object) -> Self:
        cell = super().__new__(cls)
        cell.shown = shown
        return cell


def read_spss(path: Path, name: str, limit_mb: int) -> Source:
    """A value that has a label is read as its label."""
    _check_size(path, name, limit_mb)
    columns, metadata = _read(path, name)
    # For each column, what its labelled and missing values are read as.
    lookups: list[dict[object, object]] = []
    codes: dict[int, dict[str, float]] = {}
    for column, (variable, values) in enumerate(columns.items()):
        labels = metadata.variable_value_labels.get(variable, {})
        missing = _declared_missing(values, metadata.missing_ranges.get(variable, ()))
        codes[column] = {label: code for code, label in labels.items() if not isinstance(code, str)}
        lookups.append(labels | {code: Missing(labels.get(code, code)) for code in missing})

    def rows() -> Rows:
        for line, row in enumerate(zip(*columns.values(), strict=True), start=1):
            yield line, [lookup.get(cell, cell) for lookup, cell in zip(lookups, row, strict=True)]

    return Source(
        name=name,
        header=list(columns),
        read=rows,
        aliases=[(as_text(wording),) for wording in metadata.column_labels],
        codes=codes,
        unit="case",
        is_header_certain=True,
    )


def _check_size(path: Path, name: str, limit_mb: int) -> None:
    _, metadata = _read(path, name, metadataonly=True)
    check_width(metadata.number_columns, name)
    unzipped = _unzipped_bytes(path)
    if not unzipped:
        return
    cells = (metadata.number_rows or 0) * metadata.number_columns
    if unzipped > limit_mb * 1_000_000 or cells > _MOST_ZIPPED_CELLS:
        raise InputError(
            f"{name} unpacks to over the limit of {limit_mb:,} MB or {_MOST_ZIPPED_CELLS:,} cells.",
            "Save only the columns that you need.",
        )


def _read(path: Path, name: str, *, metadataonly: bool = False) -> Any:
    import pyreadstat

    try:
        return pyreadstat.read_sav(
            str(path), output_format="dict", user_missing=True, metadataonly=metadataonly
        )
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        raise InputError(
            f"{name} can't be read as SPSS data ({error}).", "Save it again."
        ) from None


def _declared_missing(values: Sequence[Any], spans: Sequence[Mapping[str, Any]]) -> list[Any]:
    """The column's distinct values that lie in one of its ranges of missing values."""
    if not spans:
        return []
    given = set(values) - {None}
    return [value for value in given if any(span["lo"] <= value <= span["hi"] for span in spans)]


def _unzipped_bytes(path: Path) -> int:
    """0 unless it is a zsav, whose last 24 bytes say where its last block unpacks to."""
    with path.open("rb") as file:
        opening = file.read(68)
        if not opening.startswith(b"$FL3"):
            return 0
        # The layout code is 2 or 3, in the file's byte order.
        order = "<" if opening[64] else ">"
        file.seek(-24, os.SEEK_END)
        start, _, size, _ = struct.unpack(f"{order}qqii", file.read(24))
    return int(start + size)
