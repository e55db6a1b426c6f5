"""YAML as people type it.

Every value is read as text and left for the schema to convert, so `No`, `2024` and `4.50` stay as
they were written. No tag is ever constructed.
"""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from ssr_panel.errors import InputError, Location
from ssr_panel.files import expand_home
from ssr_panel.tables.encodings import read_text

_LIMIT_MB = 5
_MOST_VALUES = 200_000
_DEEPEST = 20
_PROSE_KEYS = (
    *("title", "name", "text", "context", "audience", "benchmark"),
    *("system", "user", "question", "topic"),
)
_PROSE_LISTS = ("anchors", "labels", "wordings", "uninformative")
_PROSE_LINE = re.compile(rf"(\s*(?:- +)?(?:{'|'.join(_PROSE_KEYS)}): +)([^\s'\"|>].*?)\s*")
_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_LONE_PLACEHOLDER = re.compile(r"\{[^:]*\}")
_CURRENCY = re.compile(r"[^\d\s.,]")
_END_OF_NUMBER = re.compile(r"\d{3}(?!\d)|\d{2}(?![\d.])")


@dataclass(frozen=True)
class Origin:
    """Where values came from, to place an error and to find the files that they name."""

    path: Path | None = None
    lines: dict[Location, int] = field(default_factory=dict)
    is_shown: bool = True
    """False for values from a form, whose `path` only says where their files are."""

    def place(self, location: Location) -> str:
        keys = "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in location)
        while location and location not in self.lines:
            location = location[:-1]
        line = f"line {self.lines[location]}" if location else ""
        return ", ".join(
            filter(None, (str(self.path or "") * self.is_shown, line, keys.lstrip(".")))
        )

    def error(self, location: Location, cause: str, fix: str = "") -> InputError:
        return InputError(cause, fix, place=self.place(location), location=location)

    def resolve(self, path: Path) -> Path:
        # A study written on Windows is shared with people on other systems.
        portable = expand_home(str(path).replace("\\", "/"))
        return self.path.parent / portable if self.path else portable


def read_yaml(path: Path, *, most_concepts: int = _MOST_VALUES) -> tuple[object, Origin]:
    # Text pasted from a web page or an e-mail has no-break spaces, which YAML takes for letters.
    lines = _LINE_BREAK.split(read_text(path, limit_mb=_LIMIT_MB).replace("\xa0", " "))
    _check_size(path, "\n".join(lines), most_concepts)
    root = _compose(path, lines)
    walk = _Walk(Origin(path), lines)
    return (None if root is None else walk.value(root, ())), walk.origin


def _check_size(path: Path, text: str, most_concepts: int) -> None:
    """A quick pass that builds nothing. Any fault of syntax is left for the real one to word."""
    values = concepts = depth = 0
    top_key = ""
    with suppress(yaml.YAMLError):
        for event in yaml.parse(text, yaml.CBaseLoader):
            if isinstance(event, yaml.CollectionEndEvent):
                depth -= 1
            elif isinstance(event, yaml.CollectionStartEvent):
                concepts += depth == 2 and top_key == "concepts"
                depth += 1
            elif isinstance(event, yaml.ScalarEvent) and depth == 1:
                top_key = event.value
            values += isinstance(event, yaml.NodeEvent)
            if concepts > most_concepts:
                raise InputError(
                    f"{path} is over the limit of {most_concepts:,} concepts. Split it."
                )
            # Keys count here too.
            if values > 2 * _MOST_VALUES or depth > _DEEPEST + 1:
                raise _too_large(path)


def _too_large(path: Path | None) -> InputError:
    return InputError(
        f"{path} expands to over {_MOST_VALUES:,} values or {_DEEPEST} levels. Use fewer aliases, "
        "or put the concepts in a table."
    )


def _compose(path: Path, lines: list[str]) -> yaml.Node | None:
    while True:
        try:
            root: yaml.Node | None = yaml.compose("\n".join(lines), yaml.BaseLoader)
        except yaml.MarkedYAMLError as error:
            at = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
            if _quote_prose(lines, at):
                continue
            raise InputError(_syntax_message(path, lines, at, error)) from None
        except (yaml.YAMLError, RecursionError) as error:
            reason = str(error).splitlines()[0]
            raise InputError(f"{path} is not YAML: {reason}. Save it as plain text.") from None
        return root


def _quote_prose(lines: list[str], at: int) -> bool:
    """Quote a sentence that YAML chokes on, such as `text: New: {price} a tube`."""
    prose = _PROSE_LINE.fullmatch(lines[at])
    if not prose or any(prose[2].count(a) != prose[2].count(b) for a, b in ("{}", "[]")):
        return False
    sentence = re.split(r"\s+#(?:\s|$)", prose[2])[0]
    lines[at] = prose[1] + json.dumps(sentence, ensure_ascii=False)
    return True


def _syntax_message(path: Path, lines: list[str], at: int, error: yaml.MarkedYAMLError) -> str:
    began = error.context_mark.line if error.context_mark else at
    context = f" ({error.context}, from line {began + 1})" if began != at else ""
    if "\t" in lines[at]:
        fix = "Use spaces instead of tabs."
    else:
        fix = "Check the indentation, close each quote and bracket, and quote text with a colon."
    return f"{path}, line {at + 1}: this is not valid YAML: {error.problem}{context}. {fix}"


class _Walk:
    def __init__(self, origin: Origin, lines: list[str]) -> None:
        self.origin, self._lines = origin, lines

    def value(self, node: yaml.Node, location: Location) -> object:
        self.origin.lines.setdefault(location, node.start_mark.line + 1)
        # Aliases let a few lines stand for billions of values, or for themselves.
        if len(self.origin.lines) > _MOST_VALUES or len(location) > _DEEPEST:
            raise _too_large(self.origin.path)
        key = next((part for part in reversed(location) if isinstance(part, str)), None)
        is_prose = key in (*_PROSE_KEYS, *_PROSE_LISTS)
        if isinstance(node, yaml.ScalarNode):
            return self._prose(node, location) if is_prose and not node.style else node.value
        if isinstance(node, yaml.SequenceNode):
            return self._sequence(node, location)
        source = self._lines[node.start_mark.line][node.start_mark.column : node.end_mark.column]
        if is_prose and _LONE_PLACEHOLDER.fullmatch(source):
            return source
        return self._mapping(node, location)

    def _prose(self, node: yaml.ScalarNode, location: Location) -> str:
        """YAML drops the end of `The #1 brand` as a comment, and takes `&Sons` for a label."""
        start, end = node.start_mark, node.end_mark
        opening = self._lines[start.line][start.column :].partition(" ")[0]
        rest = self._lines[end.line][end.column :]
        if re.match(r"\s+#\d", rest):
            return str(node.value + re.split(r"\s+#(?:\s|$)", rest)[0]).strip()
        below = "".join(self._lines[end.line + 1 : end.line + 2])
        cut = re.match(r"\s+(#\w+|# \d+)", rest) or re.match(r"\s{3,}(#\d+)", below)
        unused_label = opening.startswith("&") and f"*{opening[1:]}" not in "".join(self._lines)
        if cut or unused_label or re.match(r"!(?!!str$)", opening):
            raise self.origin.error(
                location,
                f"'{cut[1] if cut else opening}' could be text or a comment or mark of YAML's. "
                "Put the text in quotes.",
            )
        return str(node.value)

    def _sequence(self, node: yaml.SequenceNode, location: Location) -> list[object]:
        items: list[object] = []
        touching = [
            after.start_mark.index - before.end_mark.index == 1
            for before, after in zip(node.value, node.value[1:], strict=False)
        ]
        for child, touches in zip(node.value, [False, *touching], strict=False):
            item = self.value(child, (*location, len(items)))
            # YAML reads [$1,299, $1,499] as four items.
            if touches and str(items[-1])[-1:].isdigit() and _END_OF_NUMBER.match(str(item)):
                halves_with_currency = sum(
                    bool(_CURRENCY.search(str(each))) for each in (items[-1], item)
                )
                if all(touching) or halves_with_currency != 1:
                    raise self.origin.error(
                        location,
                        f"'{items[-1]},{item}' could be one number "
                        "or two. Put one number in quotes, or a space after the comma between two.",
                    )
                item = f"{items.pop()},{item}"
            items.append(item)
        return items

    def _mapping(self, node: Any, location: Location) -> dict[str, object]:
        values: dict[str, object] = {}
        merged: dict[str, object] = {}
        for key_node, child in node.value:
            key = key_node.value
            if not isinstance(key, str):
                raise self.origin.error(location, "put this text in quotes.")
            self.origin.lines[(*location, key)] = key_node.start_mark.line + 1
            if node.flow_style and child.start_mark.index == key_node.end_mark.index:
                raise self.origin.error(
                    location,
                    f"a comma cuts off '{key}'. Put text that holds a comma in quotes, and a list "
                    "in [brackets].",
                )
            if key in values:
                raise self.origin.error(
                    (*location, key),
                    f"'{key}' is given twice. Remove one, or start a new item with '- '.",
                )
            value = self.value(child, (*location, key))
            if key == "<<" and isinstance(value, dict):
                merged = value
            elif child.value in ("~", "null") and not child.style and key != "name":
                values[key] = ""
            else:
                values[key] = value
        return {key: value for key, value in (merged | values).items() if value != ""}
