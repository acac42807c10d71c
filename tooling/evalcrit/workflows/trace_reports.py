"""Writes the report of a trace, and reads an earlier one as a baseline."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from evalcrit.files.atomic import write_atomically
from evalcrit.files.limits import MAX_FILE_BYTES
from evalcrit.formats.json_stream import CutShort, stream_members
from evalcrit.model.findings import InputError
from evalcrit.model.trace_report import Result, Run, Summary, TraceReport
from evalcrit.workflows.report_files import from_folder_of, relocated


def report_json(report: TraceReport, runs: Iterable[Run] | None = None) -> Iterator[str]:
    """ASCII. A line for each run keeps a large report small and its changes readable."""
    head = json.dumps(report.model_dump(exclude={"runs"}), indent=2).removesuffix("\n}")
    yield f'{head},\n  "runs": ['
    adapter = TypeAdapter(Run)
    for index, run in enumerate(report.runs if runs is None else runs):
        line = json.dumps(adapter.dump_python(run, exclude_defaults=True), separators=(",", ":"))
        yield f"{',' if index else ''}\n    {line}"
    yield "\n  ]\n}\n"


def write_report(report: TraceReport, path: Path, notice: Callable[[str], None]) -> None:
    relative = from_folder_of(path)
    findings = relocated(report.findings, path)
    runs = (replace(run, path=relative(run.path)) for run in report.runs)
    pieces = report_json(report.model_copy(update={"findings": findings}), runs)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, pieces)
    if path.stat().st_size > MAX_FILE_BYTES:
        notice(f"{path} is too large for a card. Check the runs in several parts.")


def read_baseline(path: Path) -> dict[tuple[str, str], list[Result]]:
    """The results of each property, by its name and its definition."""
    statements: dict[str, str] = {}
    results: dict[str, list[Result]] = defaultdict(list)
    kind, adapter = "", TypeAdapter(Run)
    try:
        for key, value in stream_members(path, str(path), "properties", "runs"):
            if key == "kind":
                kind = value
            elif key == "properties":
                summary = Summary.model_validate(value)
                statements[summary.name] = summary.statement
            elif key == "runs":
                for name, result in adapter.validate_python(value).results.items():
                    results[name].append(result)
    except (CutShort, ValidationError, InputError):
        kind = ""
    if kind != "trace":
        remedy = "Make one from the earlier runs: evalcrit trace LOGS --report baseline.report.json"
        message = "the baseline is not a whole report of `evalcrit trace`"
        raise InputError.of("format-unknown", message, remedy, str(path))
    return {(name, statement): results[name] for name, statement in statements.items()}
