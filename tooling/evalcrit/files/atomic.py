"""Writes that happen whole or not at all.

The work is done under a hidden name and then renamed. Its writer holds a lock on it, so what a
killed run left can be told from what a live one is using, and the next run removes it.
"""

import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from pathlib import Path

_TEMPORARY = re.compile(r"\.evalcrit-[0-9a-f]{12}\.tmp")


def write_atomically(
    path: Path, content: str | bytes | Iterable[str], *, through_link: bool = False
) -> None:
    """Replaces the file that `path` names, keeping its permissions. A large one comes in pieces.

    Anyone's pull request can put a link where evalcrit will write, so the link itself is replaced.
    `through_link` is for a file that the user named, or that was read to be edited.
    """
    pieces: Iterable[str | bytes] = [content] if isinstance(content, str | bytes) else content
    data = (piece.encode() if isinstance(piece, str) else piece for piece in pieces)
    is_file_or_absent = path.is_file() or not path.exists()
    if not is_file_or_absent and (through_link or not path.is_symlink()):
        path.write_bytes(b"".join(data))  # a pipe or a device must not be replaced
        return
    real = Path(os.path.realpath(path)) if through_link else path
    with _temporary(real, partial(Path.touch, exist_ok=False)) as temporary:
        with temporary.open("wb") as file:
            if real.exists() and not real.is_symlink():
                shutil.copymode(real, temporary)
            file.writelines(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(real)


@contextmanager
def staging_folder(target: Path) -> Iterator[Path]:
    """A hidden folder on the same file system as `target`, gone afterwards unless renamed."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with _temporary(target, Path.mkdir) as staging:
        yield staging


@contextmanager
def _temporary(target: Path, create: Callable[[Path], None]) -> Iterator[Path]:
    _sweep(target.parent)
    try:
        with ExitStack() as held:
            while True:
                path = target.with_name(f".evalcrit-{os.urandom(6).hex()}.tmp")
                held.callback(_remove, path)
                create(path)
                _lock(path, held, wait=True)
                if path.exists():  # else another run's sweep came before the lock
                    break
            yield path
    except OSError as error:
        # The user has never heard of the hidden name, and a failed write names no file at all.
        if error.errno and any(
            path.name in str(n) for n in (error.filename or path, error.filename2)
        ):
            raise OSError(error.errno, error.strerror, str(target)) from error
        raise


@cache  # once for each folder, which may get thousands of files
def _sweep(folder: Path) -> None:
    with suppress(OSError):
        for path in [each for each in folder.iterdir() if _TEMPORARY.fullmatch(each.name)]:
            with ExitStack() as held:
                if _lock(path, held, wait=False):
                    _remove(path)


def _lock(path: Path, held: ExitStack, wait: bool) -> bool:
    """False also where there are no locks, as on Windows, so nothing is swept there."""
    try:
        import fcntl

        descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
        held.callback(os.close, descriptor)
        fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
    except (ImportError, OSError):
        return False
    return True


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        elif path.exists():
            path.unlink()
