"""The commands. Each imports what it needs when it is called, so that `--help` is instant."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import App, Parameter

import ssr_panel as ssr
from ssr_panel.cli import humans, scales, serving
from ssr_panel.cli.flags import AsJson, CodingFlags, RatingFlags, given, show

if TYPE_CHECKING:
    from ssr_panel.runs.result import Result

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
for place, command in enumerate((serving.serve, serving.mcp, serving.skill), start=10):
    app.command(command, sort_key=place)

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
    if not (status or flags.as_json or flags.dry_run):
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
def run(study: Path, /, *, out: Path | None = None, flags: RunFlags | None = None) -> int:
    """Run or resume a study.

    Args:
        study: The study file.
        out: The run folder. By default, NAME-run beside the study file.
    """
    options = given(flags or RunFlags())
    as_json = options.pop("as_json")
    if options.pop("dry_run"):
        from ssr_panel.progress import printable

        estimate = ssr.estimate(study, out, **options)
        print(json.dumps(estimate.to_dict(), indent=2) if as_json else printable(str(estimate)))
        return 0
    try:
        result = ssr.run(study, out, **options)
    except ssr.NothingRatedError as error:
        if as_json:
            _show(error.result, as_json)
        raise
    return _show(result, as_json)


@app.command(sort_key=4)
def report(
    folder: humans.Run,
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

        ConsoleWatcher().note(f"The run is incomplete. {result.problem}")
    _show(result, as_json)
    return 0


@app.command(sort_key=5)
def rate(
    file: Annotated[Path, Parameter(allow_leading_hyphen=True)] = Path("-"),
    /,
    *,
    scale: str = "purchase_intent",
    column: str | None = None,
    sheet: str | None = None,
    ask: str | None = None,
    by: str | None = None,
    weight: str | None = None,
    out: Annotated[Path | None, Parameter(allow_leading_hyphen=True)] = None,
    run: Path | None = None,
    themes: bool = False,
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
        by: Summarise by this column.
        weight: The column of weights.
        out: Write every row with its rating: .csv, .tsv, .xlsx, .parquet, .jsonl, or - to print.
        run: The folder that keeps the answers to --ask. By default, NAME-ask beside the file.
        themes: Find each group's likes and objections.
        human: Calibrate from this column, in which a random sample of rows has people's ratings.
    """
    prints_rows = out == Path("-")
    if prints_rows and as_json:
        raise ssr.InputError("--json and --out - both use standard output. Keep one.")
    if file == Path("-") and sys.stdin.isatty():
        raise ssr.InputError("Name a file to rate, or pipe texts in: ssr rate FILE --scale SCALE")
    ratings = ssr.rate_file(
        file,
        scale,
        column=column,
        sheet=sheet,
        ask=ask,
        by=by,
        weight=weight,
        out=out,
        run=run,
        themes=themes,
        human=human,
        **given(coding),
        **given(flags),
    )
    show(ratings, as_json, stderr=prints_rows)
    if not (as_json or prints_rows):
        print(f"\nScale: {scale}.", f"Wrote {out}." if out else "--out FILE writes every row.")
    if ratings.problem:
        raise ssr.SSRError(ratings.problem)
    return 0


@app.command(sort_key=8)
def export(
    folder: humans.Run, file: Path, /, *, table: str | None = None, letters: Letters = False
) -> None:
    """Write a run's results as a table, a workbook or a deck.

    Args:
        folder: The run folder.
        file: Its extension picks the format: .csv, .parquet, .xlsx or .pptx.
        table: For CSV and Parquet: results, the default, or segments, themes, prices or answers.
    """
    print(f"Wrote {ssr.export(folder, file, table=table, letters=letters)}.")


def _show(result: "Result", as_json: bool) -> int:
    show(result, as_json)
    if not as_json:
        print(f"\nReport: {result.report}")
    return 1 if result.problem else 0
