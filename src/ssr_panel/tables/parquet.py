"""A Parquet file's rows, once it is known not to unpack past the limits."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ssr_panel.errors import InputError
from ssr_panel.tables.cells import Rows
from ssr_panel.tables.limits import LONGEST_CELL, check_width, long_cell_error
from ssr_panel.tables.source import Source

_BATCH_ROWS = 4096
_BATCH_BYTES = 20_000_000
# A character takes up to four bytes.
_LONGEST_CELL_BYTES = 4 * LONGEST_CELL
# Real texts pack to about a quarter. What packs much tighter may be one vast cell.
_TIGHTEST_PACKING = 15
_MOST_TIGHTLY_PACKED_MB = 100


def read_parquet(path: Path, name: str, limit_mb: int) -> Source:
    with _opened(path, name) as file:
        schema, metadata = file.schema_arrow, file.metadata
    check_width(metadata.num_columns, name)
    widest_row = _measure_rows(path, name, metadata, limit_mb)
    batch_rows = max(1, min(_BATCH_ROWS, int(_BATCH_BYTES / widest_row)))

    def rows() -> Rows:
        first_line = 1
        with _opened(path, name) as file:
            for batch in file.iter_batches(batch_rows):
                columns = [column.to_pylist() for column in batch.columns]
                yield from enumerate(map(list, zip(*columns, strict=True)), start=first_line)
                first_line += batch.num_rows

    return Source(
        name=name,
        header=schema.names,
        read=rows,
        arrow_types=schema.types,
        unit="row",
        is_header_certain=True,
    )


def _measure_rows(path: Path, name: str, metadata: Any, limit_mb: int) -> float:
    """About how many bytes the widest row unpacks to. A file that is too large is refused."""
    most_bytes = max(limit_mb * 1_000_000, path.stat().st_size * _TIGHTEST_PACKING)
    unpacked, widest_row = 0.0, 1.0
    for number in range(metadata.num_row_groups):
        group = metadata.row_group(number)
        chunks = [group.column(column) for column in range(group.num_columns)]
        _check_chunks(chunks, group.num_rows, name)
        usual, longest = _repeated_bytes(path, name, metadata, number)
        # As in CSV, each value takes at least a character and a separator.
        stored = sum(max(chunk.total_uncompressed_size, 2 * chunk.num_values) for chunk in chunks)
        unpacked += max(stored, usual * group.num_rows)
        widest_row = max(widest_row, longest, stored / max(group.num_rows, 1))
        if unpacked > most_bytes:
            raise InputError(f"{name} unpacks to over the limit of {limit_mb:,} MB.", "Split it.")
    return widest_row


@contextmanager
def _opened(path: Path, name: str, **options: object) -> Iterator[Any]:
    import pyarrow
    from pyarrow.parquet import ParquetFile

    try:
        with ParquetFile(path, **options) as file:
            yield file
    except (pyarrow.ArrowException, OSError, ValueError) as error:
        raise InputError(f"{name} can't be read as Parquet ({error}).", "Save it again.") from None


def _check_chunks(chunks: list[Any], rows: int, name: str) -> None:
    """From the sizes that a row group states for its columns, so nothing is unpacked."""
    if not rows:
        return
    tightly_packed = 0
    for chunk in chunks:
        size = chunk.total_uncompressed_size
        # The chunk's own headings take some room too.
        if size > rows * _LONGEST_CELL_BYTES + 10_000 or chunk.num_values > rows * LONGEST_CELL:
            raise long_cell_error(f"{name}, column '{chunk.path_in_schema}'")
        if size > chunk.total_compressed_size * _TIGHTEST_PACKING:
            tightly_packed += size
    if tightly_packed > _MOST_TIGHTLY_PACKED_MB * 1_000_000:
        raise InputError(
            f"{name} has a row group that unpacks to over the limit of {_MOST_TIGHTLY_PACKED_MB} "
            "MB.",
            "Save it with smaller row groups, or as CSV.",
        )


def _repeated_bytes(path: Path, name: str, metadata: Any, group: int) -> tuple[float, int]:
    """A row's usual and greatest size in texts that are stored once, however often they recur."""
    import pyarrow.compute

    chunks = map(metadata.row_group(group).column, range(metadata.num_columns))
    columns = [
        chunk.path_in_schema
        for position, chunk in enumerate(chunks)
        if chunk.physical_type == "BYTE_ARRAY"
        and chunk.has_dictionary_page
        and not metadata.schema.column(position).max_repetition_level
    ]
    if not columns:
        return 0, 0
    usual, longest = 0.0, 0
    with _opened(path, name, metadata=metadata, read_dictionary=columns) as file:
        batch = next(file.iter_batches(_BATCH_ROWS, row_groups=[group], columns=columns), None)
        if not batch:
            return 0, 0
        for column in batch.columns:
            if pyarrow.types.is_dictionary(column.type):
                lengths = pyarrow.compute.binary_length(column.dictionary)
                most = pyarrow.compute.max(lengths).as_py() or 0
                if most > _LONGEST_CELL_BYTES:
                    raise long_cell_error(name)
                longest += most
                usual += (lengths.take(column.indices).sum().as_py() or 0) / len(column)
    return usual, longest
