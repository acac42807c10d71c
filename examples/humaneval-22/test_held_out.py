from solution import filter_integers


def test_booleans_are_dropped():
    assert filter_integers([True, 2, False]) == [2]
