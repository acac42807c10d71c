from solution import change_base
from their_tests import check


def test_their_own():
    check(change_base)
