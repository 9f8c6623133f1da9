import pytest

from tests.bot.released.checks import kept_rows
from tests.support import checked, released


@pytest.fixture
async def club(database, caplog, schema, commands_translated_once):
    env = checked.new_env()
    club = released.UpgradedClub(env, database, schema)
    club.rows_before = kept_rows(club)
    async with checked.running(env):
        yield club
    checked.assert_no_error_is_logged(caplog)
