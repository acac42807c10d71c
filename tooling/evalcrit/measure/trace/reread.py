"""Rereads the report of a trace without checking any run again."""

from pathlib import Path

from pydantic import ValidationError

from evalcrit.measure.binding import Reread
from evalcrit.measure.rebinding import changes_since, invalid, stale
from evalcrit.measure.trace.logs import candidates_in
from evalcrit.measure.trace.look_up.evidence import measured_facts
from evalcrit.measure.trace.summaries import distribution, judge_demand, pass_rate
from evalcrit.model.trace_report import Summary, TraceReport
from evalcrit.model.traces import Demand

REPORT = TraceReport


def reread(report: TraceReport, path: Path, shown: str) -> Reread:
    command = f"trace ... --report {shown}"
    added = [path.parent / name for name in report.absent]
    for folder in report.folders:
        added += candidates_in(path.parent / folder)
    if changes := changes_since(report, path, added):
        return stale(shown, command, changes)
    names = {each.name for each in report.properties}
    if any(run.results.keys() != names or run.path not in report.inputs for run in report.runs):
        return invalid(shown, command, "its runs are not those of its inputs and properties")
    facts = measured_facts(report.properties, report.runs)
    if facts != report.facts or not all(_follows(each, report) for each in report.properties):
        return invalid(shown, command, "its facts and figures do not follow from its results")
    return Reread("current", facts, [])


def _follows(summary: Summary, report: TraceReport) -> bool:
    """Intervals are left out: their last digits differ between machines."""
    results = [run.results[summary.name] for run in report.runs]
    rate = pass_rate(results)
    try:
        demands = [
            Demand.model_validate(each.model_dump(include=set(Demand.model_fields)))
            for each in summary.demands
        ]
    except ValidationError:
        return False
    return (
        (rate.count, rate.total, rate.value)
        == (summary.rate.count, summary.rate.total, summary.rate.value)
        and len(results) - rate.total == summary.undecided
        and distribution(results) == summary.margins
        and [judge_demand(each, results).status for each in demands]
        == [each.status for each in summary.demands]
    )
