"""promptfoo's YAML and JSON files, made fit for the YAML reader."""

import json
import re
from functools import cached_property

from evalcrit.files.text import read_text
from evalcrit.importers.base import SourceFile

# An escaped backslash is matched too, so that what follows it is not taken for an escape.
_ESCAPED_PAIR = re.compile(r"\\\\|(\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2})")


class DataFile(SourceFile):
    @cached_property
    def text(self) -> str:
        """JSON writers escape an emoji as a surrogate pair, which libyaml refuses."""
        text = read_text(self.path, self.shown)
        return _ESCAPED_PAIR.sub(_joined, text) if self.path.suffix.lower() == ".json" else text


def as_data(file: SourceFile) -> SourceFile:
    return DataFile(file.path, file.shown) if "\\ud" in file.text.lower() else file


def _joined(escape: re.Match[str]) -> str:
    return str(json.loads(f'"{escape[1]}"')) if escape[1] else escape[0]
