"""Colours for a scale's points: orange to blue, which colour-blind readers can tell apart."""

import numpy as np

_STOPS = [(179, 78, 18), (240, 174, 110), (214, 216, 220), (125, 175, 218), (27, 90, 158)]


def scale_colours(points: int) -> list[str]:
    places, stops = np.linspace(0, 1, points), np.linspace(0, 1, len(_STOPS))
    channels = [np.interp(places, stops, channel) for channel in zip(*_STOPS, strict=True)]
    return ["#" + bytes(map(round, colour)).hex() for colour in zip(*channels, strict=True)]
