"""Seeded random YAML trees, and ways of writing them."""

import io

from ruamel.yaml import YAML

_SCALARS = ["yes", "no", "0.10", "1e3", "010", "2026-01-01", "null", "~", "", "93%", "a: b", "# c"]
_SCALARS += [
    "- d",
    "it's",
    '"q"',
    " lead",
    "trail ",
    "two\nlines",
    "é 解 🙂",
    "[x]",
    "*a",
    "w " * 60,
]


def random_tree(rng, depth=3):
    if depth < 3 and (depth == 0 or rng.random() < 0.4):
        return rng.choice(_SCALARS)
    children = [random_tree(rng, depth - 1) for _ in range(rng.randint(1, 4))]
    if rng.random() < 0.3:
        children.append(children[0])  # the same container twice is written as an alias
    if rng.random() < 0.4:
        return children
    return {f"{rng.choice(_SCALARS[:12])}{i}": child for i, child in enumerate(children)}


def random_layout(rng, tree):
    writer = YAML(typ="safe", pure=True)
    writer.default_flow_style = rng.choice([True, False, None])
    writer.default_style = rng.choice([None, None, '"'])
    writer.explicit_start = rng.random() < 0.5
    writer.sort_base_mapping_type_on_output = rng.random() < 0.5
    writer.indent(mapping=rng.choice([2, 4]), sequence=4, offset=rng.choice([0, 2]))
    writer.width = 4096
    stream = io.StringIO()
    writer.dump(tree, stream)
    return rng.choice(["", "# A comment\n\n"]) + stream.getvalue()
