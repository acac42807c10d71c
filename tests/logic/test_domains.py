import math

import pytest

from evalcrit.logic.domains import Cell, Domain, cells, describe
from evalcrit.logic.parse import parse
from evalcrit.logic.syntax import show_value

ANY, RATE = Domain("number"), Domain("number", minimum=0, maximum=1)


@pytest.mark.parametrize(
    ("domain", "text", "samples"),
    [
        (ANY, "true", [0]),
        (ANY, "n > 0", [-1, 0, 1]),
        (ANY, "n in [-4, 6]", [-8, -4, 1, 6, 12]),
        (ANY, "n > 1e200", [0, 1e200, 2e200]),
        (RATE, "n > 0.5 and other > 0.1", [0, 0.25, 0.5, 0.75, 1]),
        (RATE, "-1 < n < 2", [0, 0.5, 1]),
        (Domain("number", minimum=0), "true", [0, 1]),
        # No number lies between neighbouring floats, whichever way their mean rounds.
        (Domain("number", minimum=1, maximum=1 + 2**-52), "true", [1, 1 + 2**-52]),
        (Domain("number", minimum=1 - 2**-53, maximum=1), "true", [1 - 2**-53, 1]),
    ],
)
def test_a_number_is_cut_at_its_literals(domain, text, samples):
    assert [cell.sample for cell in cells("n", domain, [parse(text)])] == samples


def test_an_interval_is_open():
    cell = Cell(0.5, (0, 1))
    assert [value for value in (0, 0.1, 1, math.inf, "0.5") if value in cell] == [0.1]


@pytest.mark.parametrize(
    ("chosen", "words"),
    [
        ([0, 1, 2, 3, 4], "any number"),
        ([2], "0.5"),
        ([1], "above 0 and below 0.5"),
        ([0, 1], "below 0.5"),
        ([2, 3, 4], "at least 0.5"),
        ([0, 2, 4], "0, 0.5 or 1"),
    ],
)
def test_numbers_in_words(chosen, words):
    every = cells("n", RATE, [parse("n > 0.5")])
    assert describe([every[index] for index in chosen], every) == words


@pytest.mark.parametrize(
    ("domain", "words"),
    [
        (Domain("boolean"), "true or false"),
        (Domain("choice", ("z", "x")), "z or x"),
        (Domain("choice", ("only",)), "only"),
    ],
)
def test_values_are_listed_in_their_own_order(domain, words):
    every = cells("n", domain, [])
    assert describe(reversed(every), every) == words


def test_values_are_shown_as_people_write_them():
    assert list(map(show_value, [True, False, "x", 1.0, 0.1 + 0.2])) == [
        *("true", "false", "x", "1", "0.3")
    ]
