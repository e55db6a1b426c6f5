"""The commands. Each imports what it needs when it is called, so that `--help` is instant."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

import ssr_panel as ssr
from ssr_panel.cli import humans, scales, serving
from ssr_panel.cli.flags import (
    AsJson,
    AskingFlags,
    CodingFlags,
    RatingFlags,
    RunFolder,
    as_keywords,
    print_json,
    show,
)
from ssr_panel.cli.spelling import as_flag, flags_in_notes
from ssr_panel.errors import Message

_STANDARD_STREAM = Path("-")

app = App(
    name="ssr",
    help="Run synthetic consumer surveys by Semantic Similarity Rating.",
    help_format="plaintext",
    version=ssr.__version__,
    default_parameter=Parameter(negative=()),
    result_action="return_value",
    suppress_keyboard_interrupt=False,
)

app.command(humans.validate, sort_key=6)
app.command(humans.calibrate, sort_key=7)
app.command(scales.app)
app.command(serving.serve, sort_key=10)
app.command(serving.mcp, sort_key=11)
app.command(serving.skill, sort_key=12)

Letters = Annotated[bool, Parameter(help="Show significance letters.")]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class RunFlags(RatingFlags):
    calibration: Path | None = None
    """A file from `ssr calibrate`, to correct the results with."""
    dry_run: bool = False
    """Show the requests, tokens, cost and one prompt, and send nothing."""
    as_json: AsJson = False


@app.command(sort_key=1)
def demo(*, out: Path = Path("ssr-demo"), flags: RunFlags | None = None) -> int:
    """Run a small bundled study and show its report.

    Args:
        out: The run folder.
    """
    from ssr_panel.runs.starters import bundled

    flags = flags or RunFlags()
    status = run(bundled("demo", flags.language or "en"), out=out, flags=flags)
    if status == 0 and not (flags.as_json or flags.dry_run):
        serving.open_in_browser(out / "report.html")
    return status


@app.command(sort_key=2)
def init(path: Path = Path("study.yaml"), /, *, language: str = "en") -> None:
    """Write a commented study file to start from.

    Args:
        path: The file to write. An existing one is never replaced.
        language: en or de.
    """
    from ssr_panel.runs.starters import write_starter

    written = write_starter(path, language)
    print(f"Wrote {written}. Edit it, then: ssr run {written}")


@app.command(sort_key=3)
@flags_in_notes()
def run(study: Path, /, *, out: Path | None = None, flags: RunFlags | None = None) -> int:
    """Run or resume a study.

    Args:
        study: The study file.
        out: The run folder. By default, NAME-run beside the study file.
    """
    options = as_keywords(flags or RunFlags())
    as_json = options.pop("as_json")
    dry_run = options.pop("dry_run")
    if dry_run:
        from ssr_panel.progress import printable

        estimate = ssr.estimate(study, out, **options)
        if as_json:
            print_json(estimate.to_dict())
        else:
            print(printable(estimate.describe(as_flag)))
        return 0
    try:
        result = ssr.run(study, out, **options)
    except ssr.NothingRatedError as error:
        if as_json:
            print_json(error.result.to_dict())
        raise
    _show_run(result, as_json)
    return 1 if result.problem else 0


@app.command(sort_key=4)
@flags_in_notes()
def report(
    folder: RunFolder,
    /,
    *,
    letters: Letters = False,
    as_json: AsJson = False,
) -> int:
    """Rebuild the results from a run's record, with no key or network.

    Args:
        folder: The run folder.
    """
    result = ssr.rebuild(folder, letters=letters)
    if result.problem:
        from ssr_panel.progress import ConsoleWatcher

        ConsoleWatcher().note(Message("The run is incomplete. ", result.problem))
    _show_run(result, as_json)
    return 0


@app.command(sort_key=5)
@flags_in_notes()
def rate(
    file: Annotated[Path, Parameter(allow_leading_hyphen=True)] = _STANDARD_STREAM,
    /,
    *,
    scale: str = "purchase_intent",
    column: str | None = None,
    sheet: str | None = None,
    ask: str | None = None,
    by: list[str] | None = None,
    weight: str | None = None,
    out: Annotated[Path | None, Parameter(allow_leading_hyphen=True)] = None,
    run: Path | None = None,
    report: list[Path] | None = None,
    themes: bool = False,
    frame: Path | None = None,
    coded: str | None = None,
    save_frame: Path | None = None,
    human: str | None = None,
    coding: CodingFlags | None = None,
    flags: RatingFlags | None = None,
    as_json: AsJson = False,
) -> int:
    """Rate texts that you already have.

    Args:
        file: CSV, TSV, a workbook, SPSS, Parquet, JSON Lines or plain lines. - is standard input.
        scale: A name from `ssr scales`, or a scale file or table.
        column: The column of texts. By default the only one, or the one named text.
        sheet: A workbook's sheet. By default, the one that has the columns.
        ask: Have a model answer this in words for each row, and rate that. {name} is a column.
        by: Summarise by this column. Repeat it for a second.
        weight: The column of weights.
        out: Write every row with its rating: .csv, .tsv, .xlsx, .parquet, .jsonl, or - to print.
        run: The folder that keeps a language model's replies. By default, one beside the file.
        report: Write the results as a page (.html) or a workbook (.xlsx). It can be repeated.
        themes: Find a code frame in the texts, and give each row its likes and objections.
        frame: Apply this code frame, in YAML or a table.
        coded: Learn from this column, in which some rows have your own codes, joined by |.
        save_frame: Write the frame with all that it learned, to edit it or use it again.
        human: Calibrate from this column, in which a random sample of rows has people's ratings.
    """
    prints_rows = out == _STANDARD_STREAM
    if prints_rows and as_json:
        raise ssr.InputError("--json and --out - both use standard output.", "Keep one.")
    if file == _STANDARD_STREAM and sys.stdin.isatty():
        raise ssr.InputError("Name a file to rate, or pipe texts in: ssr rate FILE --scale SCALE")
    summary = ssr.rate_file(
        file,
        scale,
        column=column,
        sheet=sheet,
        ask=ask,
        by=by,
        weight=weight,
        out=out,
        run=run,
        report=report or (),
        themes=themes,
        frame=frame,
        coded=coded,
        save_frame=save_frame,
        human=human,
        **as_keywords(coding),
        **as_keywords(flags),
    )
    show(summary, as_json, stderr=prints_rows)
    if not (as_json or prints_rows):
        print(f"\nScale: {scale}.", f"Wrote {out}." if out else "--out FILE writes every row.")
        for written in report or ():
            print(f"Report: {written}")
        if summary.codes and summary.codes.overall.model and not save_frame:
            print("--save-frame FILE keeps these codes, to edit them or to compare the next wave.")
    if summary.problem:
        raise ssr.SSRError(summary.problem)
    return 0


@app.command(sort_key=5.5)
@flags_in_notes()
def code(
    folder: RunFolder,
    /,
    *,
    frame: Path | None = None,
    flags: AskingFlags | None = None,
    as_json: AsJson = False,
) -> None:
    """Code a run's answers again, without asking the panel.

    Args:
        folder: The run folder.
        frame: Apply this code frame, such as one from `ssr export`. Without it, one is found.
    """
    _show_run(ssr.code(folder, frame, **as_keywords(flags)), as_json)


@app.command(sort_key=8)
@flags_in_notes()
def export(
    folder: RunFolder, file: Path, /, *, table: str | None = None, letters: Letters = False
) -> None:
    """Write a run's results as a table, a workbook or a deck, or its code frame.

    Args:
        folder: The run folder.
        file: Its extension picks the format: .csv, .parquet, .xlsx, .pptx, or .yaml for the frame.
        table: For CSV and Parquet: results (default), segments, themes, codes, prices or answers.
    """
    print(f"Wrote {ssr.export(folder, file, table=table, letters=letters)}.")


def _show_run(result: "ssr.Result", as_json: bool) -> None:
    if as_json:
        print_json(result.to_dict())
        return
    from rich.console import Console

    Console().print(result)
    print(f"\nReport: {result.report}")
