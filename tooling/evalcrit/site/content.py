"""Everything that the site shows, gathered from a registry that has passed its checks."""

from dataclasses import dataclass

from evalcrit.model.candidates import Candidate
from evalcrit.model.census import Census
from evalcrit.model.findings import Refused, errors
from evalcrit.model.scorecard import Scorecard
from evalcrit.model.settings import Settings
from evalcrit.model.version import Version
from evalcrit.registry.registry import Registry
from evalcrit.workflows.census import run_census
from evalcrit.workflows.check import check_registry
from evalcrit.workflows.versions import open_version


@dataclass(frozen=True)
class Content:
    settings: Settings
    versions: dict[str, Version]  # newest first, the draft last
    candidates: list[Candidate]
    census: Census
    cards: list[Scorecard]

    @property
    def newest(self) -> Version | None:
        return next((version for version in self.versions.values() if not version.is_draft), None)


def gather(registry: Registry) -> Content:
    if found := errors(check_registry(registry).findings):
        raise Refused(*found)
    frozen = registry.frozen_names
    names = [*reversed(frozen), *registry.version_names[len(frozen) :]]
    candidates = [loaded.value for loaded in registry.candidates.loaded.values()]
    census, cards = run_census(registry)
    return Content(
        settings=registry.settings,
        versions={name: open_version(registry, name) for name in names},
        candidates=sorted(candidates, key=lambda each: (each.status != "open", each.title)),
        census=census,
        cards=cards,
    )
