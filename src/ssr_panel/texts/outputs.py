"""Checking the files that rating is to write, before any work is done."""

import os
from collections.abc import Sequence
from pathlib import Path

from ssr_panel.errors import InputError
from ssr_panel.files import check_output, expand_home
from ssr_panel.report.text_report import check_report_format
from ssr_panel.tables.opening import STANDARD_INPUT
from ssr_panel.tables.write import check_format


def check_outputs(
    rows: Path | None,
    reports: Sequence[Path],
    saved_frame: Path | None,
    *,
    file: Path,
    scale: object,
    frame: object,
) -> None:
    """None may replace an input or another output, except that a frame may be saved over itself."""
    inputs = [file, _path_of(scale)]
    if rows and rows != STANDARD_INPUT:
        check_format(rows)
    for report in reports:
        check_report_format(report)
    for output in filter(None, (rows, *reports)):
        check_output(output, inputs=(*inputs, _path_of(frame)))
    if saved_frame:
        from ssr_panel.study.code_frame_file import check_frame_format

        check_frame_format(saved_frame)
        check_output(saved_frame, inputs=inputs)
    outputs = [path.resolve() for path in filter(None, (rows, *reports, saved_frame))]
    for output in outputs:
        if outputs.count(output) > 1:
            raise InputError(f"{output.name} would be written twice.", "Name each file apart.")


def _path_of(source: object) -> Path | None:
    return expand_home(source) if isinstance(source, str | os.PathLike) else None
