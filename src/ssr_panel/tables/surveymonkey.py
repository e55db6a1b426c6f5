"""SurveyMonkey's expanded layout, which gives each answer to a question its own column."""

from dataclasses import replace

from ssr_panel.errors import InputError
from ssr_panel.tables.cells import Rows, column_key, tidy
from ssr_panel.tables.source import Source


def with_answers_joined(source: Source, question: str) -> Source:
    """With a last column for `question`, if the file has it only as a column for each answer."""
    key = column_key(question)
    names = list(map(column_key, source.header))
    parts = [column for column, name in enumerate(names) if name.startswith(f"{key} - ")]
    # Only a name that was joined from a header's two rows has aliases.
    is_expanded = len(parts) > 1 and all(len(source.headings(part)) > 1 for part in parts)
    if key in names or not is_expanded:
        return source

    def read() -> Rows:
        for line, cells in source.rows():
            given = [cells[part] for part in parts if tidy(cells[part])]
            if len(given) > 1:
                raise InputError(
                    f"'{question}' has {len(given)} answers.",
                    f"Name one of its columns, such as '{source.header[parts[0]]}'.",
                    place=source.at(line),
                )
            yield line, [*cells, given[0] if given else ""]

    aliases = [*source.aliases, ()]
    return replace(source, header=[*source.header, question], read=read, aliases=aliases)
