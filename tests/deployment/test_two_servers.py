from contextlib import ExitStack, closing

import pytest
from sqlalchemy import text

from bpe.store.database import Database
from tests.support.classic import CLASSIC_MERGES
from tests.support.forked_server import ForkedServer
from tests.support.remote import remote_learner


@pytest.mark.both_databases
def test_two_servers_start_together_on_an_empty_database_and_share_a_game(database_url, tmp_path):
    servers = [ForkedServer(tmp_path / name, DATABASE_URL=database_url) for name in "ab"]
    with ExitStack() as running:
        for server in servers:
            server.launch()
            running.callback(server.kill)
        for server in servers:
            server.wait_until_up()
        learner = remote_learner(*servers)
        for pair in CLASSIC_MERGES:
            assert learner.guess(*pair).verdict == "correct"
        assert learner.page.text("[data-score]") == "12 on the first try"
    with closing(Database(database_url)) as database, database.reading() as connection:
        assert connection.scalar(text("SELECT count(*) FROM alembic_version")) == 1
