import random

import pytest

from evalcrit.files.limits import MAX_NESTING
from evalcrit.files.yaml_problems import YamlError
from evalcrit.files.yaml_tree import parse_yaml
from evalcrit.files.yaml_usual import usual_mapping
from tests.support import ROOT

_USUAL = ["a", "b c", "a:b", "a#b", "a # b: c", "a ", "", "# c", "''", '"a: b" # c', "[a, b.c]"]
_USUAL += ["é", "~", "0.10", "a, [b]", "...", "it's", "<<", "=", "a - b", "\\n"]
_ODD = ["a: b", "a:", "a: # b", "- a", "-", "-1", "? a", "*a", "&a b", "!a b", "|", ">", ">+", "%"]
_ODD += ['"a"#b', '"a" b', "'a''b'", '"a\\n"', '"a', "[a,b]", "[a: b]", "[a", "{}", "---", "@a"]
_ODD += ["a\tb", "a\x85b", "a\u2028b", "\ufeff", "a\u00a0", "a\rb", "\0", '"a": b', "[a]: b"]


def by_libyaml(text):
    try:
        return parse_yaml(text, positions={})
    except YamlError as error:
        return error


def lines_of(rng, indent, depth):
    """Of a mapping, in the usual forms."""
    for key in rng.sample(["a", "b.c", "d-e", "1", "_"], rng.randint(1, 3)):
        kind, step = rng.randrange(5 if depth else 3), " " * rng.randint(1, 4)
        yield f"{indent}{key}:" + [f" {rng.choice(_USUAL)}", " >-", "", "", " # c"][kind]
        if kind == 1:
            for _ in range(rng.randint(1, 3)):
                yield f"{indent}{step}{rng.choice([*_USUAL, *_ODD[:20]])}"
        elif kind == 3:
            yield from lines_of(rng, indent + step, depth - 1)
        elif kind == 4:
            dashes = indent + rng.choice(["", step])
            for _ in range(rng.randint(1, 2)):
                first, *rest = lines_of(rng, f"{dashes}  ", depth - 1)
                as_mapping = [f"{dashes}- {first.lstrip()}", *rest]
                as_text = [f"{dashes}- {rng.choice(_USUAL)}"]
                yield from rng.choice([as_mapping, as_text, [f"{dashes}- >-", f"{dashes}{step}a"]])


def disturbed(rng, lines):
    for _ in range(rng.randint(0, 2)):
        at, spaces = rng.randrange(len(lines)), " " * rng.randint(0, 8)
        line, odd = lines[at], rng.choice(_ODD + _USUAL)
        lines[at : at + 1] = rng.choice(
            [
                [f" {line}"],
                [line[1:]],
                [line, line],
                [line, spaces],
                [line, ""],
                [line, f"{spaces}# c"],
                [line, spaces + odd],
                [line + odd],
                [f"{line.partition(':')[0]}: {odd}"],
                [line.replace("- ", "-  ")],
            ]
        )
    return "\n".join(lines) + rng.choice(["\n", "", "\n\n"])


@pytest.mark.parametrize("seed", range(8))
def test_whatever_it_reads_libyaml_reads_alike(seed):
    rng, read = random.Random(seed), 0
    for _ in range(2000):
        text = disturbed(rng, list(lines_of(rng, "", depth=2)))
        if (tree := usual_mapping(text)) is not None:
            assert repr(tree) == repr(by_libyaml(text)), text
            read += 1
    assert 500 < read < 1900


def test_it_reads_most_of_the_census():
    texts = [path.read_text("utf-8") for path in ROOT.glob("configurations/*/*.yaml")]
    usual = [text for text in texts if usual_mapping(text)]
    assert list(map(usual_mapping, usual)) == list(map(by_libyaml, usual))
    assert len(usual) > len(texts) / 2


@pytest.mark.parametrize("depth", range(MAX_NESTING - 6, MAX_NESTING + 2))
@pytest.mark.parametrize("last", ["a: b", "- a: [b]"])
def test_it_keeps_the_limit_on_nesting(depth, last):
    text = "".join(f"{' ' * level}a:\n" for level in range(depth)) + " " * depth + last
    assert usual_mapping(text) in (None, by_libyaml(text))
