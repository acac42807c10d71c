from solution import multiply


def test_negative_number():
    assert multiply(-87, 5) == 35
