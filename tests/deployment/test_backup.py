"""`backup`, and restoring from it as docs/deployment.md says."""

import shutil
import sqlite3
import stat
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from bpe.cli import main
from tests.support import lab
from tests.support.forked_server import ForkedServer
from tests.support.hub import TOKENIZER
from tests.support.learner import Learner
from tests.support.releases import RELEASED, restore
from tests.support.remote import remote_learner


def backup(file, data_dir, database_url=None):
    environment = {"BPE_DATA_DIR": str(data_dir), "DATABASE_URL": database_url}
    return CliRunner().invoke(main, ["backup", str(file)], env=environment)


def files_in(folder):
    """Each file's content. SQLite's -shm is only an index, in which every reader notes itself."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {
        path.relative_to(folder): path.name.endswith("-shm") or path.read_bytes() for path in files
    }


def dump(file):
    with closing(sqlite3.connect(file)) as connection:
        return list(connection.iterdump())


@pytest.fixture
def older(tmp_path):
    """The data folder of a stopped server of an earlier release, under an awkward name."""
    folder = tmp_path / "older"
    shutil.copytree(RELEASED / "11/tokenizers", folder / "tokenizers")
    restore(RELEASED / "11", f"sqlite:///{folder}/bpe.sqlite3")
    with closing(sqlite3.connect(folder / "bpe.sqlite3")) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
    return folder.rename(tmp_path / "what?now #1 100%")


def test_all_that_a_running_server_holds_is_restored(tmp_path, make_app):
    with ForkedServer(tmp_path / "live") as server:
        learner = remote_learner(server)
        learner.guess("e", "s")
        run = lab.train(learner, lab.CLASSIC).url
        xray = learner.post("/lab/tokenizers", {"file": lab.upload(TOKENIZER)}).url
        expires = learner.visit("/lab/tokenizers").text("[data-expires]")
        assert backup(tmp_path / "copy.sqlite3", server.data_dir).exit_code == 0
    shutil.rmtree(server.data_dir)

    shutil.copytree(tmp_path / "copy.sqlite3.tokenizers", tmp_path / "data/tokenizers")
    shutil.copy(tmp_path / "copy.sqlite3", tmp_path / "data/bpe.sqlite3")
    returning = Learner(make_app().test_client())
    returning.client.set_cookie("bpe", learner.client.get_cookie("bpe").value)
    assert returning.visit("/play").row("newest") == ["n", "e", "w", "es", "t"]
    assert lab.tokens(returning.visit(f"{run}?text=lowest")) == ["low", "est"]
    assert returning.visit("/lab/tokenizers").text("[data-expires]") == expires
    lab.until(lambda: returning.visit(f"{xray}&text=abba").select("[data-sent]"))
    assert returning.page.text("[data-sent]") == "[2, 1, 0]"


def test_an_older_database_is_copied_as_it_is_and_left_alone(older, tmp_path):
    before = files_in(older)
    assert backup(tmp_path / "copy", older).exit_code == 0
    assert files_in(older) == before
    assert sorted(dump(tmp_path / "copy")) == sorted(dump(older / "bpe.sqlite3"))
    assert files_in(tmp_path / "copy.tokenizers") == files_in(older / "tokenizers") != {}


def test_the_log_of_a_killed_server_is_copied_and_left_alone(older, tmp_path):
    with closing(sqlite3.connect(older / "bpe.sqlite3")) as connection:
        connection.execute("CREATE TABLE only_in_the_log (x)")
        killed = shutil.copytree(older, tmp_path / "killed")
    before = files_in(killed)
    assert backup(tmp_path / "copy", killed).exit_code == 0
    assert files_in(killed) == before
    assert "CREATE TABLE only_in_the_log (x);" in dump(tmp_path / "copy")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_its_owner_can_read_it(older, tmp_path):
    (tmp_path / "backups").mkdir()
    backup(tmp_path / "backups/copy", older)
    made = (tmp_path / "backups").rglob("*")
    modes = {(path.is_dir(), stat.S_IMODE(path.stat().st_mode)) for path in made}
    assert modes == {(True, 0o700), (False, 0o600)}


@pytest.mark.parametrize("taken", ["copy", "copy.tokenizers"])
def test_nothing_is_overwritten(older, tmp_path, taken):
    (tmp_path / taken).write_text("mine")
    assert f"{taken} exists already" in backup(tmp_path / "copy", older).output
    assert [path.read_text() for path in tmp_path.glob("copy*")] == ["mine"]


@pytest.mark.parametrize(
    ("file", "data", "url", "reason"),
    [
        ("copy", "absent", None, "There is no database"),
        ("copy", "absent", "sqlite:///{}/absent.sqlite3", "There is no database"),
        ("copy", "absent", "postgresql:///absent?host={}", "pg_dump"),
        ("copy", ".", None, "not a database"),
        ("absent/copy", ".", None, "There is no folder"),
    ],
)
def test_a_failure_is_named_and_leaves_nothing(tmp_path, file, data, url, reason):
    (tmp_path / "bpe.sqlite3").write_text("This is not SQLite. " * 100)
    result = backup(tmp_path / file, tmp_path / data, url and url.format(tmp_path))
    assert result.exit_code == 1
    assert reason in result.output
    assert [path.name for path in tmp_path.iterdir()] == ["bpe.sqlite3"]
