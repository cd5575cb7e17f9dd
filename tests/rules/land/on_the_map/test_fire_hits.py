"""Fire on the map (F7, F12, L16). Every die to wound here is a 1."""

WOODS = "/terrain add woods at:20,20"  # from 17 to 23 east, and 17.5 to 22.5 north


def test_a_fire_hits_by_bases_and_drives_the_unit_the_shortest_way(game, deploy, pose):
    # Two files, with their ranks at 18, 17, 16 and 15 north: in it, beside it, 1″ off, and clear.
    deploy(WOODS, "Guard 8 width:2 at:20,16.5")
    result = game("/fire ignite Woods", "ignite:6 hits:1 wound:1")
    assert (result.dice("hits"), result.dice("wound")) == (2, 6)
    assert pose("Guard") == (20, 14.5, 0)


async def test_the_immune_stay_in_the_flames(table, field, place):
    await field(WOODS, "Imps 2 at:20,20 traits:fire-immune")
    await table("/fire ignite Woods", "6")
    assert await place("Imps") == (20, 20, 0)


async def test_limited_to_a_march_the_slow_are_hit_again_next_turn(table, field, place):
    slug = 'Slug at:20,19.5 profile:"1 3 3 3 3 1 3 1 7"'
    await field(WOODS, slug, "/game option fire-escape march")
    await table("/fire ignite Woods", "6  1 1")
    assert await place("Slug") == (20, 17.5, 0)
    await table("/turn next", "6  1 1")
    assert await place("Slug") == (20, 16, 0)


async def test_a_fire_parts_a_fight(table, field):
    await field("Guard at:20,10", "Horde at:20,15 side:Blue", "/terrain add fence at:20,16.5")
    await table("/unit charge Guard Horde")
    await table("/fire ignite Fence", "6  1")
    assert not (await table.unit("Guard")).contacts


async def test_a_flyer_does_not_come_down_in_a_fire(table, field):
    await field(WOODS, "Hawks 2 at:20,20 traits:flyer position:flying-high")
    await table("/fire ignite Woods", "6")
    await table.refuses("/unit set Hawks position:ground", "burning Woods")
