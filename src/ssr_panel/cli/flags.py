"""Options that several commands share."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from ssr_panel.cli.spelling import as_flag, with_flags

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

AsJson = Annotated[bool, Parameter(name="--json", help="Print one JSON object and nothing else.")]
RunFolder = Annotated[Path, Parameter(name="RUN")]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class _Address:
    base_url: str | None = None
    """The address of a server: model. Also read from SSR_BASE_URL."""


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class EmbedderFlags(_Address):
    embedder: str | None = None
    """provider:name of the model that embeds the texts."""
    language: str | None = None
    """Of the answers, such as de. It picks a multilingual embedder."""


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class AskingFlags(_Address):
    model: list[str] | None = None
    """provider:name of the language model. For a study, repeat it to compare models."""
    same_model: bool = False
    """The run's server has a new address but the same model, so keep its answers."""
    concurrency: int | None = None
    """The most requests at once. By default, the provider's limit is found."""
    timeout: float | None = None
    """Seconds before a request is given up and sent again."""
    max_cost: float = 10.0
    """The most dollars that the job may cost in all."""


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class ModelFlags(AskingFlags, EmbedderFlags):
    pass


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class RatingFlags(ModelFlags):
    mapping: str | None = None
    """learned from the scale's examples, ordinal from its anchors, or paper, the spec's formula."""
    encoding: str | None = None
    """Of the tables, such as cp1252, if it is guessed wrongly."""


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class CodingFlags:
    labels: Annotated[list[str] | None, Parameter(name="--label")] = None
    """What stands for a point among people's ratings. Repeat it for each, from low to high."""
    missing: list[str] | None = None
    """A value among people's ratings to leave out, such as 99. It can be repeated."""
    reverse: Annotated[bool | None, Parameter(negative="--no-reverse")] = None
    """Whether people's ratings run from high to low. By default, those that look so are refused."""


def as_keywords(flags: "DataclassInstance | None") -> dict[str, Any]:
    """For the Python API. A flag that is None is left to the API's default."""
    if flags is None:
        return {}
    return {name: value for name, value in asdict(flags).items() if value is not None}


def print_json(content: object) -> None:
    print(json.dumps(with_flags(content), indent=2))


def show(result: Any, as_json: bool, *, stderr: bool = False) -> None:
    if as_json:
        print_json(result.to_dict())
    else:
        from rich.console import Console

        Console(stderr=stderr).print(result.render(as_flag))
