"""Text to a predicate, by the grammars of criteria and of trace properties."""

from contextlib import suppress

from evalcrit.logic.parse import parse, parse_with_matching
from evalcrit.logic.syntax import PredicateError, atoms

SEEDS = [
    b'judge.used and not (task.kind in ["answer", "code"] or true)',
    b"0.5 <= judge.agreement < 1e3 and -1 != count and kind not in ('a',)",
    b'"push" in command or matches(output, "^(a|b)+\\\\1[c-e]{2,3}(?i:f)\\b")',
    b"a && !b || c = 93% # comment",
    b"f'{a!r:>{b}}' is [c for c in d] or (lambda: 0x1f)(*e)[1:2] == '\\N{DASH}\\u00e9'",
]


def feed(data):
    for reader in (parse, parse_with_matching):
        with suppress(UnicodeDecodeError):
            text = data.decode()
            try:
                said = [getattr(atom, "value", "") for atom in atoms(reader(text))]
            except PredicateError as error:
                said = [error.message, error.remedy]
            "".join(map(str, said)).encode()  # all of it must be fit to print
