"""Runs every rule over a registry, and reports all that is wrong in one go."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from evalcrit.model.findings import Finding, InputError, in_reading_order
from evalcrit.model.scalars import Mistake
from evalcrit.model.version import DRAFT
from evalcrit.registry.history import NoHistory, open_history
from evalcrit.registry.registry import SETTINGS_FILE, Registry
from evalcrit.registry.version_folder import VersionFolder
from evalcrit.rules import (
    candidates,
    configurations,
    examples,
    figures,
    frozen,
    identity,
    predicates,
    sources,
)
from evalcrit.rules.catalogue import rules_by_id
from evalcrit.rules.reading import NOT_CHECKED
from evalcrit.workflows.entries import read_entries
from evalcrit.workflows.facts import gather_facts
from evalcrit.workflows.subjects import Subject, registry_subjects


@dataclass
class CheckResult:
    findings: list[Finding]
    checked: dict[str, int] = field(default_factory=dict)  # how many of each kind of thing


@dataclass
class Past:
    """What history says about the frozen versions."""

    findings: list[Finding] = field(default_factory=list)
    published: set[str] = field(default_factory=set)  # frozen on the base, or else on HEAD
    lost: bool = False  # a version that history knows is no longer there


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


def check_registry(registry: Registry, base: str | None = None) -> CheckResult:
    past = check_history(registry, base)
    if past.lost:
        # Everything that refers to the version would fail too, with advice that misleads.
        message = "nothing else was checked, because a frozen version is missing"
        rest = NOT_CHECKED.about("criteria", message, "Restore it first.")
        return CheckResult([*in_reading_order(past.findings), rest])
    findings = [*past.findings, *identity.check_layout(registry), *registry.candidates.findings]
    for name in registry.version_names:
        findings.extend(check_version(registry, name, published=name in past.published))
    for candidate in registry.candidates.loaded.values():
        findings.extend(candidates.check_candidate(candidate, registry))
    subjects = list(registry_subjects(registry))
    findings.extend(configurations.check_ids([subject.shown for subject in subjects]))
    for subject in subjects:
        findings.extend(_check_configuration(registry, subject))
    checked = {
        "frozen version": len(registry.frozen_names),
        "draft": int(DRAFT in registry.version_names),
        "candidate": len(registry.candidates.ids),
        "configuration": len(subjects),
    }
    return CheckResult(in_reading_order(findings), checked)


def check_history(registry: Registry, base: str | None = None) -> Past:
    past, remembered = Past(), set[str]()
    try:
        if registry.is_bundled:
            message = "no registry.yaml is here or above, so only the bundled versions were checked"
            raise NoHistory(NOT_CHECKED.id, "note", message, "Run this in a registry's folder.")
        with open_history(registry.root, registry.settings.id, base) as history:
            freezes = history.freezes(history.head, history.base)
            past.findings.extend(frozen.check_rivals(freezes, history))
            for freeze in frozen.earliest(freezes).values():
                past.findings.extend(frozen.check_against_history(registry, freeze, history))
                remembered.add(freeze.lock.version)
            past.lost = not remembered <= set(registry.frozen_names)
            on_base = history.freezes(history.base) if base else freezes
            past.published = {freeze.lock.version for freeze in on_base}
    except NoHistory as absent:
        if base is not None and absent.severity != "error":
            message = f"--base {base} needs a registry in a git repository"
            raise InputError.of("usage", message, "Leave out --base.") from None
        past.published = set(registry.frozen_names)
        past.findings.append(
            Finding(
                rule=absent.rule,
                severity=absent.severity,
                message=absent.message,
                path=SETTINGS_FILE,
                remedy=absent.remedy,
            )
        )
    for name in registry.frozen_names:
        past.findings.extend(frozen.check_lock(registry.folder(name), registry.settings.id))
        if name not in remembered:
            past.findings.extend(frozen.check_against_lock(registry.folder(name)))
    return past


def check_version(registry: Registry, name: str, published: bool = False) -> list[Finding]:
    """A published version answers only to the rules that existed when it was frozen."""
    folder = registry.folder(name)
    found = [*folder.findings, *identity.check_version(folder, registry)]
    if folder.bibliography:
        bibliography, document = folder.bibliography.value, folder.bibliography.document
        found.extend(sources.check_pins(folder.bibliography))
        found.extend(sources.check_claims(bibliography, document))
        found.extend(figures.check_quotes(bibliography, document))
    for criterion_id in folder.criteria:
        found.extend(_check_criterion(registry, folder, criterion_id))
    for loaded, what, needs in (
        (folder.facts, "predicates' types and worked examples", "facts.yaml"),
        (folder.bibliography, "citations and figures", "sources.yaml"),
    ):
        if loaded is None:
            message = f"{what} were not checked, because {needs} cannot be read"
            found.append(NOT_CHECKED.about(folder.path, message, f"Mend {needs} first."))
    if published and folder.lock and found:
        rules = rules_by_id()
        return [each for each in found if rules[each.rule].since <= folder.lock.rules]
    return found


def _check_criterion(registry: Registry, folder: VersionFolder, name: str) -> Iterator[Finding]:
    loaded = folder.criteria[name]
    yield from examples.check_prose(loaded)
    yield from (unsound := list(predicates.check_criterion(folder, name)))
    if folder.facts and not unsound:
        yield from examples.check_examples(loaded, folder.facts.value.facts)
    if folder.bibliography:
        bibliography = folder.bibliography.value
        # A frozen version stands alone: a candidate added later must not be able to fail it.
        proposed = registry.candidates.ids if folder.lock is None else ()
        yield from sources.check_support(loaded, bibliography, registry.settings, proposed)
        yield from figures.check_prose(loaded, bibliography)
        yield from candidates.check_not_cited(loaded, bibliography, proposed)


def _check_configuration(registry: Registry, subject: Subject) -> Iterator[Finding]:
    try:
        [entry] = read_entries(registry, subject)
    except InputError as error:
        yield from error.findings
        return
    yield from entry.findings
    yield from configurations.check_published(entry.written, registry.settings)
    defined = {}
    try:
        facts = registry.folder(registry.version_named(entry.written.value.criteria)).facts
    except Mistake as bad:
        document = entry.written.document
        yield configurations.VERSION.at(document, ("criteria",), bad.message, bad.remedy)
    else:
        if facts is None:
            message = "facts were not checked, because their version's facts.yaml cannot be read"
            yield NOT_CHECKED.about("configurations", message, "Mend facts.yaml first.")
            return
        defined = facts.value.facts
    if defined or registry.vocabulary:
        yield from gather_facts(entry, defined, registry).findings
