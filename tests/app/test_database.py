import pytest
from sqlalchemy import inspect, text

from app.database import migrate, open_database
from app.errors import CutlineError
from app.settings import Settings


def test_migrating_twice_changes_nothing(engine):
    tables = inspect(engine).get_table_names()
    migrate(engine)
    assert "log_entries" in tables
    assert inspect(engine).get_table_names() == tables


def test_a_database_from_a_newer_release_is_refused(engine, database_url):
    with engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(CutlineError, match="newer Cutline"):
        open_database(Settings(database_url=database_url))


@pytest.mark.parametrize("url", ["nonsense", "mysql://u:hunter2@localhost/db", "sqlite://"])
def test_a_bad_url_is_explained_and_not_echoed(url):
    with pytest.raises(CutlineError, match="CUTLINE_DATABASE_URL must be") as raised:
        open_database(Settings(database_url=url))
    assert "hunter2" not in raised.value.detail
