import re

import pandas as pd
import vl_convert

from lexsem.plots import explorers


def _texts(explorer):
    """What the chart shows before anything is chosen."""
    return re.findall(r">([^<>]+)</(?:text|tspan)>", vl_convert.vegalite_to_svg(explorer.spec))


def test_only_the_chosen_rows_are_drawn_and_words_stay_text():
    names = ["<b>bold</b>", 'it\'s "a, b"', "007", "null", "hidden"]
    table = pd.DataFrame({"Menu": [*["o'clock"] * 4, "other"], "name": names, "value": range(5)})
    table["note"] = table.Menu + " & co"
    shown = _texts(explorers.ranking(table, ["Menu"], "Score", "Bars."))
    assert {"&lt;b&gt;bold&lt;/b&gt;", names[1], "007", "null", "o'clock &amp; co"} <= set(shown)
    assert not {"hidden", "other &amp; co"} & set(shown)
