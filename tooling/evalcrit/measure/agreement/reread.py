"""Rereads the report of an agreement study."""

from pathlib import Path

from evalcrit.logic.syntax import Value
from evalcrit.measure.agreement.derive import agreement_facts, derive_agreement
from evalcrit.measure.binding import Reread
from evalcrit.measure.studies.rereading import reread_study
from evalcrit.model.agreement import Agreement, AgreementReport

REPORT = AgreementReport


def reread(report: AgreementReport, path: Path, shown: str) -> Reread:
    def recompute() -> tuple[Agreement, dict[str, Value]]:
        tables = ((group.snapshot, group.split, group.confusion) for group in report.groups)
        agreement = derive_agreement(tables, report)
        return agreement, agreement_facts(agreement)

    return reread_study(report, path, shown, "agree", recompute)
