"""Every rule, by family. The reference page and `evalcrit explain` are generated from this."""

import importlib
import pkgutil
from collections.abc import Iterator
from typing import NamedTuple

import evalcrit.rules
from evalcrit.rules.rule import Rule

# These come first, in this order. Others import their rules, and a rule is listed where first met.
_FIRST = ("reading", "identity", "predicates", "examples", "sources", "figures", "audits")


class Family(NamedTuple):
    title: str
    purpose: str
    rules: list[Rule]


def families() -> Iterator[Family]:
    """A module's docstring gives its family's title and purpose."""
    seen: set[Rule] = set()
    names = sorted(module.name for module in pkgutil.iter_modules(evalcrit.rules.__path__))
    for name in dict.fromkeys((*_FIRST, *names)):
        module = importlib.import_module(f"evalcrit.rules.{name}")
        title, _, purpose = (module.__doc__ or "").strip().partition("\n\n")
        rules = [
            each for each in vars(module).values() if isinstance(each, Rule) and each not in seen
        ]
        seen.update(rules)
        if rules:
            yield Family(title, purpose, rules)


def rules_by_id() -> dict[str, Rule]:
    return {rule.id: rule for family in families() for rule in family.rules}
