"""Where everything is on the site. People cite these, so they never change."""

import posixpath
from urllib.parse import quote

from evalcrit.model.scorecard import Scorecard
from evalcrit.model.version import folder_name

HOME, VERSIONS, CANDIDATES, CENSUS = "", "criteria/", "candidates/", "census/"
MANUAL, RULES, IMPORTERS = "manual/", "rules/", "importers/"
API_INDEX = "api/index.json"
API = "api/v1/"


def version(name: str) -> str:
    return f"{VERSIONS}{folder_name(name)}/"


def claims(name: str) -> str:
    return f"{version(name)}claims/"


def changes(name: str) -> str:
    return f"{version(name)}changes/"


def current_card(card: Scorecard) -> str:
    return f"scorecards/{card.configuration}/"


def card(card: Scorecard) -> str:
    return f"{current_card(card)}{folder_name(card.criteria)}/"


def as_json(url: str) -> str:
    return f"{API}{url.rstrip('/')}.json"


def link(here: str, there: str, anchor: str = "") -> str:
    """A relative link, so that the site works under any path."""
    fragment = f"#{quote(anchor)}" if anchor else ""
    if here == there and anchor:
        return fragment
    path = posixpath.relpath(f"/{there}", f"/{here}")
    return quote(path + ("/" if there.endswith("/") or not there else "")) + fragment
