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
        return _models_left(units)

    return left


@pytest.fixture
def list_units(game):
    """List Red's Guard and Blue's Horde in the `game`, as `field` does at the `table`."""

    def list_units(guard="", horde="", *more):
        game.play(
            "\n".join((f"/unit add Guard {guard}", f"/unit add Horde side:Blue {horde}", *more))
        )

    return list_units


@pytest.fixture
def survivors(game):
    """Return the models left in these units of the `game`, as `left` does at the `table`."""

    def survivors(*names):
        return _models_left(map(game.unit, names or ("Guard", "Horde")))

    return survivors


def _models_left(units):
    return ", ".join(f"{u.models}{' flees' if u.fleeing and u.models else ''}" for u in units)
