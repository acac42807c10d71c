"""This registry's own content."""

import csv
import hashlib
import re

from evalcrit.files.document import Document
from evalcrit.registry.registry import Registry
from tests.support import ROOT, SHARED, needs_shared

REGISTRY = Registry(ROOT)


def bibliographies():
    yield from (REGISTRY.folder(name).bibliography.value for name in REGISTRY.version_names)
    yield from (loaded.value for loaded in REGISTRY.candidates.loaded.values())


@needs_shared
def test_every_verified_claim_pins_a_copy_that_holds_its_quote():
    abstracts = (path.read_bytes() for path in SHARED.glob("data/abstracts/*"))
    copies = {
        hashlib.sha256(text).hexdigest(): " ".join(text.decode().split()) for text in abstracts
    }
    verified = [
        (b, c) for b in bibliographies() for c in b.claims.values() if c.status == "verified"
    ]
    assert verified
    for bibliography, claim in verified:
        copy = copies[bibliography.sources[claim.source].copy_sha256]
        assert re.search(".*".join(map(re.escape, claim.quote.split(" … "))), copy), claim.quote


def test_quotes_are_only_a_few_words():
    quotes = [claim.quote for each in bibliographies() for claim in each.claims.values()]
    assert max(len(quote.split()) for quote in quotes) <= 14


@needs_shared
def test_every_pinned_judge_is_in_the_census_and_cites_its_pin():
    with (SHARED / "data/census-pins.tsv").open(encoding="utf-8") as table:
        pins = list(csv.DictReader(table, delimiter="\t"))
    assert pins
    for pin in pins:
        entry = Document.read(ROOT / f"configurations/{pin['config_id']}.yaml", "").parse()
        cited = {
            (entry["archives"][citation["archive"]]["sha256"], citation["path"])
            for fact in entry["facts"].values()
            for citation in fact["evidence"]
        }
        assert (pin["archive_sha256"], pin["path"]) in cited
        assert entry["labelled_by"] == "model"
