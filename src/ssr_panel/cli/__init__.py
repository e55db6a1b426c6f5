"""The `ssr` command: a thin caller of the Python API."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence

from ssr_panel.cli.spelling import as_flag
from ssr_panel.errors import InputError, SSRError, worded

_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)


def program() -> None:
    """`main` in a process of its own."""
    # Imports and tables make many objects and few cycles, so frequent collections only cost time.
    gc.set_threshold(100_000)
    # Looking for plug-ins is slow, and one could log what a study holds.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    try:
        main()
    finally:
        # Otherwise Python looks through every object for cycles as it exits.
        gc.freeze()


def main(arguments: Sequence[str] | None = None) -> None:
    """Exit with 0 for a complete job, 2 for bad input, and 1 for a job that stopped short."""
    from cyclopts import CycloptsError

    from ssr_panel.cli.commands import app

    # Windows would give a file or a pipe its old code page, which lacks most scripts.
    if isinstance(sys.stdout, io.TextIOWrapper):
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="replace")
    try:
        try:
            status = app(arguments, exit_on_error=False, print_error=False)
        finally:
            # Results that never reach their file must not pass for a complete job.
            print(end="", flush=True)
    except CycloptsError as error:
        status = _fail(f"{error} See `ssr --help`.", 2)
    except InputError as error:
        status = _fail(error.message, 2)
    except SSRError as error:
        status = _fail(error.message, 1)
    except MemoryError:
        status = _fail("This machine ran out of memory. Close other programs, or split the job.", 1)
    except KeyboardInterrupt:
        status = _fail("Stopped. What a model answered is kept: run the same command to go on.", 1)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough.
        _drop_output()
        status = 1
    except OSError as error:
        _drop_output()
        status = _fail(_describe_os_error(error), 1)
    sys.exit(status or 0)


def _describe_os_error(error: OSError) -> str:
    place = f"{error.filename}: " if error.filename else ""
    message = f"{place}{error.strerror or error}."
    if error.errno in _DISK_ERRORS:
        message += " Check that the disk has room and can be written to."
    return message


def _drop_output() -> None:
    """Python flushes once more as it exits, and would fail again."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str, status: int) -> int:
    from ssr_panel.progress import printable

    print(f"ssr: {printable(worded(message, as_flag))}", file=sys.stderr)
    return status
