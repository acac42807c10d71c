"""Reads, compares with and writes a baseline file."""

import datetime
import json
import os
from collections.abc import Sequence
from pathlib import Path

from evalcrit.files.document import Document
from evalcrit.files.validation import load
from evalcrit.model.baseline import Baseline, Comparison
from evalcrit.model.findings import InputError
from evalcrit.model.scorecard import Scorecard
from evalcrit.scoring.baseline import compare, plain_name, standings

_HEADER = """\
# How things stood; `evalcrit score --baseline` fails on what gets worse. To accept a change, add:
# waivers:
#   - {configuration: promptfooconfig.yaml, waive: C3, reason: Why it is fine, until: 2030-01-31}
"""


def compare_with(path: Path, cards: Sequence[Scorecard]) -> Comparison:
    if not os.path.lexists(path):
        message = f"there is no baseline {path}"
        raise InputError.of("usage", message, "Add --update-baseline to write it.")
    return compare(cards, _read(path), datetime.date.today())


def update(path: Path, cards: Sequence[Scorecard]) -> None:
    """Records these cards. Waivers stay, and so do configurations that this run did not score."""
    from evalcrit.files.yaml_edit import save, with_value  # ruamel.yaml is slow to import

    exists = os.path.lexists(path)
    recorded = _read(path).configurations if exists else {}
    recorded = recorded | {plain_name(card.configuration): standings(card) for card in cards}
    document = Document.read(path, str(path)) if exists else Document("", f"{_HEADER}format: 1\n")
    if _from_score_output(document):
        document = Document("", f"{_HEADER}format: 1\n")
    plain = {
        k: v.model_dump(mode="json", exclude_defaults=True) for k, v in sorted(recorded.items())
    }
    save(path, with_value(document, ("configurations",), plain))


def _read(path: Path) -> Baseline:
    document = Document.read(path, str(path))
    return _from_score_output(document) or load(Baseline, document).value


def _from_score_output(document: Document) -> Baseline | None:
    """What `score --format json` printed serves as a baseline too."""
    try:
        cards = [Scorecard.model_validate(card) for card in json.loads(document.text)["scorecards"]]
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
    return Baseline(configurations={card.configuration: standings(card) for card in cards})
