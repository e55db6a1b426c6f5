"""The files that a run was made from, so that no output replaces one."""

import re
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

import yaml

from ssr_panel.record.store import Record


def inputs_at(path: Path, folder: Path, record: Record) -> Iterator[Path]:
    """The run's inputs, as far as they could be `path`.

    A record keeps no private path, so any file of an input's name counts as that input.
    """
    names = {path.name.casefold(), path.resolve().name.casefold()}
    for value in _possible_paths(record):
        # This reads either kind of slash.
        named = PureWindowsPath(value)
        if named.name.casefold() in names:
            yield path
        elif named.suffix.lower() == path.suffix.lower():
            # Beside the run, an input can be a link to the file.
            yield folder.parent.joinpath(*named.parts)


def _possible_paths(record: Record) -> set[str]:
    values = record.notes.surveys_used()
    for design in record.every_design():
        events = yaml.parse(design.study_file or "", yaml.CBaseLoader)
        values.update(event.value for event in events if isinstance(event, yaml.ScalarEvent))
        # A record of format 1 has no study file, and names only the panel's.
        values.update(re.findall(r"from (.+?\.\w+)(?:,|$)", design.panel.source))
    return values
