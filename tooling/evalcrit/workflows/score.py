"""Scores configuration files."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from evalcrit.files.document import Document
from evalcrit.files.paths import files_under, is_yaml, nearest
from evalcrit.files.validation import validate
from evalcrit.logic.spelling import closest
from evalcrit.model.configuration import Configuration
from evalcrit.model.findings import Finding, InputError, errors, in_reading_order
from evalcrit.model.scalars import Mistake
from evalcrit.model.scorecard import Basis, Fact, Scorecard, Standing
from evalcrit.model.version import DRAFT, Version
from evalcrit.registry.registry import CONFIGURATIONS, Registry, configuration_id
from evalcrit.registry.statements import STALE_CITATION, Stated, definition_of, read_statements
from evalcrit.rules.configurations import VERSION
from evalcrit.scoring.scorer import Scorer
from evalcrit.workflows.versions import open_version


@dataclass(frozen=True)
class Subject:
    """A file to score."""

    name: str  # its id in the registry, or else the path as given
    path: Path
    shown: str
    repository: Path  # where its citations start from
    is_published: bool = False  # found by listing the registry, so it must not lead outside


@dataclass
class ScoreRun:
    cards: list[Scorecard] = field(default_factory=list)
    repositories: dict[str, Path] = field(default_factory=dict)  # by configuration
    findings: list[Finding] = field(default_factory=list)  # of the files that got no card


class Scoring:
    def __init__(
        self, registry: Registry, criteria: str = "", settings: Mapping[str, str] | None = None
    ) -> None:
        """`criteria` overrides each file's version, and `settings` its facts."""
        self.registry = registry
        self._scorers: dict[str, Scorer] = {}
        self._asked = self._scorer(criteria).version.name if criteria else ""
        self._settings = settings or {}

    def run(self, subjects: Iterable[Subject]) -> ScoreRun:
        """One bad file does not stop the rest."""
        run = ScoreRun()
        for subject in subjects:
            try:
                run.cards.append(self.card(subject))
                run.repositories[subject.name] = subject.repository
            except InputError as error:
                run.findings.extend(error.findings)
        run.findings = in_reading_order(run.findings)
        return run

    def card(self, subject: Subject) -> Scorecard:
        found: list[Finding] = []
        if subject.is_published:
            document = self.registry.read(subject.shown)
        else:
            document = Document.read(subject.path, subject.shown)
        loaded = validate(Configuration, document, document.parse(), found)
        if loaded is None:
            raise InputError(*found)
        pinned = loaded.value.criteria
        try:
            name = self._asked or self.registry.version_named(pinned)
        except Mistake as bad:
            wrong = VERSION.at(document, ("criteria",), bad.message, bad.remedy)
            raise InputError(*found, wrong) from None
        scorer = self._scorer(name)
        stated = read_statements(loaded, scorer.version.facts, self.registry, subject.repository)
        found.extend(map(_forgive_stale, stated.findings))
        if errors(found):
            raise InputError(*found)
        self._apply_settings(stated, scorer.version)
        standing = self._standing(name, pinned)
        return scorer.card(
            subject.name, loaded.value, stated.facts, standing, stated.ignored, found
        )

    def version(self, name: str) -> Version:
        return self._scorer(name).version

    def _scorer(self, name: str) -> Scorer:
        if name not in self._scorers:
            self._scorers[name] = Scorer(open_version(self.registry, name))
        return self._scorers[name]

    def _standing(self, name: str, pinned: str) -> Standing:
        if name != DRAFT and name == pinned.lstrip("vV"):
            return "pinned"
        return "newest" if not pinned and not self._asked else "preview"

    def _apply_settings(self, stated: Stated, version: Version) -> None:
        for name, text in self._settings.items():
            try:
                value = definition_of(name, version.facts, self.registry).read(text)
            except Mistake as bad:
                raise InputError.of("usage", f"--set {name}: {bad.message}", bad.remedy) from None
            if name not in version.facts:
                stated.ignored.append(name)
            elif value is None:
                stated.facts.pop(name, None)
            else:
                stated.facts[name] = Fact(value=value, basis=Basis.DECLARED, note="Given by --set.")


def _forgive_stale(finding: Finding) -> Finding:
    """Code moves under a user's citation all the time. The card goes on, on a weaker basis."""
    if finding.rule != STALE_CITATION:
        return finding
    message = f"{finding.message}, so the fact counts as declared"
    return finding.model_copy(update={"severity": "warning", "message": message})


def registry_subjects(registry: Registry) -> Iterator[Subject]:
    for relative in registry.configuration_files():
        path = registry.root / relative
        yield Subject(configuration_id(relative), path, relative, registry.root, is_published=True)


def find_subjects(registry: Registry, arguments: Iterable[str]) -> Iterator[Subject]:
    """Each argument is a file, a folder of them, or the id of a configuration of the registry."""
    for argument in arguments:
        path = Path(argument)
        if not registry.is_bundled and Path(os.path.realpath(path)) == registry.root:
            yield from registry_subjects(registry)
        elif os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
            files = [each for each in files_under(path) if is_yaml(each)]
            if not files:
                raise InputError.of("usage", f"{argument} holds no YAML file", "Name a file.")
            yield from (_subject(registry, each, str(each)) for each in files)
        elif os.path.lexists(path):
            yield _subject(registry, path, argument)
        else:
            yield _by_id(registry, argument)


def _subject(registry: Registry, path: Path, shown: str) -> Subject:
    real = Path(os.path.realpath(path))
    if registry.is_bundled or not real.is_relative_to(registry.root):
        return Subject(shown, path, shown, nearest(real.parent, ".git") or real.parent)
    relative = real.relative_to(registry.root).as_posix()
    name = configuration_id(relative) if relative.startswith(f"{CONFIGURATIONS}/") else shown
    return Subject(name, path, shown, registry.root)


def _by_id(registry: Registry, name: str) -> Subject:
    known = {subject.name: subject for subject in registry_subjects(registry)}
    if name in known:
        return known[name]
    if match := closest(name, known):
        message = f"{name} is neither a file nor a configuration of this registry"
        raise InputError.of("usage", message, f"Did you mean `{match}`?")
    return _subject(registry, Path(name), name)  # reading it reports that it is missing
