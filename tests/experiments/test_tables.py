import pandas as pd

from lexsem.experiments.experiment import ResultRow
from lexsem.experiments.tables import estimates, table

ROWS = pd.DataFrame(
    [
        ResultRow("test", "ours", "gain", -1.24, -2, 0.5, 9),
        ResultRow("dev", "ours", "gain", 3, None, None, 9),
        ResultRow("test", "baseline", "gain", 0, 0, 0, 9),
    ]
)


def test_a_table_keeps_the_order_and_leaves_gaps_empty():
    shown = table(ROWS)
    assert (list(shown.index), list(shown.columns)) == (["ours", "baseline"], ["test", "dev"])
    assert shown.loc["ours"].tolist() == ["−1.2 (−2.0,\N{NO-BREAK SPACE}0.5)", "3.0"]
    assert shown.loc["baseline", "dev"] == ""


def test_estimates_are_keyed_by_system():
    assert estimates(ROWS.query("dataset == 'test'"))["ours"] == (-1.24, -2, 0.5)
