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

_UNKNOWN_KEY = "unknown_key"
_LONGEST_QUOTED, _KEPT_OF_A_LONGER_VALUE = 59, 57
# What a value should have been, by the type of pydantic's error.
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
        if not isinstance(values, Mapping):
            return values
        for key in values:
            if key not in cls.model_fields:
                context = {"key": str(key), "hint": suggest(str(key), cls.model_fields)}
                raise PydanticCustomError(_UNKNOWN_KEY, "unknown key '{key}'. {hint}", context)
        return values

    @classmethod
    def parse(cls, values: object, origin: Origin) -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise _explain(error, origin) from None


def not_allowed(value: object, fix: str) -> InputError:
    return InputError(f"'{_shortened(value)}' is not allowed.", fix)


def _explain(error: ValidationError, origin: Origin) -> InputError:
    """The first of pydantic's errors, in our words and at its place."""
    details = error.errors()[0]
    location = details["loc"]
    if details["type"] == _UNKNOWN_KEY:
        location = (*location, details["ctx"]["key"])
    return _reworded(details).within(origin.place(location), location)


def _reworded(details: ErrorDetails) -> InputError:
    kind = details["type"]
    if kind == _UNKNOWN_KEY:
        return InputError(f"unknown key '{details['ctx']['key']}'.", details["ctx"]["hint"])
    if kind == "value_error":
        # Pydantic keeps the exception that a validator raised.
        raised = details["ctx"]["error"]
        return raised if isinstance(raised, InputError) else InputError(str(raised))
    if kind == "missing":
        return InputError(f"'{details['loc'][-1]}' is missing.", "Add it.")
    if kind in ("too_short", "string_too_short"):
        return InputError("this is empty.", "Fill it in.")
    if kind in _SHAPES:
        return InputError(f"this should be {_SHAPES[kind]}, not '{_shortened(details['input'])}'.")
    rule = details["msg"].replace("Input", "It", 1)
    return not_allowed(details["input"], f"{rule}.")


def _shortened(value: object) -> str:
    text = str(value)
    return text if len(text) <= _LONGEST_QUOTED else f"{text[:_KEPT_OF_A_LONGER_VALUE]}..."
