import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest
from hypothesis import settings
from sqlalchemy import text

from app.store.cluster import private_database
from app.store.database import Database
from tests.support.server import Server, reachable_folder

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def postgres():
    with reachable_folder() as folder, private_database(folder) as url:
        yield url


@pytest.fixture(scope="session")
def new_database(postgres):
    """Makes an empty database, and gives its URL as a user would write it."""

    async def create(name):
        database = Database(postgres)
        await database.run(text(f"CREATE DATABASE {name}"))
        await database.close()

    def new():
        name = f"test_{secrets.token_hex(6)}"
        # Playwright keeps a loop running in this thread.
        with ThreadPoolExecutor() as pool:
            pool.submit(asyncio.run, create(name)).result()
        given = postgres.translate_connect_args(username="user", database="dbname") | dict(postgres.query)
        return f"postgresql:///{name}?{urlencode({key: given[key] for key in given if key != 'dbname'})}"

    return new


@pytest.fixture(scope="session")
def server(new_database):
    with Server(database_url=new_database()) as running:
        yield running
        assert "Traceback" not in running.console, running.console


@pytest.fixture
def table(server):
    return server.table()


@pytest.fixture
def database_url(new_database):
    return new_database()


@pytest.fixture
async def database(database_url):
    opened = Database(database_url)
    await opened.migrate()
    yield opened
    await opened.close()
