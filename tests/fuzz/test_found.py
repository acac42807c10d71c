"""What fuzzing has found."""

import pytest

from evalcrit.logic.parse import parse_with_matching
from evalcrit.logic.syntax import PredicateError


@pytest.mark.parametrize("text", [r'a == "\ud800"', r'matches(a, "(\udfff")', r'"\ud83d" in a'])
def test_half_a_character_in_a_predicate_is_refused(text):
    with pytest.raises(PredicateError, match="half a character"):
        parse_with_matching(text)
