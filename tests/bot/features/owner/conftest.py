import pytest

from tests.support import simulated


@pytest.fixture
def owner(club):
    """`boss` owns the application too."""
    with simulated.application(owner=simulated.user_payload(club.env, club.boss)):
        yield club.boss


@pytest.fixture
def open_panel(club, owner):
    async def by(user=owner):
        admin = (await club.slash(user, "admin")).response
        await club.press(user, admin, "Owner's panel")
        return admin

    return by
