"""Every rule, by family. The reference page and `evalcrit explain` are generated from this."""

from collections.abc import Iterator
from typing import NamedTuple

from evalcrit.rules import (
    audits,
    candidates,
    configurations,
    evaluations,
    examples,
    figures,
    frozen,
    identity,
    predicates,
    reading,
    sources,
)
from evalcrit.rules.rule import Rule

_MODULES = (
    reading,
    identity,
    predicates,
    examples,
    sources,
    figures,
    candidates,
    configurations,
    frozen,
    evaluations,
    audits,
)


class Family(NamedTuple):
    title: str
    purpose: str
    rules: list[Rule]


def families() -> Iterator[Family]:
    """A module's docstring gives its family's title and purpose."""
    seen: set[Rule] = set()
    for module in _MODULES:
        title, _, purpose = (module.__doc__ or "").strip().partition("\n\n")
        rules = [each for each in vars(module).values() if isinstance(each, Rule)]
        yield Family(title, purpose, [rule for rule in rules if rule not in seen])
        seen.update(rules)


def rules_by_id() -> dict[str, Rule]:
    return {rule.id: rule for family in families() for rule in family.rules}
