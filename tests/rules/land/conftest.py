import pytest


@pytest.fixture
def field(table):
    """Lists Red's Guard and Blue's Horde. Unless given, a profile is 4 3 3 3 3 1 3 1 7."""

    async def field(guard="", horde="", *more):
        lines = f"/unit add Guard {guard}", f"/unit add Horde side:Blue {horde}", *more
        await table.play("\n".join(lines))

    return field


@pytest.fixture
def left(table):
    """The models left in each of these units, with "flees" after any that does."""

    async def left(*names):
        units = [await table.unit(name) for name in names or ("Guard", "Horde")]
        return ", ".join(f"{u.models}{' flees' if u.fleeing and u.models else ''}" for u in units)

    return left
