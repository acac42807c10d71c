"""Puts a finished site in its place, and touches no file that evalcrit did not write."""

import contextlib
import errno
import json
import os
from collections.abc import Iterable
from pathlib import Path

from evalcrit.files.atomic import write_atomically
from evalcrit.model.findings import InputError

MANIFEST = ".evalcrit-files.json"


def write_files(site: Path, files: Iterable[tuple[str, str | bytes]]) -> None:
    """Adds them to a site that is being built."""
    for name, content in files:
        path, data = site / name, content.encode() if isinstance(content, str) else content
        try:
            path.write_bytes(data)
        except FileNotFoundError:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)


def write_manifest(site: Path) -> None:
    _record(site, _files(site))


def publish(built: Path, out: Path) -> None:
    if not out.exists():
        built.rename(out)
        return
    new, old = _files(built), _recorded(out)
    for name in sorted(new - old):
        if os.path.lexists(out / name) or not _stays_inside(out, name):
            raise InputError.of(
                "usage",
                f"{out / name} is in the way, and evalcrit did not write it",
                "Move it, or pass an empty folder to --out.",
            )
    # Recorded first, so that an interrupted run leaves nothing that the next takes for a user's.
    _record(out, old | new)
    for name in new:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        _move(built / name, out / name)
    for name in old - new:
        (out / name).unlink(missing_ok=True)
        with contextlib.suppress(OSError):  # stops at the first folder that is not empty
            os.removedirs((out / name).parent)
    _record(out, new)


def _move(source: Path, target: Path) -> None:
    try:
        source.replace(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        write_atomically(target, source.read_bytes())  # the site's folder is a mounted volume


def _files(site: Path) -> set[str]:
    start = len(str(site)) + 1
    paths = (f"{folder}/{name}" for folder, _, names in os.walk(site) for name in names)
    return {path[start:].replace(os.sep, "/") for path in paths} - {MANIFEST}


def _record(site: Path, names: set[str]) -> None:
    write_atomically(site / MANIFEST, json.dumps(sorted(names), indent=0))


def _recorded(site: Path) -> set[str]:
    try:
        names = json.loads((site / MANIFEST).read_bytes())
        return {name for name in names if _stays_inside(site, name)}
    except (OSError, ValueError, TypeError):
        return set()


def _stays_inside(site: Path, name: str) -> bool:
    return Path(os.path.realpath((site / name).parent)).is_relative_to(site)
