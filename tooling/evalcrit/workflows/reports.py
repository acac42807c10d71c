"""Reads the reports that a configuration names, and takes measured facts from them."""

import os
from pathlib import Path

from pydantic import ValidationError

from evalcrit.files.text import read_text
from evalcrit.measure.kinds import KINDS, report_kind
from evalcrit.model.findings import InputError
from evalcrit.model.reports import Report
from evalcrit.model.scalars import Mistake
from evalcrit.model.scorecard import Attachment, Basis, Evidence, Fact
from evalcrit.registry.statements import Stated
from evalcrit.rules.audits import REPORT_INVALID
from evalcrit.workflows.entries import Entry


def attach_reports(entry: Entry, stated: Stated) -> dict[str, Fact]:
    """Adds each report and its findings to `stated`, and returns the facts that they measure."""
    facts: dict[str, Fact] = {}
    for index, written in enumerate(entry.written.value.reports):
        try:
            path, shown = _locate(entry, written)
            report = _read(path, shown)
        except Mistake as bad:
            keys = ("reports", index)
            stated.findings.append(
                REPORT_INVALID.at(entry.written.document, keys, bad.message, bad.remedy)
            )
            continue
        status, measured, findings = report_kind(report.kind).reread(report, path, shown)
        stated.findings.extend(findings)
        stated.reports.append(
            Attachment(
                path=shown,
                kind=report.kind,
                ran_by=report.ran_by,
                ran_on=report.ran_on,
                status=status,
                report=report.model_dump(mode="json"),
            )
        )
        note = f"From the {report.kind} that {report.ran_by} ran on {report.ran_on}."
        for name, value in measured.items():
            # One report in which a control got through is not undone by another in which none did.
            if name not in facts or value is False:
                evidence = (Evidence(path=shown),)
                facts[name] = Fact(value=value, basis=Basis.MEASURED, note=note, evidence=evidence)
    return facts


def _locate(entry: Entry, written: str) -> tuple[Path, str]:
    """A report is named from the configuration's folder, or else from the repository's top."""
    subject = entry.subject
    for start in (subject.path.parent, subject.repository):
        path = Path(os.path.realpath(start / written.replace("\\", "/").replace("\0", "")))
        if path.is_relative_to(subject.repository) and os.path.isfile(path):  # noqa: PTH113
            return path, path.relative_to(subject.repository).as_posix()
        if not subject.is_published and os.path.isfile(path):  # noqa: PTH113
            return path, written
    raise Mistake(
        f"there is no report {written} in this repository",
        "Give its path from this file's folder, or from the top of the repository.",
    )


def _read(path: Path, shown: str) -> Report:
    try:
        text = read_text(path, shown)
        kind = Report.model_validate_json(text).kind
        if kind not in KINDS:
            raise Mistake(f"{shown} is a report of an unknown kind, {kind}", "Upgrade evalcrit.")
        return report_kind(kind).REPORT.model_validate_json(text)
    except InputError as error:
        raise Mistake(f"{shown}: {error.findings[0].message}", error.findings[0].remedy) from None
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise Mistake(
            f"{shown} is no report that this evalcrit reads ({where or 'JSON'}: {first['msg']})",
            "Run the measurement again, or upgrade evalcrit.",
        ) from None
