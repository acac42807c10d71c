"""Writes the report of `agree`, `outcomes` or `compare`, where one is asked for."""

import json
import os
from collections.abc import Mapping
from pathlib import Path

from evalcrit.files.atomic import write_atomically
from evalcrit.logic.syntax import Value
from evalcrit.measure.binding import provenance
from evalcrit.measure.rebinding import bind
from evalcrit.measure.studies.reading import Reading
from evalcrit.model.findings import InputError
from evalcrit.model.studies import Study, StudyReport


def write_report(
    kind: type[StudyReport], study: Study, facts: Mapping[str, Value], reading: Reading
) -> None:
    if (path := reading.options.report) is None:
        return
    _refuse_to_replace_data(path)
    if stream := next((each for each in reading.files if not each.is_file()), None):
        message = "a report cannot be bound to a pipe"
        raise InputError.of("usage", message, "Save this input as a file.", str(stream))

    def from_report(name: Path | str) -> str:
        return Path(os.path.relpath(name, path.absolute().parent)).as_posix() if name else ""

    findings = [each.model_copy(update={"path": from_report(each.path)}) for each in study.findings]
    report = kind(
        **provenance(reading.options.ran_by, bind(reading.files, path)),
        **dict(study) | {"findings": findings},
        facts=dict(facts),
        run_folders=tuple(map(from_report, reading.run_folders)),
        diagnosis_folders=tuple(from_report(p) for p in reading.options.diagnoses if p.is_dir()),
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    text = json.dumps(report.model_dump(), indent=2, ensure_ascii=False) + "\n"
    write_atomically(path, text.encode(errors="replace"))  # a cut label may end in half an emoji


def _refuse_to_replace_data(path: Path) -> None:
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            start = file.read(400)
        if b'"evalcrit":' not in start or b'"kind":' not in start:
            message = "this file is not a report, so it is not replaced"
            remedy = "Give --report another name, such as NAME.report.json."
            raise InputError.of("usage", message, remedy, str(path))
