"""No verdict outlives the figures behind it."""

from dataclasses import replace
from itertools import chain

import pytest

from lexsem.experiments.catalogue import EXPERIMENTS
from lexsem.experiments.claims import PAPERS, VERDICTS, cards, load_claims, verdicts

CLAIMS = load_claims()


@pytest.mark.parametrize("claim", CLAIMS, ids=lambda claim: claim.says)
def test_the_recorded_figures_still_bear_the_verdict_out(claim):
    assert claim.verdict in VERDICTS and claim.paper in chain(*PAPERS.values())
    assert set(claim.experiments) <= EXPERIMENTS.keys()
    if claim.verdict != "not testable" or claim.holds:
        assert eval(claim.holds, dict(zip("abcd", claim.ours.values(), strict=False))), claim.ours


def test_a_card_gives_both_figures_the_setting_and_the_command():
    [claim] = [claim for claim in CLAIMS if claim.says.startswith("10w + 5w scores")]
    ours = claim.ours["Recall"]
    card = cards([replace(claim, setting="S < 4")])
    assert ">87.3<" in card and f"{ours.value:.1f} ({ours.low:.1f}, {ours.high:.1f})" in card
    assert "S &lt; 4" in card and "Not testable" in card and "reproduce semeval-2007<" in card


def test_the_parts_show_every_claim_once():
    assert sorted(chain(*(verdicts(part).index for part in PAPERS))) == sorted(
        claim.says for claim in CLAIMS
    )
