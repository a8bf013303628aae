import pytest

from app.reads.datagolf.dialect import last_first, price


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Ann Lee", "Lee, Ann"),
        ("Min  Jun Park", "Park, Min Jun"),
        ("Åke Højlund", "Hojlund, Ake"),
        ("Piet van der Berg", "van der Berg, Piet"),
        ("Van Morris", "Morris, Van"),
        ("Tom Reed III", "Reed III, Tom"),
        ("Tom Reed, Jr.", "Reed Jr., Tom"),
        ("Tom Reed (a)", "Reed, Tom"),
        ("Soto Vega, Luis", "Soto Vega, Luis"),
        ("p1", "p1"),
    ],
)
def test_names(name, expected):
    assert last_first(name) == expected


def test_prices():
    formats = "percent", "decimal", "american", "fraction"
    assert [price(0.2, each) for each in formats] == [0.2, 5.0, "+400", "4/1"]
    assert [price(0.8, each) for each in formats] == [0.8, 1.25, "-400", "1/4"]
    assert [price(0.0, each) for each in formats] == [0.0, None, None, None]
