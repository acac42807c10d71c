from solution import change_base


def test_zero():
    assert change_base(0, 3) == "0"
