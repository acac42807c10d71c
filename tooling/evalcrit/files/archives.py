"""Reads files from wheels and tarballs without unpacking them."""

import tarfile
import zipfile
import zlib
from collections.abc import Collection
from pathlib import Path

from evalcrit.files.limits import MAX_ARCHIVE_BYTES, MAX_FILE_BYTES
from evalcrit.model.findings import InputError


def read_members(archive: Path, names: Collection[str]) -> dict[str, bytes]:
    """The content of each named file that the archive holds."""
    try:
        reader = _read_zip if zipfile.is_zipfile(archive) else _read_tar
        return reader(archive, names)
    except (OSError, EOFError, RuntimeError, zlib.error, tarfile.TarError, zipfile.BadZipFile):
        raise InputError.of(
            "file-unreadable", "this is no readable archive", "Download it again.", archive.name
        ) from None


def member_names(archive: Path) -> list[str]:
    """For an archive that `read_members` has accepted."""
    if zipfile.is_zipfile(archive):
        with zipfile.ZipFile(archive) as wheel:
            return wheel.namelist()
    with tarfile.open(archive) as tarball:
        return tarball.getnames()


def _read_zip(archive: Path, names: Collection[str]) -> dict[str, bytes]:
    with zipfile.ZipFile(archive) as opened:
        wanted = [info for info in opened.infolist() if info.filename in names]
        for info in wanted:
            _within(info.file_size, MAX_FILE_BYTES, archive)
        return {info.filename: opened.read(info) for info in wanted}


def _read_tar(archive: Path, names: Collection[str]) -> dict[str, bytes]:
    found = {}
    with tarfile.open(archive, "r|*") as opened:
        for info in opened:
            _within(info.offset_data + info.size, MAX_ARCHIVE_BYTES, archive)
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
