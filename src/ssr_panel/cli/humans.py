"""`ssr validate` and `ssr calibrate`."""

from dataclasses import dataclass
from pathlib import Path

from cyclopts import Parameter

import ssr_panel as ssr
from ssr_panel.cli.flags import AsJson, CodingFlags, RunFolder, as_keywords, show
from ssr_panel.cli.spelling import flags_in_notes


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class SurveyFlags(CodingFlags):
    question: str | None = None
    """The run's question that the file answers, if its wording doesn't tell."""
    sheet: str | None = None
    """Of a workbook. By default, the one that names the concepts."""
    column: str | None = None
    """The column of ratings, or words that the headings of a wide file's ratings share."""
    weight: str | None = None
    """The column of weights. By default, one named weight; none for no weights."""
    encoding: str | None = None
    """Of the file, such as cp1252, if it is guessed wrongly."""


@flags_in_notes()
def validate(
    folder: RunFolder,
    human_file: Path,
    /,
    *,
    calibration: Path | None = None,
    flags: SurveyFlags | None = None,
    as_json: AsJson = False,
) -> None:
    """Compare a run with a human survey, and add that to its report.

    Args:
        folder: The run folder.
        human_file: The survey. The plainest has the columns concept and rating.
        calibration: A file from `ssr calibrate`, to score calibrated results too.
    """
    result = ssr.validate(folder, human_file, calibration=calibration, **as_keywords(flags))
    show(result, as_json)
    if not as_json:
        print(f"\nReport: {result.report}")


@flags_in_notes()
def calibrate(
    folder: RunFolder,
    human_file: Path,
    /,
    *,
    out: Path = Path("calibration.json"),
    flags: SurveyFlags | None = None,
    as_json: AsJson = False,
) -> None:
    """Fit a correction from five or more concepts that people have rated too.

    Args:
        folder: The run folder.
        human_file: The survey. The plainest has the columns concept and rating.
        out: The file to write.
    """
    calibration = ssr.calibrate(folder, human_file, out, **as_keywords(flags))
    show(calibration, as_json)
    if not as_json:
        print(f"Wrote {out}. Apply it with: ssr run STUDY --calibration {out}")
