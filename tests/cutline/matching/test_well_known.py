import pytest

import cutline
from tests.serving import definition

TOUR = ["Scottie Scheffler", "Ludvig Åberg", "Alex Fitzpatrick", "Sam Stevens"]


def forecast(names):
    players = [{"id": f"p{n}", "name": name} for n, name in enumerate(names)]
    return cutline.forecast(definition() | {"players": players})


def read(names, *picks):
    before = forecast(names)
    sheet = "".join(f"Entrant {n},{pick}\n" for n, pick in enumerate(picks))
    return before.pool_entries(before.pool_rules(picks=1), f"Name,Pick\n{sheet}")


def test_with_no_history_an_absent_stars_surname_is_not_taken_for_his_brother():
    (problem,) = read(TOUR, "Fitzpatrick", "A. Fitzpatrick", "Aberg", "Stevens").problems
    assert "Matt Fitzpatrick, who is not in the field" in problem["message"]
    assert [each["value"] for each in problem["suggestions"]] == ["p2"]
    with pytest.raises(ValueError, match="Alex Fitzpatrick"):
        forecast(TOUR).book("Player,Win\nFitzpatrick,25/1\nScheffler,4/1")


@pytest.mark.parametrize(
    "names", [["Ann Lee", "Bo Park", "Cy Fitzpatrick"], [*TOUR[:2], "Matthew Fitzpatrick"]]
)
def test_the_surname_is_enough_in_a_club_or_for_the_star_himself(names):
    assert [each.players for each in read(names, "Fitzpatrick").checked()] == [["p2"]]
