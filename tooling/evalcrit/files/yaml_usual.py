"""Reads the usual file line by line, which is faster than building it from libyaml's events.

That is a mapping in block style whose values are on one line, or folded in one paragraph. Anything
else, right or wrong, is left to libyaml, and tests hold the two to the same tree.
"""

import re
from typing import Any

from evalcrit.files.limits import MAX_NESTING, MAX_YAML_VALUES

# `(a|)` stands for `(a)?`, which is slower to match.
_LINE = re.compile(
    r"""
    ([ ]{0,200}) (-[ ]|) (?![ ])                                 # indentation, an item's dash
    (?: ([A-Za-z0-9_][A-Za-z0-9_./-]{0,200}) : (?: [ ]+(?![ ]) | (?=\n) ) | )  # a key
    (?:
        ( [^-?:,\[\]{}\#&*!|>'"%@`\ \n] .* )                     # plain text
      | >-\n ([ ]+) ( [^ \n].* (?: \n\5[^ \n].* )* )             # a folded paragraph,
        (?= \n (?! \n* (?: \5 | [ ]+\n ) ) )                     # with no more after it
      | ( "[^\n"\\]*" | '[^\n']*' | \[ \w[\w./-]* (?: ,[ ]\w[\w./-]* )* \] )  # quotes, or names
        (?: [ ]+\#.* | [ ]* )
      | \#.*
      |
    ) \n
    | ((?s:.+))                                                  # all else, to the end
    """,
    re.VERBOSE,
)
_MOST_CHARACTERS = MAX_YAML_VALUES // 4  # too few to hold more values than the limit allows


class _Unusual(Exception):
    pass


def usual_mapping(text: str) -> dict[str, Any] | None:
    # This rules out tabs, and every character that YAML forbids or takes for a line break.
    if len(text) > _MOST_CHARACTERS or not text.replace("\n", " ").isprintable():
        return None
    lines = _LINE.findall(text if text.endswith("\n") else f"{text}\n")
    try:
        return None if lines[-1][-1] else _nested(lines) or None
    except _Unusual:
        return None


def _nested(lines: list[tuple[str, ...]]) -> dict[str, Any]:
    root: dict[str, Any] = {}
    node: Any = root
    column: float = 0  # of `node`. A list's is a half past its dashes, which may align with its key
    above: list[tuple[Any, float]] = []
    awaiting = ""  # the last key, if its value may follow on the lines below
    for spaces, dash, key, plain, margin, folded, enclosed, _ in lines:
        value: str | list[str]
        if plain:
            value = _without_comment(plain) if ":" in plain or "#" in plain else plain.rstrip()
        elif folded and len(margin) > len(spaces) + (2 if dash and key else 0):
            value = folded.replace(f"\n{margin}", " ")
        elif folded:
            raise _Unusual
        elif key or dash or enclosed:
            value = enclosed[1:-1].split(", ") if enclosed[:1] == "[" else enclosed[1:-1]
        else:
            continue
        here = len(spaces) + 0.5 if dash else len(spaces)
        if awaiting and here > column and len(above) < MAX_NESTING - 4:
            above.append((node, column))
            node[awaiting] = [] if dash else {}
            node, column = node[awaiting], here
        while here < column:
            node, column = above.pop()
        if here != column or not (dash or (key and key not in node)):
            raise _Unusual
        if not dash:
            node[key] = value
        elif key:
            above.append((node, column))
            node.append({key: value})
            node, column = node[-1], len(spaces) + 2
        else:
            node.append(value)
        awaiting = "" if value or enclosed else key
    return root


def _without_comment(plain: str) -> str:
    value = plain.partition(" #")[0].rstrip()
    if ": " in value or value.endswith(":"):
        raise _Unusual
    return value
