"""Takes a file, or some fields of one record, out of a pinned archive."""

import gzip
import io
import json
import zlib
from pathlib import Path

from evalcrit.files.archives import read_members
from evalcrit.files.limits import MAX_FILE_BYTES
from evalcrit.model.audit import Fetched
from evalcrit.model.scalars import Mistake


def extract(archive: Path, wanted: Fetched) -> bytes:
    content = read_members(archive, [wanted.path]).get(wanted.path)
    if content is None:
        raise Mistake(f"the archive holds no {wanted.path}", "Give the path from its top.")
    try:
        if wanted.path.endswith(".gz"):
            with gzip.open(io.BytesIO(content)) as packed:
                content = packed.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise ValueError("it is too large")
        return _fields(content, wanted) if wanted.where or wanted.fields else content
    except Mistake:
        raise
    except (OSError, EOFError, zlib.error, ValueError, AttributeError) as error:
        raise Mistake(f"{wanted.path} cannot be read: {error}", "Check the path.") from None


def _fields(content: bytes, wanted: Fetched) -> bytes:
    records = (json.loads(line) for line in content.splitlines() if line.strip())
    chosen = [r for r in records if all(str(r.get(k)) == v for k, v in wanted.where.items())]
    if len(chosen) != 1:
        raise Mistake(f"`where` matches {len(chosen)} records", "Make it match exactly one.")
    if not wanted.fields or not all(field in chosen[0] for field in wanted.fields):
        raise Mistake("`fields` must name the record's fields", f"It has {', '.join(chosen[0])}.")
    return "".join(str(chosen[0][field]) for field in wanted.fields).encode()
