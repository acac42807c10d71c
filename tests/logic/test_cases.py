import random

import pytest

from evalcrit.logic.cases import counter_example, example_of
from evalcrit.logic.parse import parse
from evalcrit.logic.verdict import Clauses, Verdict
from tests.logic.generators import DOMAINS, assignments, random_clauses


@pytest.mark.parametrize("seed", range(60))
def test_the_smallest_case_agrees_with_brute_force(seed):
    rng = random.Random(seed)
    a, b = random_clauses(rng), random_clauses(rng)
    b = Clauses(a.applies_when, b.pass_when, a.evidence) if seed % 2 else b
    differing = [len(facts) for facts in assignments() if a.verdict(facts) != b.verdict(facts)]
    case = counter_example(a, b, DOMAINS)
    assert (None if case is None else len(case)) == min(differing, default=None)
    assert case is None or a.verdict(case) != b.verdict(case)
    for verdict in Verdict:
        sizes = [len(facts) for facts in assignments() if a.verdict(facts) is verdict]
        example = example_of(a, verdict, DOMAINS)
        assert (None if example is None else len(example)) == min(sizes, default=None)


def test_unknown_counts_as_a_value():
    plain, padded = (Clauses(parse("true"), parse(text)) for text in ("a", "a and (b or not b)"))
    assert counter_example(plain, padded, DOMAINS) == {"a": True}
