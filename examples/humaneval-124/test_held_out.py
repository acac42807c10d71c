from solution import valid_date


def test_last_day_of_december():
    assert valid_date("12-31-1999")
