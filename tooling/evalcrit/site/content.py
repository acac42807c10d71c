"""Everything that the site shows, gathered from a registry that has passed its checks."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from typing import Any

from evalcrit.logic.verdict import Verdict
from evalcrit.model.candidates import Candidate
from evalcrit.model.census import Census
from evalcrit.model.corrections import Corrections
from evalcrit.model.diff import Diff
from evalcrit.model.findings import Refused, errors
from evalcrit.model.scorecard import Scorecard
from evalcrit.model.settings import Settings
from evalcrit.model.version import Version
from evalcrit.registry.registry import Registry
from evalcrit.workflows.census import run_census
from evalcrit.workflows.check import check_registry
from evalcrit.workflows.diff import diff_versions
from evalcrit.workflows.entries import entries_of
from evalcrit.workflows.schemas import schemas
from evalcrit.workflows.score import Scoring
from evalcrit.workflows.subjects import registry_subjects
from evalcrit.workflows.versions import open_version


@dataclass(frozen=True)
class Content:
    settings: Settings
    versions: dict[str, Version]  # newest first, the draft last
    candidates: list[Candidate]
    census: Census
    cards: list[Scorecard]
    earlier_cards: list[Scorecard]  # against versions that their configurations have left
    changes: dict[str, Diff]  # to each version from the one before it
    longer_changes: list[Diff]  # between versions that are further apart, with no impact
    corrections: Corrections
    schemas: dict[str, dict[str, Any]]
    newest: Version | None  # that is frozen and not withdrawn

    @property
    def all_cards(self) -> list[Scorecard]:
        return [*self.cards, *self.earlier_cards]

    @cached_property
    def _passing(self) -> dict[tuple[str, str], list[Scorecard]]:
        found = defaultdict(list)
        for card in self.cards:
            for result in card.results:
                if result.verdict is Verdict.PASS:
                    found[card.criteria, result.criterion].append(card)
        return found

    def passing(self, version: str, criterion: str) -> list[Scorecard]:
        return self._passing.get((version, criterion), [])


def gather(registry: Registry, site_url: str = "") -> Content:
    """`site_url` overrides that of registry.yaml."""
    if found := errors(check_registry(registry).findings):
        raise Refused(*found)
    frozen = registry.frozen_names
    names = [*reversed(frozen), *registry.version_names[len(frozen) :]]
    candidates = [loaded.value for loaded in registry.candidates.loaded.values()]
    census, cards = run_census(registry)
    versions = {name: open_version(registry, name) for name in names}
    entries = entries_of(registry, registry_subjects(registry)) if len(names) > 1 else []
    scorings = {name: Scoring(registry, name) for name in frozen}
    return Content(
        settings=registry.settings.model_copy(update={"site_url": site_url} if site_url else {}),
        versions=versions,
        earlier_cards=[
            scorings[name].card(entry).model_copy(update={"standing": "earlier"})
            for entry, card in zip(entries, cards, strict=False)
            for name in sorted(entry.written.value.versions - {card.criteria})
        ],
        changes={
            new: diff_versions(registry, versions[old], versions[new], entries)
            for old, new in pairwise(registry.version_names)
        },
        longer_changes=[
            diff_versions(registry, versions[old], versions[new], ())
            for (first, old), (second, new) in combinations(enumerate(registry.version_names), 2)
            if second - first > 1
        ],
        corrections=registry.corrections,
        schemas=schemas(registry),
        newest=versions[registry.version_named("")] if frozen else None,
        candidates=sorted(candidates, key=lambda each: (each.status != "open", each.title)),
        census=census,
        cards=cards,
    )
