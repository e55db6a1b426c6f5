"""Colours for a scale's points: orange to blue, which colour-blind readers can tell apart."""

from collections.abc import Iterable

import numpy as np

INK, SOFT, BLUE, WHITE = "#16202c", "#566270", "#1b5a9e", "#ffffff"
ORANGE, RULE, STRIPE = "#b34e12", "#dde1e6", "#f4f6f8"
_LIGHT_ORANGE, _LIGHT_BLUE = (240, 174, 110), (125, 175, 218)
_STOPS = [(179, 78, 18), _LIGHT_ORANGE, (214, 216, 220), _LIGHT_BLUE, (27, 90, 158)]
# Lines differ in their dashes too.
LINE_COLOURS = ("#d55e00", "#009e73", "#0072b2", "#cc79a7", "#e69f00")
DASHES = ("2 3", "7 4", "none", "9 3 2 3", "1 5")


def scale_colours(points: int) -> list[str]:
    """Evenly spaced along the stops."""
    wanted, given = np.linspace(0, 1, points), np.linspace(0, 1, len(_STOPS))
    channels = [np.interp(wanted, given, channel) for channel in zip(*_STOPS, strict=True)]
    return [_hex(colour) for colour in zip(*channels, strict=True)]


def is_dark(colour: str) -> bool:
    """Whether white text reads better on it than black."""
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    brightness = 0.3 * red + 0.59 * green + 0.11 * blue
    return brightness < 125


def heat(gap: float, points: int) -> str:
    """From white to blue for a gap above 0, and to orange for one below.

    Full strength is at a fifth of the scale, in every table, so that small gaps look small.
    """
    strength = min(abs(gap) / ((points - 1) / 5), 1)
    full = _LIGHT_BLUE if gap > 0 else _LIGHT_ORANGE
    return _hex(255 + strength * (channel - 255) for channel in full)


def _hex(channels: Iterable[float]) -> str:
    return "#" + bytes(map(round, channels)).hex()
