"""YAML as people type it.

Every value is read as text and left for the schema to convert, so `No`, `2024` and `4.50` stay as
they were written. No tag is ever constructed.
"""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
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
    "title",
    "name",
    "text",
    "context",
    "audience",
    "benchmark",
    "system",
    "user",
    "question",
    "topic",
    "definition",
)
_PROSE_LISTS = ("anchors", "labels", "wordings", "uninformative")
_UNQUOTED_PROSE = re.compile(
    rf"(?P<key>\s*(?:- +)?(?:{'|'.join(_PROSE_KEYS)}): +)(?P<text>[^\s'\"|>].*?)\s*"
)
# With a space after it, a # is surely a comment, and not part of "the #1 brand".
_SURE_COMMENT = re.compile(r"\s+#(?:\s|$)")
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
        """Such as "study.yaml, line 7, concepts[2].text"."""
        parts = []
        if self.path and self.is_shown:
            parts.append(str(self.path))
        if line := self._line(location):
            parts.append(f"line {line}")
        if keys := _written_out(location):
            parts.append(keys)
        return ", ".join(parts)

    def _line(self, location: Location) -> int | None:
        """A key that is missing has no line, so it takes that of the section which lacks it."""
        while location:
            if location in self.lines:
                return self.lines[location]
            location = location[:-1]
        return None

    def error(self, location: Location, cause: str, fix: str = "") -> InputError:
        return InputError(cause, fix, place=self.place(location), location=location)

    def resolve(self, path: Path) -> Path:
        # A study written on Windows is shared with people on other systems.
        portable = expand_home(str(path).replace("\\", "/"))
        return self.path.parent / portable if self.path else portable


def _written_out(location: Location) -> str:
    """People count the items of a list from 1."""
    steps = [f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in location]
    return "".join(steps).lstrip(".")


def read_yaml(path: Path, *, most_concepts: int = _MOST_VALUES) -> tuple[object, Origin]:
    # Text pasted from a web page or an e-mail has no-break spaces, which YAML takes for letters.
    text = read_text(path, limit_mb=_LIMIT_MB).replace("\xa0", " ")
    lines = _LINE_BREAK.split(text)
    _check_size(path, "\n".join(lines), most_concepts)
    root = _compose(path, lines)
    origin = Origin(path)
    if root is None:
        return None, origin
    return _NodeReader(origin, lines).value(root, ()), origin


def _check_size(path: Path, text: str, most_concepts: int) -> None:
    """A quick pass that builds nothing. It leaves any fault of syntax for `_compose` to word."""
    nodes = concepts = depth = 0
    top_key = ""
    with suppress(yaml.YAMLError):
        for event in yaml.parse(text, yaml.CBaseLoader):
            if isinstance(event, yaml.CollectionEndEvent):
                depth -= 1
            elif isinstance(event, yaml.CollectionStartEvent):
                if depth == 2 and top_key == "concepts":
                    concepts += 1
                depth += 1
            elif isinstance(event, yaml.ScalarEvent) and depth == 1:
                top_key = event.value
            if isinstance(event, yaml.NodeEvent):
                nodes += 1
            if concepts > most_concepts:
                raise InputError(
                    f"{path} is over the limit of {most_concepts:,} concepts.", "Split it."
                )
            # A key is a node as well as its value.
            if nodes > 2 * _MOST_VALUES or depth > _DEEPEST + 1:
                raise _too_large(path)


def _too_large(path: Path | None) -> InputError:
    return InputError(
        f"{path} expands to over {_MOST_VALUES:,} values or {_DEEPEST} levels.",
        "Use fewer aliases, or put the concepts in a table.",
    )


def _compose(path: Path, lines: list[str]) -> yaml.Node | None:
    """The tree of nodes. Any prose that YAML rejects is put in quotes, in `lines` itself."""
    is_first_fault = True
    while True:
        try:
            root: yaml.Node | None = yaml.compose("\n".join(lines), yaml.BaseLoader)
        except yaml.MarkedYAMLError as error:
            marked = error.problem_mark.line if error.problem_mark else 0
            index = min(marked, len(lines) - 1)
            quoted = _with_prose_quoted(lines[index])
            if quoted is None:
                raise _syntax_error(path, lines, index, error) from None
            lines[index] = quoted
            if is_first_fault:
                _quote_in_one_pass(lines)
                is_first_fault = False
        except (yaml.YAMLError, RecursionError) as error:
            reason = str(error).splitlines()[0]
            raise InputError(f"{path} is not YAML: {reason}.", "Save it as plain text.") from None
        else:
            return root


def _quote_in_one_pass(lines: list[str]) -> None:
    """Mend many lines at once, since parsing the file anew for each takes quadratic time."""
    trial = list(lines)
    for index, line in enumerate(lines):
        quoted = _with_prose_quoted(line)
        if quoted and _is_rejected(line):
            trial[index] = quoted
    # The same line is sound inside a longer text or between brackets, and must then stay as it is.
    in_brackets: list[bool] = []
    with suppress(yaml.YAMLError):
        for event in yaml.parse("\n".join(trial), yaml.CBaseLoader):
            if isinstance(event, yaml.CollectionStartEvent):
                in_brackets.append(bool(event.flow_style))
            elif isinstance(event, yaml.CollectionEndEvent):
                in_brackets.pop()
            elif isinstance(event, yaml.ScalarEvent) and event.start_mark:
                index = event.start_mark.line
                if event.style == '"' and not any(in_brackets):
                    lines[index] = trial[index]


def _is_rejected(line: str) -> bool:
    """Whether YAML can't read the line by itself. After a label or a tag, a text may run on."""
    try:
        list(yaml.parse(line, yaml.CBaseLoader))
    except yaml.YAMLError:
        return not re.search(r": +[&!]", line)
    return False


def _with_prose_quoted(line: str) -> str | None:
    """A line such as `text: New: {price} a tube`, mended. None for any other line."""
    prose = _UNQUOTED_PROSE.fullmatch(line)
    if not prose:
        return None
    text = prose["text"]
    has_open_bracket = text.count("{") != text.count("}") or text.count("[") != text.count("]")
    if has_open_bracket:
        return None
    return prose["key"] + json.dumps(_without_comment(text), ensure_ascii=False)


def _without_comment(text: str) -> str:
    return _SURE_COMMENT.split(text)[0]


def _syntax_error(
    path: Path, lines: list[str], index: int, error: yaml.MarkedYAMLError
) -> InputError:
    began = error.context_mark.line if error.context_mark else index
    context = f" ({error.context}, from line {began + 1})" if began != index else ""
    if "\t" in lines[index]:
        fix = "Use spaces instead of tabs."
    else:
        fix = "Check the indentation, close each quote and bracket, and quote text with a colon."
    return InputError(
        f"this is not valid YAML: {error.problem}{context}.", fix, place=f"{path}, line {index + 1}"
    )


class _NodeReader:
    """Turns nodes into text, lists and dicts, and notes the line of each in the origin."""

    def __init__(self, origin: Origin, lines: list[str]) -> None:
        self._origin = origin
        self._lines = lines

    def value(self, node: yaml.Node, location: Location) -> object:
        self._origin.lines.setdefault(location, node.start_mark.line + 1)
        # Aliases let a few lines stand for billions of values, or for themselves.
        if len(self._origin.lines) > _MOST_VALUES or len(location) > _DEEPEST:
            raise _too_large(self._origin.path)
        key = next((part for part in reversed(location) if isinstance(part, str)), None)
        is_prose = key in _PROSE_KEYS or key in _PROSE_LISTS
        if isinstance(node, yaml.ScalarNode):
            is_unquoted = not node.style
            return self._prose(node, location) if is_prose and is_unquoted else node.value
        if isinstance(node, yaml.SequenceNode):
            return self._sequence(node, location)
        # YAML takes `text: {price}` for a mapping.
        typed = self._lines[node.start_mark.line][node.start_mark.column : node.end_mark.column]
        if is_prose and _LONE_PLACEHOLDER.fullmatch(typed):
            return typed
        return self._mapping(node, location)

    def _prose(self, node: yaml.ScalarNode, location: Location) -> str:
        """YAML drops the end of `The #1 brand` as a comment, and takes `&Sons` for a label."""
        rest_of_line = self._lines[node.end_mark.line][node.end_mark.column :]
        if re.match(r"\s+#\d", rest_of_line):
            return str(node.value + _without_comment(rest_of_line)).strip()
        doubtful = self._doubtful_comment(node, rest_of_line) or self._doubtful_mark(node)
        if doubtful:
            raise self._origin.error(
                location,
                f"'{doubtful}' could be text or a comment or mark of YAML's.",
                "Put the text in quotes.",
            )
        return str(node.value)

    def _doubtful_comment(self, node: yaml.ScalarNode, rest_of_line: str) -> str | None:
        """A hashtag or a rank after the text, or a rank that opens an indented line below it."""
        comment = re.match(r"\s+(#\w+|# \d+)", rest_of_line)
        below = node.end_mark.line + 1
        if not comment and below < len(self._lines):
            comment = re.match(r"\s{3,}(#\d+)", self._lines[below])
        return comment[1] if comment else None

    def _doubtful_mark(self, node: yaml.ScalarNode) -> str | None:
        """The first word, if YAML takes it for a tag, or for a label that no alias uses."""
        typed = self._lines[node.start_mark.line][node.start_mark.column :]
        word, _, _ = typed.partition(" ")
        is_unused_label = word.startswith("&") and f"*{word[1:]}" not in "".join(self._lines)
        is_tag = word.startswith("!") and word != "!!str"
        return word if is_unused_label or is_tag else None

    def _sequence(self, node: yaml.SequenceNode, location: Location) -> list[object]:
        """YAML reads [$1,299, $1,499] as four items, so join the halves of such numbers."""
        # For each comma, whether it has no space on either side.
        is_tight = [
            after.start_mark.index - before.end_mark.index == 1
            for before, after in pairwise(node.value)
        ]
        items: list[object] = []
        for index, child in enumerate(node.value):
            item = self.value(child, (*location, len(items)))
            follows_tight_comma = index > 0 and is_tight[index - 1]
            if follows_tight_comma and _could_be_one_number(items[-1], item):
                first_half = items.pop()
                if all(is_tight) or not _share_one_currency(first_half, item):
                    raise self._origin.error(
                        location,
                        f"'{first_half},{item}' could be one number or two.",
                        "Put one number in quotes, or a space after the comma between two.",
                    )
                item = f"{first_half},{item}"
            items.append(item)
        return items

    def _mapping(self, node: Any, location: Location) -> dict[str, object]:
        """A key that is blank or null is left out, so that it takes its default."""
        values: dict[str, object] = {}
        merged: dict[str, object] = {}
        for key_node, child in node.value:
            key = key_node.value
            if not isinstance(key, str):
                raise self._origin.error(location, "put this text in quotes.")
            self._origin.lines[(*location, key)] = key_node.start_mark.line + 1
            # In {text: Fresh, clean}, "clean" becomes a key with no colon and no value.
            has_no_colon = child.start_mark.index == key_node.end_mark.index
            if node.flow_style and has_no_colon:
                raise self._origin.error(
                    location,
                    f"a comma cuts off '{key}'.",
                    "Put text that holds a comma in quotes, and a list in [brackets].",
                )
            if key in values:
                raise self._origin.error(
                    (*location, key),
                    f"'{key}' is given twice.",
                    "Remove one, or start a new item with '- '.",
                )
            value = self.value(child, (*location, key))
            is_null = child.value in ("~", "null") and not child.style
            if key == "<<" and isinstance(value, dict):
                merged = value
            elif is_null and key != "name":
                values[key] = ""
            else:
                values[key] = value
        return {key: value for key, value in (merged | values).items() if value != ""}


def _could_be_one_number(first: object, second: object) -> bool:
    ends_in_a_digit = str(first)[-1:].isdigit()
    return ends_in_a_digit and bool(_END_OF_NUMBER.match(str(second)))


def _share_one_currency(first: object, second: object) -> bool:
    """As the halves of "$1,299" and of "4,99 €" do."""
    with_currency = [half for half in (first, second) if _CURRENCY.search(str(half))]
    return len(with_currency) == 1
