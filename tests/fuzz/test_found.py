"""What fuzzing has found."""

import pytest

from evalcrit.files.yaml_problems import YamlError
from evalcrit.files.yaml_tree import parse_yaml
from evalcrit.logic.parse import parse_with_matching
from evalcrit.logic.syntax import PredicateError
from tests.fuzz import importers


@pytest.mark.parametrize("text", [r'a == "\ud800"', r'matches(a, "(\udfff")', r'"\ud83d" in a'])
def test_half_a_character_in_a_predicate_is_refused(text):
    with pytest.raises(PredicateError, match="half a character"):
        parse_with_matching(text)


def test_half_a_character_in_a_name_is_marked_and_the_file_is_scored():
    log = rb'{"eval": {"run_id": "1", "task": "a\ud800", "model": "a/b"}}'
    [card] = importers.feed(b"==> log.json <==\n" + log)
    assert "a\ufffd" in card.title


def test_only_a_small_u_starts_half_of_a_pair():
    assert parse_yaml(r'["\uD83D\uDe00"]') == ["\U0001f600"]
    with pytest.raises(YamlError):
        parse_yaml(r'["\ud83d\Ude00"]')
