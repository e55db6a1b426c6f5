"""The commands. Each imports what it needs when it is called, so that `--help` is instant."""

import json
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import App, Parameter

import ssr_panel as ssr

if TYPE_CHECKING:
    from ssr_panel.workflows.result import Result

app = App(
    name="ssr",
    help="Run synthetic consumer surveys by Semantic Similarity Rating.",
    help_format="plaintext",
    version=ssr.__version__,
    default_parameter=Parameter(negative=()),
    result_action="return_value",
    suppress_keyboard_interrupt=False,
)

AsJson = Annotated[bool, Parameter(name="--json", help="Print one JSON object and nothing else.")]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class RunFlags:
    model: list[str] | None = None
    """provider:name, in place of the study's. Repeat it to compare models."""
    embedder: str | None = None
    """provider:name, in place of the study's."""
    base_url: str | None = None
    """The address of a server: model. Also read from SSR_BASE_URL."""
    concurrency: int | None = None
    """The most requests at once. By default, the provider's limit is found."""
    timeout: float | None = None
    """Seconds before a request is given up and sent again."""
    max_cost: float = 10.0
    """The most dollars that the run folder may cost in all."""
    dry_run: bool = False
    """Show the requests, tokens, cost and one prompt, and send nothing."""
    as_json: AsJson = False


@app.command(sort_key=1)
def demo(*, out: Path = Path("ssr-demo"), flags: RunFlags | None = None) -> int:
    """Run a small bundled study and show its report.

    Args:
        out: The run folder.
    """
    from ssr_panel.workflows.starters import DEMO

    flags = flags or RunFlags()
    status = run(DEMO, out=out, flags=flags)
    if not (status or flags.as_json or flags.dry_run):
        _open_in_browser(out / "report.html")
    return status


@app.command(sort_key=2)
def init(path: Path = Path("study.yaml"), /) -> None:
    """Write a commented study file to start from.

    Args:
        path: The file to write. An existing one is never replaced.
    """
    from ssr_panel.workflows.starters import write_starter

    written = write_starter(path)
    print(f"Wrote {written}. Edit it, then: ssr run {written}")


@app.command(sort_key=3)
def run(study: Path, /, *, out: Path | None = None, flags: RunFlags | None = None) -> int:
    """Run or resume a study.

    Args:
        study: The study file.
        out: The run folder. By default, NAME-run beside the study file.
    """
    options: dict[str, Any] = asdict(flags or RunFlags())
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
def report(folder: Annotated[Path, Parameter(name="RUN")], /, *, as_json: AsJson = False) -> int:
    """Rebuild the results from a run's record, with no key or network.

    Args:
        folder: The run folder.
    """
    result = ssr.rebuild(folder)
    if result.problem:
        from ssr_panel.progress import ConsoleWatcher

        ConsoleWatcher().note(f"The run is incomplete. {result.problem}")
    _show(result, as_json)
    return 0


def _show(result: "Result", as_json: bool) -> int:
    if as_json:
        print(json.dumps(result.to_dict(), indent=2))
    else:
        from rich.console import Console

        Console().print(result)
        print(f"\nReport: {result.report}")
    return 1 if result.problem else 0


def _open_in_browser(page: Path) -> None:
    import os
    import webbrowser

    # Without a display, a text browser would take over the terminal.
    has_display = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    if sys.stdout.isatty() and has_display:
        webbrowser.open(page.resolve().as_uri())
