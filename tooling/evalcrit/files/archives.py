"""Reads files from wheels and tarballs without unpacking them."""

import tarfile
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from evalcrit.files.limits import MAX_ARCHIVE_BYTES, MAX_FILE_BYTES
from evalcrit.model.findings import InputError


def read_members(archive: Path, names: Collection[str]) -> dict[str, bytes]:
    """The content of each named file that the archive holds."""
    with _reporting_damage(archive):
        return (_read_zip if zipfile.is_zipfile(archive) else _read_tar)(archive, names)


def member_names(archive: Path) -> list[str]:
    with _reporting_damage(archive):
        if zipfile.is_zipfile(archive):
            with zipfile.ZipFile(archive) as wheel:
                return wheel.namelist()
        with tarfile.open(archive, "r|*") as tarball:
            return [info.name for info in _entries(tarball, archive)]


@contextmanager
def _reporting_damage(archive: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, RuntimeError, zlib.error, tarfile.TarError, zipfile.BadZipFile):
        raise InputError.of(
            "file-unreadable", "this is no readable archive", "Download it again.", archive.name
        ) from None


def _entries(tarball: tarfile.TarFile, archive: Path) -> Iterator[tarfile.TarInfo]:
    for info in tarball:
        _within(info.offset_data + info.size, MAX_ARCHIVE_BYTES, archive)
        yield info


def _read_zip(archive: Path, names: Collection[str]) -> dict[str, bytes]:
    with zipfile.ZipFile(archive) as opened:
        wanted = [info for info in opened.infolist() if info.filename in names]
        for info in wanted:
            _within(info.file_size, MAX_FILE_BYTES, archive)
        return {info.filename: opened.read(info) for info in wanted}


def _read_tar(archive: Path, names: Collection[str]) -> dict[str, bytes]:
    found = {}
    with tarfile.open(archive, "r|*") as opened:
        for info in _entries(opened, archive):
            if info.name in names and info.isfile() and (file := opened.extractfile(info)):
                _within(info.size, MAX_FILE_BYTES, archive)
                found[info.name] = file.read()
    return found


def _within(size: int, limit: int, archive: Path) -> None:
    if size > limit:
        raise InputError.of(
            "limit-exceeded",
            f"the archive, or a file in it, unpacks to more than {limit // 2**20} MiB",
            "Cite a smaller archive or file.",
            archive.name,
        )
