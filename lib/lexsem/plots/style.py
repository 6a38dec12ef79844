"""One look for every figure and table."""

from typing import Any

import matplotlib as mpl
import pandas as pd
from cycler import cycler

# Okabe and Ito's palette
BLUE, ORANGE, GREEN = "#0072B2", "#E69F00", "#009E73"
PINK, SKY, RED = "#CC79A7", "#56B4E9", "#D55E00"
GREY = "#8C8C8C"
WIDTH = 7.2  # inches: the book's text column

STYLE: Any = {
    "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, PINK, SKY, RED]),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "figure.constrained_layout.use": True,
    "figure.dpi": 130,
    "figure.figsize": (WIDTH, 2.8),
    "figure.labelsize": 9,
    "font.size": 9,
    "legend.frameon": False,
}


def use_style() -> None:
    """Apply the book's style to matplotlib, and let pandas show its tables whole."""
    mpl.rcParams.update(STYLE)
    pd.options.display.max_colwidth = None
    pd.options.display.max_columns = None
    pd.options.display.width = 1000
    pd.options.display.html.use_mathjax = False  # a "$" in a corpus is not the start of a formula
