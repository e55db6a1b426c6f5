"""A design as the record stores it. Its fields are part of the record's format."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter

from ssr_panel.images import Image
from ssr_panel.study.design import Design, Item
from ssr_panel.study.methods import BUILT_IN, MethodTraits

_IMAGE = "image_digest"


def dump_design(design: Design) -> str:
    def fields(value: object) -> object:
        if isinstance(value, Image):
            return {_IMAGE: value.digest}
        # A built-in method's description belongs to the version that reads the record.
        if isinstance(value, MethodTraits) and value == BUILT_IN.get(value.name):
            return value.name
        if isinstance(value, Item):
            return {key: kept for key, kept in vars(value).items() if key != "has_own_labels"}
        return vars(value)

    return json.dumps(design, default=fields)


def load_design(text: str, images: Mapping[str, Image]) -> Design:
    def with_images(value: dict[str, Any]) -> object:
        return images[value[_IMAGE]] if list(value) == [_IMAGE] else value

    fields = json.loads(text, object_hook=with_images)
    fields["methods"] = [
        BUILT_IN[method] if isinstance(method, str) else method for method in fields["methods"]
    ]
    return TypeAdapter(Design).validate_python(fields)
