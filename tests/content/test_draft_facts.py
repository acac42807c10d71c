"""The census states the draft's facts, and its published cards are none the worse."""

from tests.support import JUDGE, ROOT, run, run_json, verdicts


def test_the_census_decides_order_swap_consistency():
    cards = run_json("--registry", ROOT, "score", ROOT / "configurations", "--criteria", "draft")
    found = {card["configuration"]: verdicts(card)["C6"] for card in cards["scorecards"]}
    assert found["braintrust-autoevals/summary"] == "fail"
    assert found["promptfoo/llm-rubric"] == "not_applicable"


def test_only_an_unpublished_card_lists_the_facts_that_it_ignores(here):
    assert "Ignored" not in run("--registry", ROOT, "score", "promptfoo/llm-rubric").stdout
    mine = here.write("mine.yaml", JUDGE + "  comparison.pairwise: false\n")
    assert "Ignored" in run("--registry", ROOT, "score", mine).stdout
