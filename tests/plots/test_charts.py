import io

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from lexsem import plots

WORD = r"$\nonsense$"  # drawing fails if this is parsed as maths


@pytest.mark.parametrize(
    "draw",
    [
        lambda: plots.ranked_bars({WORD: pd.Series({WORD: 1.0})}, "x"),
        lambda: plots.intervals({WORD: {WORD: (1, 0, 2)}}, "x"),
        lambda: plots.heatmap(pd.DataFrame({WORD: {WORD: 1.0}}), "x"),
        lambda: plots.plane(pd.DataFrame([[0, 1]], [WORD])),
        lambda: plots.dendrogram(np.array([[0, 1, 0.5, 2]]), [WORD, "b"], 0.4),
        lambda: plots.convergence({WORD: pd.DataFrame({"sweep": [1, 2], "log_likelihood": 0})}),
    ],
)
def test_words_stay_text(draw):
    figure, svg = draw(), io.StringIO()
    figure.savefig(svg, format="svg")
    plt.close(figure)
    assert WORD in svg.getvalue()


def test_bars_keep_their_order_from_the_top():
    figure = plots.ranked_bars({"t": pd.Series({"b": 3.0, "a": 1.0})}, "x")
    [axes] = figure.axes
    plt.close(figure)
    assert [bar.get_width() for bar in axes.patches] == [3, 1] and axes.yaxis_inverted()
    assert [label.get_text() for label in axes.get_yticklabels()] == ["b", "a"]
