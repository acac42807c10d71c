from solution import multiply
from their_tests import check


def test_their_own():
    check(multiply)
