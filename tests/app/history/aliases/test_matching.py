from app.history.aliases.matching import Roster

KNOWN = Roster(
    {"1": "Søren Åkerø", "2": "Benno Heath", "3": "Ivo Moor", "4": "Ivo Moor", "5": "J.J. Fen"}
)


def test_another_providers_ids_count_for_nothing_and_its_names_only_if_they_are_plain():
    given = {
        "5": "SOREN AKERO",
        "1": "JJ Fen",
        "2": "Benno Heath Jr.",
        "3": "Nobody",
        "9": "Ivo Moor",
    }
    matches = KNOWN.match(given, {}, trust=True)
    assert (matches.ids, matches.same_ids) == ({"5": "1", "1": "5"}, False)
    assert KNOWN.match(given, {"9": "4", "3": "5"}, True).ids == {"5": "1", "9": "4", "3": "5"}


def test_where_ids_are_shared_a_new_namesake_is_a_new_player():
    given = {"1": "Soren Akero", "3": "Ivo Moor", "5": "Jay Fen", "8": "Benno Heath"}
    assert KNOWN.match(given, {}, trust=False).ids == {"1": "1", "3": "3", "5": "5"}


def test_two_namesakes_in_the_feed_match_nobody():
    assert KNOWN.match({"7": "Benno Heath", "8": "Benno Heath"}, {}, trust=False).ids == {}
