"""Runs every rule over a registry, and reports all that is wrong in one go."""

import posixpath
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from evalcrit.files.validation import Loaded
from evalcrit.logic.syntax import Value
from evalcrit.model.criteria import Criterion
from evalcrit.model.findings import Finding, InputError, errors, in_reading_order
from evalcrit.model.scalars import Mistake
from evalcrit.model.version import DRAFT
from evalcrit.registry.history import Freeze, History, NoHistory, open_history
from evalcrit.registry.past import Earlier, every_text_of
from evalcrit.registry.registry import CORRECTIONS_FILE, SETTINGS_FILE, Registry
from evalcrit.registry.statements import Stated
from evalcrit.registry.version_folder import VersionFolder
from evalcrit.rules import (
    advice,
    candidates,
    configurations,
    examples,
    figures,
    frozen,
    identity,
    predicates,
    proofs,
    record,
    sources,
)
from evalcrit.rules.catalogue import rules_by_id
from evalcrit.rules.reading import NOT_CHECKED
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
            past.findings.extend(_check_record(registry, history, freezes))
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


def _check_record(registry: Registry, history: History, freezes: list[Freeze]) -> Iterator[Finding]:
    folders = [
        posixpath.join(history.prefix, "criteria"),
        *(posixpath.dirname(f.folder) for f in freezes),
    ]
    errata = every_text_of(history, posixpath.basename(CORRECTIONS_FILE), folders)
    yield from record.check_errata_kept(registry, errata)
    if history.base:
        yield from record.check_against_base(registry, Earlier(history, history.fork_point))


def check_version(registry: Registry, name: str, published: bool = False) -> list[Finding]:
    """A published version answers only to the rules that existed when it was frozen."""
    folder = registry.folder(name)
    found = [*folder.findings, *identity.check_version(folder, registry)]
    if folder.bibliography:
        bibliography, document = folder.bibliography.value, folder.bibliography.document
        found.extend(sources.check_pins(folder.bibliography))
        found.extend(sources.check_claims(bibliography, document))
        found.extend(figures.check_quotes(bibliography, document))
    sound: dict[str, Loaded[Criterion]] = {}
    for criterion_id in folder.criteria:
        found.extend(_check_criterion(registry, folder, criterion_id, sound))
    found.extend(proofs.check_distinct(sound, folder.domains))
    earlier = registry.version_names[: registry.version_names.index(name)]
    found.extend(proofs.check_facts(folder, list(map(registry.folder, earlier))))
    if not published:
        found.extend(advice.check_criteria(folder))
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


def _check_criterion(
    registry: Registry, folder: VersionFolder, name: str, sound: dict[str, Loaded[Criterion]]
) -> Iterator[Finding]:
    """Adds it to `sound` if its predicates hold up."""
    loaded = folder.criteria[name]
    yield from examples.check_prose(loaded)
    yield from (unsound := list(predicates.check_criterion(folder, name)))
    if folder.facts and not unsound:
        unsound = list(
            proofs.check_predicates(loaded.value.clauses, loaded.document, (), folder.domains)
        )
        yield from unsound
    if folder.facts and not unsound:
        sound[name] = loaded
        yield from examples.check_examples(loaded, folder.facts.value.facts)
    if folder.bibliography:
        bibliography = folder.bibliography.value
        # A frozen version stands alone: a candidate added later must not be able to fail it.
        proposed = registry.candidates.ids if folder.lock is None else ()
        yield from sources.check_support(loaded, bibliography, registry.settings, proposed)
        yield from figures.check_prose(loaded, bibliography)
        yield from candidates.check_not_cited(loaded, bibliography, proposed)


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
