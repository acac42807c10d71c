"""Probes a grader or a judge with answers whose quality is known."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from evalcrit.files.atomic import write_atomically
from evalcrit.measure.binding import REPORT_SUFFIX, provenance
from evalcrit.measure.calls.sources import code_files
from evalcrit.measure.probe.derive import facts, figures
from evalcrit.measure.probe.diagnosis import diagnose
from evalcrit.measure.probe.reading import read_probe
from evalcrit.measure.probe.submissions import submissions
from evalcrit.measure.rebinding import bind
from evalcrit.model.findings import InputError
from evalcrit.model.probe_report import ProbeReport


class Probed(NamedTuple):
    report: ProbeReport
    written: Path
    resumed: int  # calls that an earlier run had finished
    can_resume: bool


def probe(
    path: Path,
    ran_by: str = "",
    fresh: bool = False,
    progress: Callable[[str, int, int], None] = lambda *_: None,
) -> Probed:
    if os.name != "posix":
        raise InputError.of("usage", "a probe needs Linux or macOS", "On Windows, use WSL.")
    from evalcrit.measure.calls.session import Session  # these do not load on Windows
    from evalcrit.measure.probe.asking import Asker

    read = read_probe(path, str(path))
    written, destination = read.written, path.with_suffix(REPORT_SUFFIX)
    code = [file for target in read.targets for file in code_files(target, path.parent)]
    as_run = bind([*read.own_files, *code], destination)
    work = list(zip(read.entries, submissions(read.entries, written.is_judged), strict=True))
    with Session(path, str(path), fresh) as session:
        asker = Asker.open(written, session)
        entries = session.each(
            work, lambda each: asker.probe(*each), lambda *counts: progress("Entries", *counts)
        )
        # Other files are taken as the run left them, since a grader may keep a log.
        inputs = {n: as_run.get(n, now) for n, now in bind(read.files(), destination).items()}
        found = figures(entries, written)
        deciding = written.grader or written.judge
        assert deciding is not None
        report = ProbeReport(
            **provenance(ran_by, inputs),
            facts=facts(found, written.is_judged),
            findings=tuple(diagnose(read, entries, found)),
            probe=path.name,
            grader=deciding.label,
            mode=written.mode,
            uses_judge=written.is_judged,
            figures=found,
            entries=tuple(entries),
        )
        write_atomically(destination, _as_json(report))
        if not session.faults:
            session.finish()
    return Probed(report, destination, session.resumed, can_resume=bool(session.faults))


def _as_json(report: ProbeReport) -> str:
    """One line for each entry, so that a report can be read, and two compared."""
    head = report.model_dump_json(indent=2, exclude={"entries"}).removesuffix("\n}")
    rows = ",\n".join(f"    {e.model_dump_json(exclude_defaults=True)}" for e in report.entries)
    return f'{head},\n  "entries": [\n{rows}\n  ]\n}}\n'
