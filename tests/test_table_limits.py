"""An input past a limit is refused before it is in memory."""

import tracemalloc
from pathlib import Path

import pandas
import pyarrow
import pyarrow.parquet
import pyreadstat
import pytest

from ssr_panel.errors import InputError
from ssr_panel.tables import opening
from ssr_panel.tables.read import read_table


def text(name, start, repeated, times):
    Path(name).write_text(start + repeated * times)
    return name


def parquet(column, **options):
    table = pyarrow.table({"text": column})
    pyarrow.parquet.write_table(table, "in.parquet", store_schema=False, **options)
    return "in.parquet"


def repeats(cell, times):
    return pyarrow.DictionaryArray.from_arrays([0] * times, [cell])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: text("in.csv", "text\n", "a", 60_000_000), "line 2: the row is over the limit"),
        (lambda: text("in.txt", "", "a", 60_000_000), "line 1: the row is over the limit"),
        (lambda: text("in.jsonl", '{"text": "', "a", 60_000_000), "the row is over the limit"),
        (lambda: text("in.jsonl", f'{{"text": "{"a" * 1_000_001}"}}', "", 0), "a cell is over"),
        (lambda: text("in.csv", "text", ",a", 20_000), "20,000 columns"),
        (lambda: parquet(["a" * 5_000_000]), "a cell is over"),
        (lambda: parquet(repeats("a" * 100_000, 5_000)), "unpacks to over the limit of 200 MB"),
    ],
)
def test_it_is_refused_in_little_memory(make, cause):
    path = Path(make())
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=cause):
            read_table(path, expected=["text"])
        assert tracemalloc.get_traced_memory()[1] < 50_000_000
    finally:
        tracemalloc.stop()


def test_a_zsav_is_measured_unpacked(monkeypatch):
    frame = pandas.DataFrame({"text": ["a" * 200] * 10_000})
    pyreadstat.write_sav(frame, "in.zsav", compress=True)
    assert len(read_table(Path("in.zsav"), expected=["text"]).rows) == 10_000
    monkeypatch.setattr(opening, "IN_MEMORY_MB", 1)
    with pytest.raises(InputError, match="unpacks to over the limit of 1 MB"):
        read_table(Path("in.zsav"), expected=["text"])
