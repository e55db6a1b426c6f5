"""Write a run's results for use elsewhere."""

import logging
import os
from pathlib import Path

from ssr_panel.errors import InputError, Message, Setting, suggest
from ssr_panel.files import check_output, drafting, expand_home
from ssr_panel.record import database
from ssr_panel.record.store import Record
from ssr_panel.report import tidy, wording
from ssr_panel.runs.inputs import inputs_at
from ssr_panel.runs.result import ANSWERS, Result, folder_of, gather
from ssr_panel.study.code_frame_file import YAML_SUFFIXES, write_frame
from ssr_panel.tables.write import write_table

_TABLE_FORMATS = (".csv", ".parquet")
_FORMATS = (*_TABLE_FORMATS, ".xlsx", ".pptx", *YAML_SUFFIXES)


def export(
    run: Result | str | os.PathLike[str],
    file: str | os.PathLike[str],
    *,
    table: str | None = None,
    letters: bool = False,
) -> Path:
    """Write a tidy table, a workbook, a deck or the code frame, with no key or network.

    Args:
        run: A result, or a run folder.
        file: Its extension picks the format: .csv, .parquet, .xlsx, .pptx, or .yaml for the frame.
        table: For CSV and Parquet: results, the default, or segments, themes, codes, prices or
            answers.
        letters: Whether to show significance letters.
    """
    folder, path = folder_of(run), expand_home(file)
    if (suffix := path.suffix.lower()) not in _FORMATS:
        raise InputError(f"{path} is not a format to export.", f"End it in {', '.join(_FORMATS)}.")
    if table and suffix not in _TABLE_FORMATS:
        raise InputError(
            Message(Setting("table"), " is for CSV and Parquet."),
            "A workbook has all of the tables.",
        )
    if table and table not in tidy.TABLES:
        raise InputError(f"unknown table '{table}'.", suggest(table, tidy.TABLES))
    with database.reading(folder) as connection:
        record = Record.current(connection)
        check_output(path, inputs=(folder / ANSWERS, *inputs_at(path, folder, record)))
        result = gather(record, folder, letters=letters)
        if not result.answers.rated:
            raise InputError(f"{folder} has no rated answers to export.", "Run its study again.")
        report_data = result._report_data
        if suffix in YAML_SUFFIXES:
            if not (report_data.codes and report_data.codes.frame.codes):
                raise InputError(f"{folder} has no code frame.", "`ssr code` finds one.")
            write_frame(path, report_data.codes.frame)
        elif suffix == ".xlsx":
            from ssr_panel.report.workbook import write_workbook

            write_workbook(path, report_data, record.outcomes())
        elif suffix == ".pptx":
            from ssr_panel.report.deck import build_deck

            with drafting(path) as draft:
                build_deck(report_data).save(draft)
        else:
            header, rows = tidy.table(table or "results", report_data, record.outcomes())
            write_table(path, header, rows, types=tidy.types(header, report_data))
    if result.problem:
        shortfall = wording.describe_answers(report_data.findings)
        logging.getLogger("ssr_panel").warning("The run is incomplete: %s", shortfall)
    return path
