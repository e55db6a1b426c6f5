"""Colours for a scale's points: orange to blue, which colour-blind readers can tell apart."""

import numpy as np

INK, SOFT, BLUE, WHITE = "#16202c", "#566270", "#1b5a9e", "#ffffff"
_STOPS = [(179, 78, 18), (240, 174, 110), (214, 216, 220), (125, 175, 218), (27, 90, 158)]
# Lines differ in their dashes too.
LINE_COLOURS = ("#d55e00", "#009e73", "#0072b2", "#cc79a7", "#e69f00")
DASHES = ("2 3", "7 4", "none", "9 3 2 3", "1 5")


def scale_colours(points: int) -> list[str]:
    places, stops = np.linspace(0, 1, points), np.linspace(0, 1, len(_STOPS))
    channels = [np.interp(places, stops, channel) for channel in zip(*_STOPS, strict=True)]
    return ["#" + bytes(map(round, colour)).hex() for colour in zip(*channels, strict=True)]


def is_dark(colour: str) -> bool:
    """Whether white text reads better on it than black."""
    return bool(np.dot(list(bytes.fromhex(colour[1:])), (0.3, 0.59, 0.11)) < 125)


def heat(gap: float, points: int) -> str:
    """Full strength is at a fifth of the scale, in every table, so that small gaps look small."""
    strength = min(abs(gap) / ((points - 1) / 5), 1)
    colour = 255 + strength * (np.array(_STOPS[3 if gap > 0 else 1]) - 255)
    return "#" + bytes(map(round, colour)).hex()
