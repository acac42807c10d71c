"""Inspect

Not written yet.
"""

from collections.abc import Iterator

from evalcrit.importers.base import Imported, SourceFile

FRAMEWORK = "Inspect"


def recognises(file: SourceFile) -> bool:
    return False


def read(file: SourceFile) -> Iterator[Imported]:
    yield from ()
