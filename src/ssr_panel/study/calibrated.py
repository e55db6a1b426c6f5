"""Which corrections of a calibration apply to a design."""

import json
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

from ssr_panel.errors import InputError
from ssr_panel.study.calibration import Correction, read_calibration
from ssr_panel.study.design import Design, Item
from ssr_panel.study.methods import BLEND, MethodTraits
from ssr_panel.study.schema import Model


class OtherSetupError(InputError):
    """A calibration fits nothing in the design."""


def setup_of(design: Design, item: Item, model: Model, method: MethodTraits) -> dict[str, Any]:
    """All that a calibration is tied to, as JSON holds it."""
    settings = model.answer_settings
    setup: dict[str, object] = {
        "method": method.name,
        "question": {"text": item.text, "topic": item.topic, "start": item.start},
        "model": model.name,
        "model settings": [settings, design.temperature, design.top_p, design.max_tokens],
        "prompt": {"system": design.template.system, "user": design.template.user},
        "language": design.language,
        "use of demographics": bool(design.panel.attributes),
    }
    of_the_rating = {
        "labels": item.labels,
        "anchors": item.anchors,
        "embedder": design.embedder,
        "mapping": design.mapping,
    }
    for name, value in of_the_rating.items():
        setup[name] = value if name in method.depends_on else None
    # Calibrations from before these steps existed have none of these keys.
    if item.reference_price:
        setup["reference price"] = True
    if item.examples and "mapping" in method.depends_on:
        setup["examples"] = item.examples
    if method == BLEND and design.blend:
        setup["blend"] = vars(design.blend)
    return dict(json.loads(json.dumps(setup)))


def correction_for(
    design: Design, item: Item, model: Model, method: MethodTraits
) -> Correction | None:
    setup = setup_of(design, item, model, method) if design.corrections else None
    return next((each for each in design.corrections if each.setup == setup), None)


def calibrated(design: Design, path: Path) -> Design:
    """With the file's corrections that were fitted on the design's very setup."""
    corrections = read_calibration(path)
    setups = [
        setup_of(design, *each) for each in product(design.items, design.models, design.methods)
    ]
    if fitting := tuple(each for each in corrections if each.setup in setups):
        return replace(design, corrections=fitting)
    differences = [
        [key for key in setup | each.setup if each.setup.get(key) != setup.get(key)]
        for each, setup in product(corrections, setups)
    ]
    nearest = min(differences, key=len)
    raise OtherSetupError(
        f"{path} was fitted with another {', '.join(nearest)}.",
        "Use the setup that the file lists, or calibrate again with this one.",
    )
