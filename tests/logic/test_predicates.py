import pytest

from evalcrit.logic.evaluate import evaluate, reasons
from evalcrit.logic.parse import parse
from evalcrit.logic.syntax import PredicateError
from evalcrit.logic.typecheck import type_errors, verdict_reference
from evalcrit.logic.verdict import Clauses
from tests.logic.generators import DOMAINS


@pytest.mark.parametrize(
    ("text", "facts", "truth"),
    [
        ("a and b", {"a": False}, False),
        ("a and b", {"a": True}, None),
        ("a and b", {"a": True, "b": True}, True),
        ("a or b", {"b": True}, True),
        ("a or b", {"b": False}, None),
        ("a or b", {"a": False, "b": False}, False),
        ("not a", {}, None),
        ("a or not a", {}, None),
        ('kind != "x"', {}, None),
        ('kind not in ["x", "y"]', {"kind": "z"}, True),
        ("0.5 <= rate", {"rate": 0.5}, True),
        ("0.5 < rate", {"rate": 0.5}, False),
        ("0.2 < rate < 0.4", {"rate": 0.4}, False),
        ("rate > -1", {"rate": 0.0}, True),
        ("a == True", {"a": True}, True),
        ("a\n  and true", {"a": True}, True),
    ],
)
def test_truth(text, facts, truth):
    assert evaluate(parse(text), facts) is truth


@pytest.mark.parametrize(
    ("applies", "passes", "evidence", "verdict"),
    [
        (False, False, None, "not_applicable"),
        (None, False, True, "insufficient_evidence"),
        (None, True, True, "insufficient_evidence"),
        (True, False, False, "fail"),
        (True, None, True, "insufficient_evidence"),
        (True, True, None, "insufficient_evidence"),
        (True, True, False, "insufficient_evidence"),
        (True, True, True, "pass"),
    ],
)
def test_verdict_table(applies, passes, evidence, verdict):
    facts = {k: v for k, v in {"a": applies, "p": passes, "e": evidence}.items() if v is not None}
    assert Clauses(parse("a"), parse("p"), (parse("e"),)).verdict(facts) == verdict


def test_reasons_are_the_operands_that_decide():
    facts = {"a": True, "b": False, "c": False}
    assert reasons(parse("a and b and c"), facts) == ["b", "c"]
    assert reasons(parse("b or a"), facts) == ["a"]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("a && b", "`and`"),
        ('kind = "x"', "`==`"),
        ("kind == x", 'quote it: "x"'),
        ("kind == \u201cx\u201d", "straight quotes"),
        ("rate > 93%", "fraction"),
        ("a is true", "`==`"),
        ("a # and b", "`#`"),
        ("len(kind)", "Use fact names"),
        ("rate + 1 > 0", "Use fact names"),
        ("rate > 1e999", "finite number"),
        ('kind in "xy"', "kind in ["),
        ("kind in []", "kind in ["),
        ("", "Use fact names"),
        ("a\0", "Use fact names"),
        ("not " * 40 + "a", "Flatten"),
        ("(" * 900 + "a" + ")" * 900, "Use fact names"),
        ("a and " * 400 + "a", "Split"),
    ],
)
def test_refused_with_advice(text, advice):
    with pytest.raises(PredicateError) as caught:
        parse(text)
    assert advice in caught.value.remedy


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("knid == 'x'", "Did you mean `kind`?"),
        ("kind", "not true or false on its own"),
        ("kind == 'w'", "not a value"),
        ("kind < 'x'", "orders numbers only"),
        ("a == 'true'", "without quotes"),
        ("a == 1", "is a boolean"),
        ("rate == true", "is a number"),
        ("rate > 93", "outside the range"),
    ],
)
def test_type_errors(text, said):
    [error] = type_errors(parse(text), DOMAINS)
    assert said in f"{error.message} {error.remedy}"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('C2 == "pass"', "C2"),
        ("C2_ground_truth_channel == pass", "C2_ground_truth_channel"),
        ('verdict.c9 == "pass"', "verdict.c9"),
        ('kind == "pass" and kind != "C2"', None),
    ],
)
def test_verdict_references(text, name):
    assert verdict_reference(text, DOMAINS, ["C1", "C2"]) == name
