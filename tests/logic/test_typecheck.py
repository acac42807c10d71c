import pytest

from evalcrit.logic.domains import Domain
from evalcrit.logic.parse import parse
from evalcrit.logic.typecheck import type_errors, verdict_reference
from tests.logic.generators import DOMAINS


@pytest.mark.parametrize(
    "text",
    ["a", "a != true", 'kind == "x"', 'kind != "x"', 'kind in ["x", "z"]', "0 <= rate <= 1"],
)
def test_what_fits_its_type_has_no_error(text):
    assert list(type_errors(parse(text), DOMAINS)) == []


@pytest.mark.parametrize(
    ("text", "cause", "advice"),
    [
        ("knid == 'x'", "`knid` is not a fact", "Did you mean `kind`?"),
        ("kind", "not true or false on its own", 'as in: kind == "x".'),
        ("rate", "not true or false on its own", "as in: rate > 0."),
        ("kind == 'w'", '"w" is not a value', "Use `x`, `y` or `z`."),
        ("kind in ['x', 'Y']", '"Y" is not a value', "Did you mean `y`?"),
        ("kind < 'x'", "orders numbers only", "`in`"),
        ("kind == 1", "compared with 1", "values, in quotes"),
        ("a == 'true'", 'compared with "true"', "`true` or `false`"),
        ("a == 1", "`a` is a boolean", "`true` or `false`"),
        ("rate == true", "is a number and cannot be compared with true", "a number, without"),
        ("rate > 93", "93 is outside the range", "from 0 to 1"),
        ("rate > -1", "-1 is outside the range", "from 0 to 1"),
    ],
)
def test_type_errors(text, cause, advice):
    [error] = type_errors(parse(text), DOMAINS)
    assert cause in error.message
    assert advice in error.remedy
    assert error.words == text.split()[0]


def test_an_unknown_fact_among_many_is_to_be_defined():
    [error] = type_errors(parse("other"), {f"f{i}": Domain("boolean") for i in range(20)})
    assert "facts.yaml" in error.remedy


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('C2 == "pass"', "C2"),
        ("a and c2.held", "c2.held"),
        ("C2_ground_truth_channel == pass", "C2_ground_truth_channel"),
        ('verdict.c9 == "pass"', "verdict.c9"),
        ("Verdicts.c9", "Verdicts.c9"),
        *((f"kind == {word}", word) for word in ("pass", "fail", "criterion", "criteria")),
        *((f"kind == {word}", word) for word in ("insufficient_evidence", "not_applicable")),
        ('kind == "pass" and kind != "C2"', None),
        ("judge.verdict", None),
    ],
)
def test_verdict_references(text, name):
    assert verdict_reference(text, [*DOMAINS, "judge.verdict"], ["C1", "C2"]) == name
