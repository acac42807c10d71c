"""The decision tree against brute force, on seeded random criteria."""

import random

import pytest

from evalcrit.logic.domains import Domain
from evalcrit.logic.parse import parse
from evalcrit.logic.routes import routes
from evalcrit.logic.tree import compile_tree, facts_asked, nodes, walk
from evalcrit.logic.verdict import Clauses, Verdict
from tests.logic.generators import DOMAINS, VALUES, assignments, random_clauses

DECIDED = [Verdict.PASS, Verdict.FAIL, Verdict.NOT_APPLICABLE]
seeds = pytest.mark.parametrize("seed", range(40))


@seeds
def test_removing_a_fact_only_moves_a_verdict_to_insufficient_evidence(seed):
    clauses = random_clauses(random.Random(seed))
    for facts in assignments():
        allowed = (clauses.verdict(facts), Verdict.INSUFFICIENT_EVIDENCE)
        for gone in facts:
            assert clauses.verdict({k: v for k, v in facts.items() if k != gone}) in allowed


@seeds
def test_the_tree_gives_the_verdict_of_the_predicates(seed):
    clauses = random_clauses(random.Random(seed))
    tree = compile_tree(clauses, DOMAINS)
    assert all(walk(tree, facts) is clauses.verdict(facts) for facts in assignments())


@seeds
def test_the_tree_asks_for_exactly_the_facts_that_can_change_the_verdict(seed):
    rng = random.Random(seed)
    clauses = random_clauses(rng)
    for known in rng.sample(list(assignments()), 20):
        unknown = [name for name in VALUES if name not in known]
        can_change = {
            name
            for name in unknown
            for others in assignments([each for each in unknown if each != name])
            for value in VALUES[name]
            if clauses.verdict(known | others) != clauses.verdict(known | others | {name: value})
        }
        assert facts_asked(compile_tree(clauses, DOMAINS, known)) == can_change


@seeds
def test_routes_lead_to_their_verdict_and_miss_no_way_to_it(seed):
    clauses = random_clauses(random.Random(seed))
    tree = compile_tree(clauses, DOMAINS)
    for verdict in DECIDED:
        ways = routes(tree, verdict)
        for facts in assignments():
            on_a_route = any(all(c.met_by(facts.get(c.fact)) for c in way) for way in ways)
            assert on_a_route == (clauses.verdict(facts) is verdict)


def test_number_conditions_read_as_ranges():
    tree = compile_tree(Clauses(parse("true"), parse("0.2 < rate <= 0.9")), DOMAINS)
    [[passing]], [[failing]] = routes(tree, Verdict.PASS), routes(tree, Verdict.FAIL)
    assert str(passing) == "rate is above 0.2 and at most 0.9"
    assert str(failing) == "rate is at most 0.2 or above 0.9"


def test_a_long_conjunction_stays_small():
    names = [f"f{i}" for i in range(40)]
    clauses = Clauses(parse("true"), parse(" and ".join(names)))
    assert len(list(nodes(compile_tree(clauses, dict.fromkeys(names, Domain("boolean")))))) < 100
