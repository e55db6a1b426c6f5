"""A design as the record stores it. Its fields are part of the record's format."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter

from ssr_panel.study.design import Design
from ssr_panel.study.images import Image

_IMAGE = "image_digest"


def dump_design(design: Design) -> str:
    def fields(value: object) -> Mapping[str, object]:
        return {_IMAGE: value.digest} if isinstance(value, Image) else vars(value)

    return json.dumps(design, default=fields)


def load_design(text: str, images: Mapping[str, Image]) -> Design:
    def with_images(value: dict[str, Any]) -> object:
        return images[value[_IMAGE]] if list(value) == [_IMAGE] else value

    return TypeAdapter(Design).validate_python(json.loads(text, object_hook=with_images))
