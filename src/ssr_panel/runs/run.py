"""Run or resume a study."""

import asyncio
import os
from contextlib import ExitStack
from pathlib import Path
from typing import Unpack

from ssr_panel.runs.blocking import block_on, off_the_loop
from ssr_panel.runs.open_run import open_run
from ssr_panel.runs.options import Options, RunOptions, StudySource, run_folder
from ssr_panel.runs.result import Result
from ssr_panel.study.design import Design


def run(
    study: StudySource, out: str | os.PathLike[str] | None = None, **options: Unpack[RunOptions]
) -> Result:
    """Ask for every answer that the run folder lacks, rate them, and write the report.

    Args:
        study: A `Study`, or the path of a study file.
        out: The run folder. By default it is named after the study.
        **options: The fields of `Options`, such as model, embedder and max_cost.

    Returns:
        The results. If the run stopped short, they cover what was rated and `problem` says why.

    Raises:
        InputError: Before any work starts.
        NothingRatedError: If there is no result at all.
    """
    chosen, folder = Options(**options), run_folder(study, out)
    return run_design(chosen.design(study, folder), folder, chosen)


async def arun(
    study: StudySource, out: str | os.PathLike[str] | None = None, **options: Unpack[RunOptions]
) -> Result:
    """`run` for async code. Cancelling it keeps the answers so far, and those in flight."""
    chosen, folder = Options(**options), run_folder(study, out)
    design = await asyncio.to_thread(chosen.design, study, folder)
    with ExitStack() as stack:
        opening = open_run(design, folder, chosen)
        opened = await off_the_loop(lambda: stack.enter_context(opening))
        await opened.job.work()
        return await off_the_loop(opened.finish, opened.stopping)


def run_design(design: Design, folder: Path, options: Options) -> Result:
    # Loading happens outside the event loop, where Ctrl-C can interrupt a download.
    with open_run(design, folder, options) as opened:
        try:
            block_on(opened.job.work())
        except KeyboardInterrupt:
            opened.publish()
            raise
        return opened.finish()
