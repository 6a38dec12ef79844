"""Plate diagrams of graphical models."""

from collections.abc import Collection, Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch

from lexsem.plots.style import GREY, SKY, WIDTH

_RADIUS, _MARGIN, _LABEL_ROOM = 0.3, 0.16, 0.24


def plate_diagram(
    places: Mapping[str, tuple[float, float]],
    arrows: Sequence[tuple[str, str]],
    plates: Mapping[str, Collection[str]],
    observed: Collection[str],
) -> Figure:
    """Variables at their `places`, named in TeX, and a labelled plate around each group.

    Observed variables are shaded. One that no arrow leads to is a setting, and has no circle.
    List a plate before any plate that holds it.
    """
    figure, axes = plt.subplots()
    for name, place in places.items():
        if any(end == name for _, end in arrows):
            shade = SKY if name in observed else "white"
            axes.add_patch(Circle(place, _RADIUS, facecolor=shade, edgecolor="black"))
        axes.text(*place, f"${name}$", ha="center", va="center", size=13)
    for names in arrows:
        start, end = (np.array(places[name], float) for name in names)
        step = _RADIUS * (end - start) / np.linalg.norm(end - start)
        style = {"arrowstyle": "-|>", "color": "black", "shrinkA": 0, "shrinkB": 0}
        axes.annotate("", tuple(end - step), tuple(start + step), arrowprops=style)
    boxes: list[tuple[set[str], np.ndarray]] = []
    for label, members in plates.items():
        centres = np.array([places[name] for name in members])
        inside = [box for held, box in boxes if held <= set(members)]
        corners = np.vstack([centres - _RADIUS, centres + _RADIUS, *inside])
        low, high = corners.min(axis=0) - _MARGIN - (0, _LABEL_ROOM), corners.max(axis=0) + _MARGIN
        boxes.append((set(members), np.array([low, high])))
        shape, (width, height) = "round,pad=0,rounding_size=0.08", high - low
        axes.add_patch(FancyBboxPatch(tuple(low), width, height, shape, fill=False, color=GREY))
        axes.text(high[0] - 0.08, low[1] + 0.06, label, ha="right", va="bottom")
    extent = np.vstack([*places.values(), *(box for _, box in boxes)])
    (left, bottom), (right, top) = extent.min(axis=0), extent.max(axis=0)
    axes.set(xlim=(left - 0.4, right + 0.4), ylim=(bottom - 0.05, top + 0.05), aspect="equal")
    axes.set_axis_off()
    figure.set_size_inches(WIDTH, 0.75 * (top - bottom))
    return figure
