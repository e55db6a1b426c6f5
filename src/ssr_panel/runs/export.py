"""Write a run's results for use elsewhere."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from ssr_panel.errors import InputError, suggest
from ssr_panel.files import check_output, drafting, expand_home
from ssr_panel.record import database
from ssr_panel.record.store import Record, files_named
from ssr_panel.report import tidy, wording
from ssr_panel.runs.result import ANSWERS, Result, folder_of, gather
from ssr_panel.tables.write import write_table

_FORMATS = (".csv", ".parquet", ".xlsx", ".pptx")


def export(
    run: Result | str | os.PathLike[str],
    file: str | os.PathLike[str],
    *,
    table: str | None = None,
    letters: bool = False,
) -> Path:
    """Write a tidy table, a workbook or a deck, with no key or network.

    Args:
        run: A result, or a run folder.
        file: Its extension picks the format: .csv, .parquet, .xlsx or .pptx.
        table: For CSV and Parquet: results, the default, or segments, themes, prices or answers.
        letters: Whether to show significance letters.
    """
    folder, path = folder_of(run), expand_home(file)
    if (suffix := path.suffix.lower()) not in _FORMATS:
        raise InputError(f"{path} is not a format to export. End it in {', '.join(_FORMATS)}.")
    if table and suffix not in _FORMATS[:2]:
        raise InputError("--table is for CSV and Parquet. A workbook has all of the tables.")
    if table and table not in tidy.TABLES:
        raise InputError(f"unknown table '{table}'. {suggest(table, tidy.TABLES)}")
    with database.reading(folder) as connection:
        record = Record.current(connection)
        check_output(path, inputs=(folder / ANSWERS, *_inputs_at(path, folder, connection)))
        result = gather(record, folder, letters=letters)
        if not result.answers.rated:
            raise InputError(f"{folder} has no rated answers to export. Run its study again.")
        account = result._account
        if suffix == ".xlsx":
            from ssr_panel.report.workbook import write_workbook

            write_workbook(path, account, record.outcomes())
        elif suffix == ".pptx":
            from ssr_panel.report.deck import build_deck

            with drafting(path) as draft:
                build_deck(account).save(draft)
        else:
            header, rows = tidy.table(table or "results", account, record.outcomes())
            write_table(path, header, rows, types=tidy.types(header, account))
    if result.problem:
        shortfall = wording.describe_answers(account.findings)
        logging.getLogger("ssr_panel").warning("The run is incomplete: %s", shortfall)
    return path


def _inputs_at(path: Path, folder: Path, connection: sqlite3.Connection) -> Iterator[Path]:
    """The files that the run was made from, as far as they could be `path`.

    A record keeps no private path, so any file of an input's name counts as that input.
    """
    names = {path.name.casefold(), path.resolve().name.casefold()}
    for value in files_named(connection):
        named = PureWindowsPath(value)
        if named.name.casefold() in names:
            yield path
        elif named.suffix.lower() == path.suffix.lower():
            # Beside the run, an input can be a link to the file.
            yield folder.parent.joinpath(*named.parts)
