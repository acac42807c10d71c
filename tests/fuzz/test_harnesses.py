"""The harnesses run without atheris too, so that they keep up with the code."""

import pytest

from tests.fuzz import importers, predicates, yaml_reader


@pytest.mark.parametrize("harness", [yaml_reader, predicates, importers])
def test_seeds_raise_nothing_whole_or_cut_short(harness):
    for seed in harness.SEEDS:
        for length in (len(seed), len(seed) // 2, 0):
            harness.feed(seed[:length])


def test_each_seed_of_the_importers_reaches_another_framework():
    frameworks = {card.framework for seed in importers.SEEDS for card in importers.feed(seed)}
    assert len(frameworks) == len(importers.SEEDS)
