"""The kinds of report that a configuration can name."""

import importlib
from pathlib import Path
from typing import Any, Protocol, cast

from evalcrit.measure.binding import Reread
from evalcrit.model.reports import Report

# Each also has a template, site_overrides/pages/<kind>.html, that shows it on a card.
_MODULES = {
    "audit": "evalcrit.measure.audit.reread",
}
KINDS = tuple(_MODULES)


class ReportKind(Protocol):
    """A module."""

    REPORT: type[Report]

    def reread(self, report: Any, path: Path, shown: str) -> Reread:
        """Recomputes the facts, and compares the inputs with their digests. Runs nothing."""


def report_kind(kind: str) -> ReportKind:
    return cast(ReportKind, importlib.import_module(_MODULES[kind]))
