"""A calibration as its file holds it. These fields are a stored format, in the record too."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, FiniteFloat, TypeAdapter, ValidationError

from ssr_panel.errors import InputError
from ssr_panel.files import replacing
from ssr_panel.tables.encodings import read_text

FORMAT_VERSION = 2
FEWEST_CONCEPTS = 5
FEWEST_TEXTS = 30
LEAST_GAIN = 1e-3


@dataclass(frozen=True)
class Fit:
    """An ordered probit: people's share at or below point k is Φ(thresholds[k] − location).

    A concept's location is level + slope × (its synthetic mean − centre).
    """

    thresholds: Annotated[tuple[FiniteFloat, ...], Field(min_length=1)]
    level: FiniteFloat
    slope: Annotated[FiniteFloat, Field(ge=0)]
    centre: FiniteFloat
    concepts: Annotated[int, Field(ge=3)]
    synthetic_range: tuple[FiniteFloat, FiniteFloat]
    synthetic_spread: Annotated[FiniteFloat, Field(ge=0)]
    """The sum of squares of the synthetic means about the centre."""
    mean_error: Annotated[FiniteFloat, Field(ge=0)] | None
    """The standard deviation of people's location about the line."""
    top2_error: Annotated[FiniteFloat, Field(ge=0)] | None
    mean_limit: Annotated[FiniteFloat, Field(ge=0)] | None = None
    """An upper confidence limit for `mean_error`, which sets the intervals. Format 1 has none."""
    top2_limit: Annotated[FiniteFloat, Field(ge=0)] | None = None


@dataclass(frozen=True)
class TextFit:
    """The line for concepts with a text, whose location gains the text's vector · weights."""

    fit: Fit
    weights: tuple[FiniteFloat, ...]
    embedder: str
    prefix: str


@dataclass(frozen=True)
class Errors:
    """Each concept predicted by a fit on the others, by the raw result, and by the others' mean."""

    calibrated: float
    raw: float
    constant: float


@dataclass(frozen=True)
class Correction:
    name: str
    fit: Fit
    measure: str
    error: Errors
    """In the mean, or in the top-two share if that is the `measure`."""
    ks_similarity: Errors | None
    fitted_on: dict[str, str]
    """Each concept's name, with a digest of what was shown."""
    setup: dict[str, Any]
    prefix: str | None = None
    """What the embedder put before each text. Earlier versions didn't store it."""
    error_without_texts: float | None = None
    """To compare with `error.calibrated`. None if the concepts' texts were not tried."""
    texts: TextFit | None = None
    """None unless they helped."""
    text_terms: Annotated[dict[str, FiniteFloat], Field(exclude=True)] = field(
        default_factory=dict, compare=False
    )
    """By the digest of each stimulus of a run. They follow from the rest, and no file has them."""

    def line_for(self, digest: str) -> tuple[Fit, float]:
        """The fit that holds for a stimulus, and its text's term."""
        if self.texts and digest in self.text_terms:
            return self.texts.fit, self.text_terms[digest]
        return self.fit, 0.0

    @property
    def beaten_by(self) -> list[str]:
        """The alternatives over which cross-validation shows no gain."""
        error, similarity = self.error, self.ks_similarity
        gains = {
            "raw": [error.raw - error.calibrated],
            "constant": [error.constant - error.calibrated],
        }
        if similarity:
            gains["raw"].append(similarity.calibrated - similarity.raw)
            gains["constant"].append(similarity.calibrated - similarity.constant)
        return [rival for rival in gains if any(gain < LEAST_GAIN for gain in gains[rival])]


@dataclass(frozen=True)
class _File:
    ssr_calibration_format: int
    corrections: Annotated[tuple[Correction, ...], Field(min_length=1)]


def read_calibration(path: Path) -> tuple[Correction, ...]:
    try:
        file = TypeAdapter(_File).validate_json(read_text(path, limit_mb=20))
    except ValidationError as error:
        details = error.errors()[0]
        keys = ".".join(str(key) for key in details["loc"])
        raise InputError(
            f"{path} is not a calibration that this ssr-panel can read ({keys} {details['msg']}).",
            "`ssr calibrate` writes one.",
        ) from None
    if file.ssr_calibration_format > FORMAT_VERSION:
        raise InputError(f"{path} is from a later version.", "Upgrade ssr-panel.")
    lines = [(each.fit, each.setup) for each in file.corrections]
    lines += [(each.texts.fit, each.setup) for each in file.corrections if each.texts]
    if not all(_thresholds_fit(fit, setup) for fit, setup in lines):
        raise InputError(f"{path} was edited: its thresholds don't fit.", "Calibrate again.")
    return file.corrections


def _thresholds_fit(fit: Fit, setup: dict[str, Any]) -> bool:
    """Whether they rise, and one lies between each point of the scale and the next."""
    thresholds = list(fit.thresholds)
    match setup:
        case {"labels": [*points]} | {"anchors": [[*points], *_]}:
            return thresholds == sorted(thresholds) and len(thresholds) + 1 == len(points)
    return False


def write_calibration(path: Path, corrections: tuple[Correction, ...]) -> None:
    content = TypeAdapter(_File).dump_json(_File(FORMAT_VERSION, corrections), indent=2)
    with replacing(path) as file:
        file.write(f"{content.decode()}\n")
