"""Reads an eval, and lists the files that its report is bound to."""

import os
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path

from evalcrit.files.document import Document
from evalcrit.files.paths import files_under
from evalcrit.files.validation import Loaded, load
from evalcrit.measure.binding import REPORT_SUFFIX
from evalcrit.measure.calls.privacy import quoting_no_secret
from evalcrit.measure.calls.sources import code_files, readable_files
from evalcrit.measure.spec.draft import beside, tables_of
from evalcrit.measure.spec.store import Saved, Store
from evalcrit.model.findings import InputError
from evalcrit.model.specification import Eval


def read_eval(path: Path, shown: str) -> Loaded[Eval]:
    document = Document.read(path, shown)
    with quoting_no_secret():
        if isinstance(tree := document.parse(), dict) and "type" in tree and "spec" not in tree:
            remedy = f"Name a file that has `spec: {path.name}`, `version: 1` and a `target`."
            raise InputError.of("usage", "this is a draft, not an eval", remedy, shown)
        return load(Eval, document)


def draft_path(path: Path, written: Eval) -> Path:
    return Path(os.path.normpath(beside(path.parent, written.spec)))


def report_path(path: Path) -> Path:
    return path.with_name(path.stem + REPORT_SUFFIX)


def draft_files(path: Path, store: Store) -> list[str]:
    """From the eval's folder."""
    return [_from(path.parent, each) for each in (store.draft, *tables_of(store.draft))]


def bound_files(
    path: Path, written: Eval, store: Store, saved: Saved, drafts: Iterable[str]
) -> list[Path]:
    """All that its calls could read, but for the draft and other versions, which it did not run."""
    folder, left_out = path.parent, set(drafts)
    patterns = [each.rstrip("/") for each in written.ignore]
    versions = _from(folder, store.folder) + "/"

    def is_bound(file: Path) -> bool:
        name = _from(folder, file)
        is_ignored = any(fnmatch(f"/{name}/", f"*/{pattern}/*") for pattern in patterns)
        is_draft = name in left_out or name.startswith(versions)
        return not (is_ignored or is_draft)

    files = [path, *files_under(store.path(saved.version))]
    for role in saved.specification.settings.roles:
        if target := getattr(written, role):
            # Programs are bound whatever is ignored, or a result could outlive what it tested.
            files += [
                *code_files(target, folder),
                *filter(is_bound, readable_files(target, folder)),
            ]
    return list(dict.fromkeys(files))


def _from(folder: Path, file: Path) -> str:
    return Path(os.path.relpath(file, folder)).as_posix()
