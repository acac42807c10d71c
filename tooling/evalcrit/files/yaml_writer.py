"""Writes YAML in the style that people keep it in."""

import io
from typing import Any

from ruamel.yaml import YAML


def dump_yaml(data: Any) -> str:
    writer = YAML()  # a new one each time: an instance carries settings from file to file
    writer.indent(mapping=2, sequence=4, offset=2)
    writer.width = 4096
    stream = io.StringIO()
    writer.dump(data, stream)
    return stream.getvalue()
