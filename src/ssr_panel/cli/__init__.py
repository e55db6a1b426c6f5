"""The `ssr` command: a thin caller of the Python API."""

import gc
import io
import os
import sys
from collections.abc import Sequence

from ssr_panel.errors import InputError, SSRError


def program() -> None:
    """`main` in a process of its own."""
    # Imports and tables make many objects and few cycles, so frequent collections only cost time.
    gc.set_threshold(100_000)
    # Looking for plug-ins is slow, and one could log what a study holds.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    try:
        main()
    finally:
        gc.freeze()


def main(arguments: Sequence[str] | None = None) -> None:
    """Exit with 0 for a complete job, 2 for bad input, and 1 for a job that stopped short."""
    from cyclopts import CycloptsError

    from ssr_panel.cli.commands import app

    # A redirected stream on Windows can't encode the bars, or most scripts.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        status = app(arguments, exit_on_error=False, print_error=False)
    except CycloptsError as error:
        status = _fail(f"{error} See `ssr --help`.", 2)
    except SSRError as error:
        status = _fail(str(error), 2 if isinstance(error, InputError) else 1)
    except KeyboardInterrupt:
        status = _fail("Stopped. What a model answered is kept: run the same command to go on.", 1)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would flush into the pipe once more.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status or 0)


def _fail(message: str, status: int) -> int:
    from ssr_panel.progress import printable

    print(f"ssr: {printable(message)}", file=sys.stderr)
    return status
