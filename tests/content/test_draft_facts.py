"""The census states the draft's facts."""

from tests.support import ROOT, run_json, verdicts


def test_the_census_decides_order_swap_consistency():
    cards = run_json("--registry", ROOT, "score", ROOT / "configurations", "--criteria", "draft")
    found = {card["configuration"]: verdicts(card)["C6"] for card in cards["scorecards"]}
    assert found["braintrust-autoevals/summary"] == "fail"
    assert found["promptfoo/llm-rubric"] == "not_applicable"
