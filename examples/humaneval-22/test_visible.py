from solution import filter_integers
from their_tests import check


def test_their_own():
    check(filter_integers)
