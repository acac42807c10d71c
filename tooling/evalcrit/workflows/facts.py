"""A configuration's facts from all their sources: imported, then measured, then stated."""

from collections.abc import Mapping

from evalcrit.logic.syntax import show_value
from evalcrit.model.facts import FactDefinition
from evalcrit.model.findings import Finding
from evalcrit.model.scalars import Mistake
from evalcrit.model.scorecard import Fact
from evalcrit.registry.registry import Registry
from evalcrit.registry.statements import STALE_CITATION, Stated, read_statements
from evalcrit.rules.configurations import CONTRADICTED
from evalcrit.scoring.merge import overlay
from evalcrit.workflows.entries import Entry

# Errors of these rules fail `check`. A card goes on without what they concern.
_SOFTENED = ("report-", "audit-", STALE_CITATION)


def gather_facts(
    entry: Entry, defined: Mapping[str, FactDefinition], registry: Registry, for_card: bool = True
) -> Stated:
    stated = read_statements(entry.written, defined, registry, entry.subject.repository, for_card)
    found = dict(entry.imported.facts) if entry.imported else {}
    if entry.written.value.reports:
        from evalcrit.workflows.reports import attach_reports  # few configurations have any

        found |= attach_reports(entry, stated)
    if not found:
        return stated
    facts = {name: fact for name, fact in found.items() if _fits(fact, defined.get(name))}
    for name, fact in stated.facts.items():
        try:
            facts[name] = overlay(name, facts.get(name), fact)
        except Mistake as bad:
            keys = ("facts", name, "value")
            stated.findings.append(
                CONTRADICTED.at(entry.written.document, keys, bad.message, bad.remedy)
            )
    stated.facts = facts
    return stated


def softened(finding: Finding) -> Finding:
    if finding.severity != "error" or not finding.rule.startswith(_SOFTENED):
        return finding
    effect = ", so the fact counts as declared" if finding.rule == STALE_CITATION else ""
    return finding.model_copy(update={"severity": "warning", "message": finding.message + effect})


def _fits(fact: Fact, definition: FactDefinition | None) -> bool:
    """Another registry may lack a fact that importers know, or give its name another type."""
    # Not as `show_value` has a number, since that rounds it.
    text = repr(fact.value) if isinstance(fact.value, float) else show_value(fact.value)
    try:
        return definition is not None and definition.read(text) == fact.value
    except Mistake:
        return False
