import pytest

from cutline.history.folder import read_folder

EVENTS = "event_id,start_date\ne1,2024-04-11\n"
CARDS = "event_id,player_id,round,total\ne1,p1,1,70\n"


@pytest.fixture
def read(tmp_path):
    """Read a folder of one event and one card, with these files in their place or beside them."""

    def read(known=None, replace=False, **files):
        for table, text in ({"events": EVENTS, "cards": CARDS} | files).items():
            (tmp_path / f"{table}.csv").write_text(text, encoding="utf-8")
        return read_folder(tmp_path, known, replace=replace)

    return read
