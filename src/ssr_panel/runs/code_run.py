"""Code a run's answers again, without asking the panel."""

import os
from threading import Event
from typing import Unpack

from ssr_panel.analysis.findings import find
from ssr_panel.errors import InputError, Message, Setting
from ssr_panel.files import expand_home
from ssr_panel.progress import watching
from ssr_panel.record import database
from ssr_panel.record.store import Record
from ssr_panel.runs.options import Options, RunOptions
from ssr_panel.runs.result import Result, folder_of, gather, store_analysis, write_files
from ssr_panel.runs.servers import require_same_servers
from ssr_panel.runs.themes import code_answers
from ssr_panel.study.code_frame_file import read_frame
from ssr_panel.study.schema import Model


def code(
    run: Result | str | os.PathLike[str],
    frame: str | os.PathLike[str] | None = None,
    **options: Unpack[RunOptions],
) -> Result:
    """Apply a code frame to a run's answers, or find one in them, and write its report again.

    Args:
        run: A result, or a run folder.
        frame: A frame's file. Without it, a frame is found.
        **options: As for `run`. `model` codes in place of the study's own.
    """
    chosen, folder = Options(**options), folder_of(run)
    given = read_frame(expand_home(frame), encoding=chosen.encoding) if frame else None
    if len(chosen.model_names) > 1:
        raise InputError("One model codes.", Message("Give ", Setting("model"), " once."))
    # Writing would make a run of a folder that is none.
    with database.reading(folder) as connection:
        own_models = {model.name: model for model in Record.current(connection).design.models}
    name = next(iter([*chosen.model_names, *own_models]))
    chosen.check_address(name)

    with watching(chosen.progress) as watcher, database.writing(folder) as connection:
        record = Record.current(connection)
        findings = find(record.design, record.outcomes())
        if not (findings.rankings[0][0].traits.in_words and findings.tally.rated):
            raise InputError(
                f"{folder} has no rated answers in words to code.",
                "Run its study with ssr as the first method.",
            )
        if not (given and given.is_learned):
            require_same_servers(connection, [name], chosen)
        model = own_models.get(name) or Model(name=name)
        coder = code_answers(
            record,
            findings,
            given,
            model=model,
            options=chosen,
            watcher=watcher,
            stopping=Event(),
            is_kept=True,
        )
        store_analysis(record, findings, "coder", coder)
        result = gather(record, folder, findings=findings)
        write_files(record, result)
    return result
