"""The files behind a target, for binding a report and for telling that a journal is out of date."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from evalcrit.files.limits import MAX_FILE_BYTES, MAX_FOLDER_FILES
from evalcrit.files.paths import is_hidden, is_yaml
from evalcrit.measure.audit.folder import _NAMES_A_REPORT
from evalcrit.measure.binding import REPORT_SUFFIX
from evalcrit.model.findings import InputError
from evalcrit.model.targets import Target

_CODE = re.compile(r"(?i)\.(py|[mc]?js|ts|sh|rb|pl|php|lua|r|jl|go|jar)")
_INSTALLED = ("__pycache__", "node_modules")


def readable_files(target: Target, folder: Path) -> list[Path]:
    """What a call could read: for local code, all of its folder, and files that it names outside.

    Hidden files, installed packages, reports and configurations that name one are left out, and
    so is what an absolute path names, which belongs to the machine. An endpoint reads no file.
    """
    if target.endpoint:
        return []
    words = (*target.command, target.python.rpartition(":")[0])
    named = [Path(os.path.normpath(folder / word)) for word in words if not word.startswith("/")]
    return sorted({*files_in(folder), *filter(os.path.isfile, named)})


def code_files(target: Target, folder: Path) -> list[Path]:
    """Only programs: a target may well write a log or a cache beside itself as it runs."""
    program = Path(os.path.normpath(folder / target.command[0])) if target.command else None
    files = readable_files(target, folder)
    return [path for path in files if _CODE.fullmatch(path.suffix) or path == program]


def files_in(folder: Path) -> Iterator[Path]:
    count = 0
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _is_skipped(Path(parent, name))]
        if (count := count + len(names)) > MAX_FOLDER_FILES:
            message = f"the folder has more than {MAX_FOLDER_FILES:,} files to bind a report to"
            remedy = "Move this file, and the code that it names, to a folder of their own."
            raise InputError.of("limit-exceeded", message, remedy, str(folder))
        paths = (Path(parent, name) for name in names if not is_hidden(name))
        yield from (p for p in paths if p.is_file() and not is_about_a_run(p))


def is_about_a_run(path: Path) -> bool:
    """A report, or a configuration that names one: what is written after a run, not for it."""
    if is_yaml(path):
        with suppress(OSError), path.open(encoding="utf-8-sig", errors="replace") as file:
            return bool(_NAMES_A_REPORT.search(file.read(MAX_FILE_BYTES)))
    return path.name.endswith(REPORT_SUFFIX)


def _is_skipped(folder: Path) -> bool:
    return is_hidden(folder.name) or folder.name in _INSTALLED or (folder / "pyvenv.cfg").exists()
