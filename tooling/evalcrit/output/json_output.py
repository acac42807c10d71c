"""JSON for programs."""

import json
from typing import Any

from pydantic import BaseModel


def to_json(result: Any) -> str:
    """ASCII only, so that it survives any locale and holds no terminal escapes."""
    return json.dumps(result, indent=2, default=_plain)


def _plain(value: BaseModel) -> Any:
    return value.model_dump(mode="json")
