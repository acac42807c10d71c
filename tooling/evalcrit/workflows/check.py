"""Runs every rule over a registry, and reports all that is wrong in one go."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from evalcrit.logic.syntax import Value
from evalcrit.model.findings import Finding, InputError, errors, in_reading_order
from evalcrit.model.scalars import Mistake
from evalcrit.model.version import DRAFT
from evalcrit.registry.registry import SETTINGS_FILE, Registry
from evalcrit.registry.statements import Stated
from evalcrit.rules import (
    advice,
    candidates,
    configurations,
    identity,
    proofs,
    record,
)
from evalcrit.rules.reading import NOT_CHECKED
from evalcrit.workflows.check_history import check_history
from evalcrit.workflows.check_version import check_version
from evalcrit.workflows.entries import Entry, read_entries
from evalcrit.workflows.facts import gather_facts
from evalcrit.workflows.parallel import in_parallel
from evalcrit.workflows.subjects import Subject, registry_subjects


@dataclass
class CheckResult:
    findings: list[Finding]
    checked: dict[str, int] = field(default_factory=dict)  # how many of each kind of thing
    values: dict[str, dict[str, Value]] = field(default_factory=dict)  # by configuration
    used: list[Any] = field(default_factory=list)  # what `use` made of each configuration


class _Checked(NamedTuple):
    findings: list[Finding]
    values: dict[str, Value]
    used: Any = None


# Is given each sound configuration of a sound registry, with its facts of every version.
Use: TypeAlias = Callable[[Entry, Stated], Any]


def check(root: Path | None, base: str | None = None) -> CheckResult:
    """`root` None checks the bundled versions. A malformed file is a finding, not an exception."""
    try:
        return check_registry(Registry(root), base)
    except InputError as error:
        if any(finding.rule == "usage" for finding in error.findings):
            raise
        remedy = "Mend that, then check again."
        rest = NOT_CHECKED.about(SETTINGS_FILE, "nothing else could be checked", remedy)
        return CheckResult([*error.findings, rest])


def check_registry(
    registry: Registry, base: str | None = None, use: Use | None = None
) -> CheckResult:
    past = check_history(registry, base)
    if past.lost:
        # Everything that refers to the version would fail too, with advice that misleads.
        message = "nothing else was checked, because a frozen version is missing"
        rest = NOT_CHECKED.about("criteria", message, "Restore it first.")
        return CheckResult([*in_reading_order(past.findings), rest])
    findings = [*past.findings, *identity.check_layout(registry), *registry.candidates.findings]
    findings.extend(record.check_corrections(registry))
    for name in registry.version_names:
        findings.extend(check_version(registry, name, published=name in past.published))
    for candidate in registry.candidates.loaded.values():
        findings.extend(candidates.check_candidate(candidate, registry))
        if candidate.value.status == "open":
            findings.extend(advice.check_candidate(candidate))
    subjects = list(registry_subjects(registry))
    findings.extend(configurations.check_ids([subject.shown for subject in subjects]))
    check_one = partial(_check_configuration, registry, None if errors(findings) else use)
    results = in_parallel(check_one, subjects)
    findings.extend(finding for each in results for finding in each.findings)
    corpus = [each.values for each in results]
    # For the newest version and the draft, and only when the whole corpus could be read.
    for name in (
        () if errors(findings) else {*registry.frozen_names[-1:], *registry.version_names[-1:]}
    ):
        for criterion in registry.folder(name).criteria.values():
            findings.extend(proofs.check_used(criterion, corpus))
    checked = {
        "frozen version": len(registry.frozen_names),
        "draft": int(DRAFT in registry.version_names),
        "candidate": len(registry.candidates.ids),
        "configuration": len(subjects),
    }
    values = dict(zip((subject.name for subject in subjects), corpus, strict=True))
    return CheckResult(in_reading_order(findings), checked, values, [each.used for each in results])


def _check_configuration(registry: Registry, use: Use | None, subject: Subject) -> _Checked:
    try:
        [entry] = read_entries(registry, subject)
    except InputError as error:
        return _Checked(list(error.findings), {})
    found = [
        *entry.findings,
        *configurations.check_published(entry.written, registry.settings),
        *configurations.check_references(entry.written, registry),
    ]
    defined = {}
    try:
        facts = registry.folder(registry.version_named(entry.written.value.criteria)).facts
    except Mistake as bad:
        document = entry.written.document
        found.append(configurations.VERSION.at(document, ("criteria",), bad.message, bad.remedy))
    else:
        if facts is None:
            message = "facts were not checked, because their version's facts.yaml cannot be read"
            found.append(NOT_CHECKED.about("configurations", message, "Mend facts.yaml first."))
            return _Checked(found, {})
        defined = facts.value.facts
    if not (defined or registry.vocabulary) and errors(found):
        return _Checked(found, {})  # every fact would be unknown, for the same cause
    stated = gather_facts(entry, registry.vocabulary | defined, registry)
    found += stated.findings
    values = {name: fact.value for name, fact in stated.facts.items()}
    return _Checked(found, values, use(entry, stated) if use and not errors(found) else None)
