"""Scores every configuration of a registry, and counts."""

from evalcrit.model.census import Census
from evalcrit.model.findings import InputError
from evalcrit.registry.registry import Registry
from evalcrit.scoring.census import take_census
from evalcrit.workflows.score import Scoring
from evalcrit.workflows.subjects import registry_subjects


def run_census(registry: Registry, criteria: str = "") -> Census:
    """Refuses to count around a broken file, which would make every denominator wrong."""
    scoring = Scoring(registry, criteria)
    run = scoring.run(registry_subjects(registry))
    if run.findings:
        raise InputError(*run.findings)
    versions = {card.criteria: scoring.version(card.criteria) for card in run.cards}
    return take_census(run.cards, versions, registry.settings.populations)
