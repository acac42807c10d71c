"""Finds the judge rubrics in a file, for advice on their wording."""

import re

from evalcrit.importers import openai_evals as evals_importer
from evalcrit.importers import promptfoo as promptfoo_importer
from evalcrit.importers.base import SourceFile
from evalcrit.importers.detect import IMPORTERS
from evalcrit.importers.promptfoo.references import DATA_SUFFIXES
from evalcrit.importers.rubrics.found import Found
from evalcrit.importers.rubrics.openai_evals import read_openai_evals
from evalcrit.importers.rubrics.plain import read_plain
from evalcrit.importers.rubrics.promptfoo import read_promptfoo, read_promptfoo_tests

SUFFIXES = IMPORTERS["promptfoo"]  # which include those of the other two formats
_PLAIN = re.compile(r"""^(\{\s*)?["']?rubrics["']?[ \t]*:""", re.MULTILINE)
_ASSERTS = re.compile(r"""\bassert["']?[ \t]*:|__expected""")
_SPEC = re.compile(r"""\b(choice_strings|modelgraded_spec)["']?[ \t]*:""")


def find_rubrics(file: SourceFile, is_named: bool) -> Found | None:
    """None for a file of any other kind. A file of tests is read alone only if it is named."""
    suffix = file.path.suffix.lower()
    is_data = suffix in DATA_SUFFIXES
    if suffix in SUFFIXES and promptfoo_importer.recognises(file):
        return read_promptfoo(file)
    if is_data and _PLAIN.search(file.text):
        return read_plain(file)
    if is_data and (_SPEC.search(file.text) or evals_importer.recognises(file)):
        return read_openai_evals(file)
    if is_named and (is_data or suffix == ".csv") and _ASSERTS.search(file.text):
        return read_promptfoo_tests(file)
    return None
