"""SurveyMonkey's expanded layout, which gives each answer to a question its own column."""

from dataclasses import replace

from ssr_panel.errors import InputError
from ssr_panel.tables.cells import Rows, column_key, tidy
from ssr_panel.tables.source import Source


def with_answers_joined(source: Source, question: str) -> Source:
    """With a last column for `question`, if the file has it only as a column for each answer."""
    key = column_key(question)
    names = list(map(column_key, source.header))
    parts = [at for at, name in enumerate(names) if name.startswith(f"{key} - ")]
    if key in names or len(parts) < 2 or not all(source.headings(at)[1:] for at in parts):
        return source

    def read() -> Rows:
        for line, cells in source.rows():
            given = [cells[at] for at in parts if tidy(cells[at])]
            if len(given) > 1:
                raise InputError(
                    f"{source.at(line)}: '{question}' has {len(given)} answers. Name one of its "
                    f"columns, such as '{source.header[parts[0]]}'."
                )
            yield line, [*cells, given[0] if given else ""]

    aliases = [*source.aliases, ()]
    return replace(source, header=[*source.header, question], read=read, aliases=aliases)
