"""The kinds of report that a configuration can name."""

import importlib
from pathlib import Path
from typing import Any, Protocol, cast

from evalcrit.measure.binding import Reread
from evalcrit.model.reports import Report

# Each has a module, measure/<kind>/reread.py, and a template, site_overrides/pages/<kind>.html.
KINDS = ("audit", "spec", "probe", "trace", "agreement", "outcomes", "comparison")


class ReportKind(Protocol):
    """A module."""

    REPORT: type[Report]

    def reread(self, report: Any, path: Path, shown: str) -> Reread:
        """Recomputes the facts, and compares the inputs with their digests. Runs nothing."""


def report_kind(kind: str) -> ReportKind:
    return cast(ReportKind, importlib.import_module(f"evalcrit.measure.{kind}.reread"))
