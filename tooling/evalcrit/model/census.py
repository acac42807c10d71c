"""Counts over many scorecards. Every count comes with its denominator."""

from evalcrit.logic.verdict import Verdict
from evalcrit.model.base import Record


class VerdictCounts(Record):
    criterion: str
    title: str
    counts: dict[Verdict, int]
    decided: int  # passes and fails: the denominator of `pass_rate`
    pass_rate: float | None  # None where the criterion was never decided


class Distribution(Record):
    """The stated values of a fact that no verdict depends on."""

    fact: str
    counts: dict[str, int]
    unknown: int


class Group(Record):
    """The configurations of one population that are scored against one version."""

    criteria: str
    digest: str
    population: str
    title: str
    description: str
    total: int
    model_labelled: int
    self_declared: int
    verdicts: tuple[VerdictCounts, ...]
    reported: tuple[Distribution, ...]


class Census(Record):
    groups: tuple[Group, ...]
    left_out: tuple[str, ...]  # configurations whose population is kept out of the totals
