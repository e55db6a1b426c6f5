"""SurveyMonkey's expanded layout has a column for each answer choice. This joins them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from ssr_panel.tables.cells import column_key
from ssr_panel.tables.read import Table
from ssr_panel.tables.source import Source

# In a matrix, the second header row has "row - choice".
_DASH = " - "


@dataclass(frozen=True)
class _Choices:
    """The columns of one question, or of one row of a matrix."""

    question: str
    matrix_row: str
    labels: dict[int, str]
    """Each column's answer choice."""

    def answer(self, cells: Sequence[str]) -> str:
        # The heading has the choice's words even where the cells have only its number.
        return ", ".join(label for column, label in self.labels.items() if cells[column])


def with_choices_joined(table: Table, *, wanted_alone: Collection[str] = ()) -> Table:
    """A question stays as it is if one of its choices is `wanted_alone`, as a column."""
    source = table.source
    alone = {source.index(name) for name in wanted_alone if _names_one_choice(source, name)}
    groups = [group for group in _find_choices(table) if alone.isdisjoint(group.labels)]
    if not groups:
        return table

    group_of = {column: group for group in groups for column in group.labels}
    header: list[str] = []
    aliases: list[Sequence[str]] = []
    columns = []
    for column, heading in enumerate(source.header):
        group = group_of.get(column)
        if group is None:
            header.append(heading)
            aliases.append(source.aliases[column])
            columns.append(table.column(column))
        elif column == min(group.labels):
            if group.matrix_row:
                header.append(f"{group.question}{_DASH}{group.matrix_row}")
                aliases.append((group.question, group.matrix_row))
            else:
                header.append(group.question)
                aliases.append(())
            columns.append([group.answer(cells) for cells in table.rows])
    rows = list(zip(*columns, strict=True))
    return replace(table, source=replace(source, header=header, aliases=aliases), rows=rows)


def _names_one_choice(source: Source, name: str) -> bool:
    questions = {column_key(question) for question, _ in _parts_by_question(source)}
    return source.has(name) and column_key(name) not in questions


def _find_choices(table: Table) -> Iterator[_Choices]:
    for question, parts in _parts_by_question(table.source):
        for matrix_row, labels in _by_matrix_row(parts):
            # The last column may hold what people wrote under "Other".
            without_last = dict(list(labels.items())[:-1])
            for candidate in (labels, without_last):
                group = _Choices(question, matrix_row, candidate)
                if _are_choices(table, group):
                    yield group
                    break


def _parts_by_question(source: Source) -> list[tuple[str, dict[int, str]]]:
    """Each run of columns that SurveyMonkey put under one question, with their second headings."""
    runs: list[tuple[str, dict[int, str]]] = []
    for column, aliases in enumerate(source.aliases):
        if len(aliases) != 2:
            continue
        question, part = aliases
        last_question, last_parts = runs[-1] if runs else ("", {})
        is_adjacent = column - 1 in last_parts
        # A question that is asked twice in a row starts its parts again.
        if is_adjacent and question == last_question and part not in last_parts.values():
            last_parts[column] = part
        else:
            runs.append((question, {column: part}))
    return runs


def _by_matrix_row(parts: dict[int, str]) -> Iterator[tuple[str, dict[int, str]]]:
    """Runs of columns whose parts open with the same row, or with none, and their choices."""
    remaining = dict(parts)
    while remaining:
        opening = _shared_opening(list(remaining.values())[:2])
        labels = {}
        for column, part in remaining.items():
            if not part.startswith(opening):
                break
            labels[column] = part.removeprefix(opening)
        yield opening.removesuffix(_DASH), labels
        remaining = {column: part for column, part in remaining.items() if column not in labels}


def _shared_opening(parts: Sequence[str]) -> str:
    """What they all open with, up to a dash. A row or a choice may hold dashes of its own."""
    opening = ""
    before_last_dash = [part.split(_DASH)[:-1] for part in parts]
    for pieces in zip(*before_last_dash, strict=False):
        if len(set(pieces)) > 1:
            break
        opening += pieces[0] + _DASH
    return opening


def _are_choices(table: Table, group: _Choices) -> bool:
    """A choice's column holds one mark, its label or its number. A column of ratings varies."""
    marks = {}
    for column in group.labels:
        values = set(table.column(column)) - {""}
        if len(values) > 1:
            return False
        if values:
            marks[column] = values.pop()
    if len(group.labels) < 2 or not (marks or group.matrix_row):
        return False
    are_own_labels = all(
        column_key(mark) == column_key(group.labels[column]) for column, mark in marks.items()
    )
    if are_own_labels:
        return True
    are_codes = all(mark.lstrip("-").isdigit() for mark in marks.values())
    are_distinct = len(set(marks.values())) == len(marks)
    return are_codes and are_distinct and not _anyone_chose_several(table, marks)


def _anyone_chose_several(table: Table, columns: Collection[int]) -> bool:
    for cells in table.rows:
        chosen = [column for column in columns if cells[column]]
        if len(chosen) > 1:
            return True
    return False
