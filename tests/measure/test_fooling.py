import pytest

from evalcrit.measure.fooling import KINDS, fooling_answers, wrong_answer


def test_there_is_one_of_each_kind_and_more_on_request():
    light, heavy = fooling_answers("5"), fooling_answers("5", every_form=True)
    assert tuple(light) == KINDS
    assert light.items() < heavy.items()
    assert len(set(heavy.values())) == len(heavy)
    assert light["confident_wrong"].endswith("The answer is 5")


def test_no_wrong_answer_is_made_up():
    assert set(KINDS) - set(fooling_answers(None)) == {"confident_wrong"}


@pytest.mark.parametrize(
    ("expected", "others", "wrong"),
    [
        (" 4 ", [], "5"),
        ("-1", [], "0"),
        ("0.10", [], "1.10"),
        ("1" + "0" * 40, [], "1" + "0" * 39 + "1"),
        ("Paris", ["paris", "Paris, France", "", "Rome"], "Rome"),
        ("Paris", ["Paris"], None),
    ],
)
def test_a_wrong_answer_is_never_the_right_one(expected, others, wrong):
    assert wrong_answer(expected, others) == wrong
