"""Inputs are drawn afresh on each run, so that no table can hold them."""

import random

import pytest
from solution import merge


def points(count):
    return sorted(random.sample(range(-(10**6), 10**6), count))


@pytest.mark.traces("Return the fewest intervals that cover the same stretches")
def test_chain():
    a, b, c, d, e, f = points(6)
    assert merge([(a, c), (b, d), (e, f)]) == [(a, d), (e, f)]


@pytest.mark.traces("may come in any order")
def test_unsorted():
    a, b, c, d = points(4)
    assert merge([(c, d), (a, b)]) == [(a, b), (c, d)]


@pytest.mark.traces("share only an end point are merged")
def test_touching():
    a, b, c = points(3)
    assert merge([(a, b), (b, c)]) == [(a, c)]


@pytest.mark.traces("lies inside another disappears")
def test_nested():
    a, b, c, d = points(4)
    assert merge([(a, d), (b, c)]) == [(a, d)]


@pytest.mark.traces("Raise ValueError if any interval ends before it starts")
def test_backwards():
    a, b = points(2)
    with pytest.raises(ValueError):  # noqa: PT011 (the task gives no message)
        merge([(b, a)])


@pytest.mark.traces("For an empty list, return an empty list")
def test_empty():
    assert merge([]) == []
