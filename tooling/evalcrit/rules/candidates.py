"""Candidates

A candidate is a question on record. It is not a requirement.
"""

import re
from collections.abc import Collection, Iterator

from evalcrit.files.validation import Loaded
from evalcrit.logic.spelling import did_you_mean
from evalcrit.model.candidates import REQUIRED_PROSE, Candidate
from evalcrit.model.criteria import Criterion
from evalcrit.model.findings import Finding
from evalcrit.model.sources import Bibliography
from evalcrit.registry.registry import Registry
from evalcrit.rules.figures import check_quotes
from evalcrit.rules.identity import ID_REUSED
from evalcrit.rules.predicates import check_predicates
from evalcrit.rules.reading import UNRESOLVED
from evalcrit.rules.rule import Rule
from evalcrit.rules.sources import check_claims

INCOMPLETE = Rule(
    "candidate-incomplete",
    f"A candidate has all of {', '.join(f'`{key}`' for key in REQUIRED_PROSE)}, and says where it "
    "went if it was dissolved or promoted, and why if it was dissolved or refuted.",
)
UNSETTLED = Rule(
    "candidate-unsettled",
    "`promote` needs trial predicates, and a pinned, external source with a claim that settles it.",
)
CITED = Rule("candidate-cited", "No criterion cites a candidate or links to one.")

_KEYS_BY_STATUS = {
    "open": (),
    "dissolved": ("dissolved_into", "reason"),
    "promoted": ("promoted_to",),
    "refuted": ("reason",),
}


def check_candidate(loaded: Loaded[Candidate], registry: Registry) -> Iterator[Finding]:
    candidate, document = loaded.value, loaded.document
    needed = _KEYS_BY_STATUS[candidate.status]
    for key in (*REQUIRED_PROSE, *needed):
        if not getattr(candidate, key):
            remedy = f"Write `{key}`."
            if key == "evidence_against":
                remedy += " If you found none, say where you looked."
            yield INCOMPLETE.at(document, (key,), f"`{key}` is missing", remedy)
    for key in ("dissolved_into", "promoted_to"):
        was_dissolved_first = (key, candidate.status) == ("dissolved_into", "promoted")
        if getattr(candidate, key) and key not in needed and not was_dissolved_first:
            message = f"`{key}` does not fit the status {candidate.status}"
            yield INCOMPLETE.at(document, (key,), message, "Remove it, or change `status`.")
    criteria = registry.criterion_ids
    for key, names in (
        ("moved_out_of", [candidate.moved_out_of]),
        ("dissolved_into", candidate.dissolved_into),
        ("promoted_to", [candidate.promoted_to]),
    ):
        for name in names:
            if name and name not in criteria:
                remedy = did_you_mean(name, sorted(criteria))
                yield UNRESOLVED.at(document, (key,), f"{name} is not a criterion", remedy, name)
    yield from check_claims(candidate, document)
    yield from check_quotes(candidate, document)
    yield from check_trial(loaded, registry)
    for other, each in registry.candidates.loaded.items():
        is_earlier = each.document.path < document.path
        if is_earlier and candidate.promoted_to and each.value.promoted_to == candidate.promoted_to:
            message = f"{candidate.promoted_to} is the id that {other} was promoted to"
            yield ID_REUSED.at(document, ("promoted_to",), message, "Use the next unused id.")


def check_trial(loaded: Loaded[Candidate], registry: Registry) -> Iterator[Finding]:
    if trial := loaded.value.trial:
        defined = registry.vocabulary | loaded.value.facts
        domains = {name: fact.domain for name, fact in defined.items()}
        ids = registry.criterion_ids
        yield from check_predicates(trial, loaded.document, ("trial",), domains, ids)


def check_not_cited(
    loaded: Loaded[Criterion], bibliography: Bibliography, candidates: Collection[str]
) -> Iterator[Finding]:
    criterion, document = loaded.value, loaded.document
    remedy = "A candidate is not a requirement and can change at any time. Cite a published source."
    for key, known in (("sources", bibliography.sources), ("claims", bibliography.claims)):
        for index, name in enumerate(getattr(criterion, key)):
            source = bibliography.sources.get(name) if key == "sources" else None
            links_to_one = source and _link_to(source.link or "", candidates)
            if links_to_one or (name not in known and name in candidates):
                yield CITED.at(document, (key, index), f"`{name}` is a candidate", remedy)
    for keys, text in criterion.prose.items():
        if link := _link_to(text, candidates):
            yield CITED.at(document, keys, f"the text points to the candidate {link}", remedy)


def _link_to(text: str, candidates: Collection[str]) -> str | None:
    names = re.findall(r"\bcandidates/#?([\w-]+)", text)
    return next((name for name in names if name in candidates), None)
