"""What every reader of rubrics returns."""

from dataclasses import dataclass, field

from evalcrit.formats.place import Place
from evalcrit.importers.base import finding_at
from evalcrit.model.findings import Finding
from evalcrit.rules.advice import Passage
from evalcrit.rules.reading import NOT_CHECKED


@dataclass(frozen=True, eq=False)
class Rubric:
    definition: Passage
    waived: dict[str, str]  # reasons, by rule
    examples: tuple[Passage, ...] = ()
    examples_heading: Passage | None = None  # None where the format has no place for examples


@dataclass
class Found:
    groups: list[list[Rubric]] = field(default_factory=list)  # each is put to one judge together
    findings: list[Finding] = field(default_factory=list)

    def not_read(self, place: Place, message: str, remedy: str) -> None:
        self.findings.append(finding_at(NOT_CHECKED, place, message, remedy))
