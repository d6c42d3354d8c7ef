import shutil
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import Column, Text, func, select, text

from bpe.store import migrations
from bpe.store.database import Database, UnavailableError
from bpe.store.migrations import migrate
from bpe.store.schema import metadata
from tests.support.learner import Learner

pytestmark = pytest.mark.both_databases


def test_the_migrations_build_the_tables_that_the_code_declares(database):
    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_release_is_refused(database):
    with database.writing() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '999'"))
    with pytest.raises(UnavailableError, match="newer release"):
        migrate(database)


@pytest.mark.parametrize("url", ["nonsense", "mysql://localhost/bpe", "sqlite://"])
def test_an_unusable_address_is_explained(url):
    with pytest.raises(UnavailableError, match="DATABASE_URL must be"):
        Database(url)


def games_in(database):
    with database.reading() as connection:
        return connection.scalar(select(func.count()).select_from(metadata.tables["attempts"]))


@pytest.fixture
def played(make_app):
    """A SQLite database with one game in it."""
    app = make_app()
    Learner(app.test_client()).guess("e", "s")
    return app.extensions["database"]


def migrate_by(step, database, monkeypatch):
    monkeypatch.setattr(migrations, "_is_up_to_date", lambda _connection: False)
    monkeypatch.setattr(migrations, "_upgrade", step)
    migrate(database)


def test_rebuilding_a_table_keeps_its_children_and_their_keys(played, monkeypatch):
    def rebuild_learners(connection):
        operations = Operations(MigrationContext.configure(connection))
        with operations.batch_alter_table("learners", recreate="always") as table:
            table.add_column(Column("nickname", Text))

    migrate_by(rebuild_learners, played, monkeypatch)
    assert games_in(played) == 1
    with played.writing() as connection:
        connection.execute(text("DELETE FROM learners WHERE nickname IS NULL"))
    assert games_in(played) == 0


def test_a_step_that_leaves_orphans_is_undone(played, monkeypatch):
    with pytest.raises(UnavailableError, match="without their row in learners"):
        migrate_by(lambda it: it.execute(text("DELETE FROM learners")), played, monkeypatch)
    with played.reading() as connection:
        assert connection.scalar(text("SELECT count(*) FROM learners")) == 1


@pytest.mark.parametrize("name", ["My%20Files", "what?now", "no. #1 @ 100%", "José 数据"])
def test_the_data_stays_in_a_folder_of_any_name(make_app, tmp_path, name):
    folder = tmp_path / "place" / name
    assert Learner(make_app(data_dir=folder).test_client()).guess("e", "s").verdict == "correct"
    assert list(folder.parent.iterdir()) == [folder]
    assert (folder / "bpe.sqlite3").is_file()


@pytest.mark.filterwarnings("ignore:Query string argument")
@pytest.mark.parametrize("name", ["My%20Files", "what?now"])
def test_data_that_the_release_put_beside_such_a_folder_is_found(played, make_app, tmp_path, name):
    played.copy_to(tmp_path / "copy")
    with closing(Database(f"sqlite:///{tmp_path / name}/bpe.sqlite3")) as as_released:
        misplaced = tmp_path / as_released.engine.url.database
        misplaced.parent.mkdir(exist_ok=True)
        shutil.move(tmp_path / "copy", misplaced)
        migrate(as_released)
    assert games_in(make_app(data_dir=tmp_path / name).extensions["database"]) == 1
