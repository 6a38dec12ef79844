"""The book's figures, in one colour-blind-safe style."""

from lexsem.plots.charts import convergence, dendrogram, heatmap, intervals, plane, ranked_bars
from lexsem.plots.plates import plate_diagram
from lexsem.plots.style import BLUE, GREEN, GREY, ORANGE, use_style

__all__ = [
    "BLUE",
    "GREEN",
    "GREY",
    "ORANGE",
    "convergence",
    "dendrogram",
    "heatmap",
    "intervals",
    "plane",
    "plate_diagram",
    "ranked_bars",
    "use_style",
]
