"""Rereads the report of a trace without checking any run again."""

from pathlib import Path

from evalcrit.measure.binding import Reread
from evalcrit.measure.rebinding import agree, changes_since, invalid, stale
from evalcrit.measure.trace.logs import candidates_in
from evalcrit.measure.trace.look_up.evidence import measured_facts
from evalcrit.measure.trace.summaries import distribution, judge_demand, pass_rate
from evalcrit.model.ranges import check_confidence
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
    results = [run.results[summary.name] for run in report.runs]
    try:
        confidence = check_confidence(summary.rate.confidence)
        demands = [
            Demand.model_validate(each.model_dump(include=set(Demand.model_fields)))
            for each in summary.demands
        ]
    except ValueError:
        return False
    rate = pass_rate(results, confidence)
    again = summary.model_copy(
        update={
            "rate": rate,
            "undecided": len(results) - rate.total,
            "margins": distribution(results),
            "demands": tuple(judge_demand(each, results) for each in demands),
        }
    )
    prose = {"demands": {"__all__": {"why"}}}  # which a later release may reword
    return agree(again.model_dump(exclude=prose), summary.model_dump(exclude=prose))
