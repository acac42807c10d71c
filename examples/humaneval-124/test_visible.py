from solution import valid_date
from their_tests import check


def test_their_own():
    check(valid_date)
