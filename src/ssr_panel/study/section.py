"""The base of what users write, in YAML or in code, and the wording of its errors."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    StringConstraints,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError

from ssr_panel.errors import InputError, suggest
from ssr_panel.study.yaml_file import Origin

_Item = TypeVar("_Item")

_SHAPES = {
    "tuple_type": "a list",
    "dict_type": "a set of `key: value` lines",
    "model_type": "a set of `key: value` lines",
    "string_type": "text (put it in quotes)",
    "path_type": "the path of a file",
    "int_parsing": "a whole number",
    "float_parsing": "a number, such as 0.5",
    "bool_parsing": "true or false",
}


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str | int | float | Mapping | BaseModel) else value


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100_000)]
OneOrMore = Annotated[tuple[_Item, ...], BeforeValidator(_as_list)]


if TYPE_CHECKING:
    from pydantic._internal._model_construction import ModelMetaclass
else:
    ModelMetaclass = type(BaseModel)


class _Builder(ModelMetaclass):
    """Gives `Study(...)` in code the same errors as a study file."""

    def __call__(self, **values: Any) -> Any:
        try:
            return super().__call__(**values)
        except ValidationError as error:
            raise _explain(error, Origin()) from None


class Section(BaseModel, metaclass=_Builder):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    @classmethod
    def from_text(cls, text: str) -> Mapping[str, object] | str:
        """The keys that one line of text stands for, in a section that has such a short form."""
        return text

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, values: object) -> object:
        if isinstance(values, str | os.PathLike):
            return cls.from_text(os.fspath(values))
        for key in values if isinstance(values, Mapping) else ():
            if key not in cls.model_fields:
                hint = suggest(str(key), cls.model_fields)
                raise PydanticCustomError(
                    "unknown_key", "unknown key '{key}'. {hint}", {"key": str(key), "hint": hint}
                )
        return values

    @classmethod
    def parse(cls, values: object, origin: Origin) -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise _explain(error, origin) from None


def _explain(error: ValidationError, origin: Origin) -> InputError:
    first = error.errors()[0]
    location = first["loc"]
    if first["type"] == "unknown_key":
        location = (*location, first["ctx"]["key"])
    return origin.error(location, _cause(first))


def _cause(error: ErrorDetails) -> str:
    kind, given = error["type"], str(error["input"])
    shown = given if len(given) < 60 else f"{given[:57]}..."
    if kind == "unknown_key":
        return error["msg"]
    if kind == "value_error":
        return str(error["ctx"]["error"])
    if kind == "missing":
        return f"'{error['loc'][-1]}' is missing. Add it."
    if kind in ("too_short", "string_too_short"):
        return "this is empty. Fill it in."
    if kind in _SHAPES:
        return f"this should be {_SHAPES[kind]}, not '{shown}'."
    return f"'{shown}' is not allowed. {error['msg'].replace('Input', 'It', 1)}."
