"""A campaign carries survivors from one battle to the next, through real commands."""

import itertools

import pytest

from bot.service.dispatcher import Dispatcher
from bot.store.erasing_users import erase_user
from bot.store.store import open_store
from bot.ui.buttons import Press
from bot.ui.reply import Caller
from rules.core.limits import LIMITS
from rules.core.players import COMPUTER, Player
from rules.data.campaign import CAMPAIGN
from rules.record import replace
from rules.sea.fleets.importing import ImportFleet
from rules.sea.prices import ship_points
from rules.table import campaigns
from tests.support.buttons import primary_button_of
from tests.support.table import Table

AT_SEA = """/game new sea points:300 rounds:1
    /weather roll summer
    /ship add frigate Gull guns:"2 cannon port" side:Red
    /ship add sloop Tern guns:"1 cannon bow" side:Blue
    /ship add sloop Auk guns:"1 cannon bow" side:Blue
    /turn next"""
ON_LAND = """/game new land points:600 rounds:1
    /weather roll winter
    /unit add Guard 20 points:200 side:Red
    /unit add Bows 10 weapon:bow points:100 side:Red
    /unit add Horde 20 points:200 side:Blue
    /unit add Scouts 1 points:50 side:Blue
    /turn next"""
FINISH = "/turn next\n/turn next"
RIVALS = """/game new sea points:300 rounds:1
    /game join Red
    /weather roll summer
    /fleet import "frigate Gull: 1 cannon port"
    as ben
    /game join Blue
    /fleet import "frigate Tern: 1 cannon port"
    /game ready
    as ana
    /game ready"""
CONCEDE = "/game end\npress Confirm"


async def next_battle(table, opening, *losses, command="/game next"):
    return await table.play("\n".join((opening, *losses, FINISH, command)))


async def test_a_ship_gets_back_its_masts_and_half_its_lost_wounds(table):
    said = await next_battle(
        table, AT_SEA, "/ship set Gull wounds:8 masts:0", "/ship set Auk state:sunk"
    )
    gull, state = await table.ship("Gull"), await table.state()
    assert (gull.wounds, gull.masts_standing) == (12, gull.hull.masts)
    assert ship_points(state, gull) == 25 * 12 / 15 + 2 * 100
    assert [ship.name for ship in state.ships.values()] == ["Gull", "Tern"]
    assert "Red: Lost nothing. May spend 80 points" in said
    assert "Blue: Lost Auk. May spend 100 points" in said
    assert "History: 1 earlier battle" in await table("/ship show Gull")


@pytest.mark.parametrize(
    ("season", "following"),
    [("summer", "autumn"), ("winter", "spring"), ("desert", "desert")],
)
async def test_the_season_moves_on_and_its_weather_is_rolled(table, season, following):
    await next_battle(table, AT_SEA.replace("summer", season))
    assert (await table.state()).weather.season == following


async def test_a_prize_changes_sides_only_if_its_captors_points_allow(table):
    small = AT_SEA.replace("2 cannon port", "1 cannon port")
    said = await table.play(f"""{small}
        /ship set Tern wounds:4 state:captured
        /ship set Auk state:captured
        /turn next
        /game next""")
    assert "Took Tern. Had no points to keep Auk" in said
    tern, state = await table.ship("Tern"), await table.state()
    assert (tern.side, tern.tag, tern.wounds) == ("Red", "R2", 7)
    assert {unit.side for unit in state.units.values()} == {"Red"}
    assert "Blue: Lost Tern and Auk. May spend 100 points" in said
    await table("/fleet preset side:Blue")
    state = await table.state()
    assert 0 < sum(ship_points(state, one) for one in state.afloat("Blue")) <= 100


async def test_a_unit_gets_back_half_its_lost_models_and_is_priced_as_it_stands(table):
    said = await next_battle(table, ON_LAND, "/unit set Guard models:9", "/unit set Horde models:0")
    guard = await table.unit("Guard")
    assert (guard.models, guard.full_strength, guard.points) == (15, 15, 150)
    assert "Red: Lost no whole unit. Back with fewer models: Guard. May" in said
    assert "Blue: Lost Horde. May spend 200 points" in said


async def test_a_killer_becomes_a_veteran_once(table):
    shoot = "dice hit:6 wound:6\n/unit shoot Bows Scouts range:5"
    calm = ON_LAND.replace("/weather roll winter", "/weather set Clear")
    said = await next_battle(table, calm, shoot)
    assert "New veterans: Bows" in said
    card = await table("/unit show Bows")
    assert "a veteran; 1 earlier battle; has destroyed or taken Scouts" in card
    await table.play("/weather set Clear\n/unit add Spies 1 points:10 side:Blue")
    said = await next_battle(table, "/turn next", shoot.replace("Scouts", "Spies"))
    assert "New veterans" not in said
    bows, guard = await table.unit("Bows"), await table.unit("Guard")
    assert bows.profile.leadership == guard.profile.leadership + 1


async def test_a_ship_that_sinks_another_becomes_a_veteran(table):
    await table.play(f"""{AT_SEA.replace("rounds:1", "rounds:1 map:false")}
        /weather set Clear
        /ship set Auk wounds:1""")
    for _ in range(20):  # a volley may miss, and an undone one is rolled afresh
        await table("/ship fire-broadside Gull Auk range:10")
        if (await table.ship("Auk")).fate:
            break
        await table("/game undo")
    await table.play(f"{FINISH}\n/game next")
    assert (await table.ship("Gull")).leadership == 9


async def test_reinforcements_are_at_most_a_third_and_never_replace_survivors(table):
    await next_battle(table, ON_LAND)
    await table.refuses('/army import side:Red text:"20 Pikes (201 points)"', "may cost 500")
    await table('/army import side:Red text:"20 Pikes (200 points)"')
    await table('/army import side:Red text:"10 Axes (150 points)"')
    names = [unit.name for unit in (await table.state()).units.values() if unit.side == "Red"]
    assert names == ["Guard", "Bows", "Axes"]
    await table.refuses("/unit add Knives 5 points:51 side:Red", "may cost 500")
    await table.refuses("/unit set Guard points:251", "may cost 500")
    await table("/unit remove Guard")
    await table.refuses("/unit add Knives 5 points:51 side:Red", "may cost 300")


async def test_a_survivors_new_models_are_paid_for(table):
    await next_battle(table, ON_LAND)
    await table("/unit set Guard models:25")
    assert (await table.unit("Guard")).points == 250
    await table.refuses("/unit set Guard models:41 points:1", "may cost 500")


async def test_a_survivor_keeps_its_profile_arms_and_rules_until_the_battle_begins(table):
    await next_battle(table, ON_LAND)
    for change in (
        'profile:"4 6 3 6 6 1 3 4 9"',
        "armour:2 points:210",
        "ward:4",
        "weapon:longbow",
        "melee:halberd",
        "traits:frenzy",
        "unit-strength:3",
    ):
        await table.refuses(f"/unit set Guard {change}", "profile, arms and rules stay")
    await table("/unit set Guard width:4 name:Veterans")
    await table("/unit add Knives 5 points:50 side:Red")
    await table("/unit set Knives armour:5")
    assert (await table.unit("Knives")).armour == 5


async def test_a_guessed_profile_that_has_fought_is_no_longer_open_to_review(table):
    listed = '/army import side:Red text:"20 Pikes (200 points)"\n/turn next'
    await table.play(ON_LAND.replace("/turn next", listed))
    assert (await table.unit("Pikes")).guessed
    await table.play(f"{FINISH}\n/game next")
    assert not (await table.unit("Pikes")).guessed


async def test_repairs_are_paid_for_and_prices_are_fixed(table):
    await next_battle(table, AT_SEA, "/ship set Gull wounds:8")
    await table("/ship set Gull wounds:15")
    assert "225 of 300 points" in await table("/fleet show Red")
    await table.refuses("/game option sea-prices on", "fixed for the campaign")


@pytest.mark.parametrize("rules", ["written", "club"])
async def test_the_least_purchase_buys_a_preset_ship_even_in_rain(table, rules):
    await table.play(f"""/game new sea points:100 rules:{rules}
        /fleet preset side:Red
        /fleet preset side:Blue
        /turn next""")
    for ship in (await table.state()).afloat("Blue"):
        await table(f"/ship set {ship.tag} state:sunk")
    await table.play('/turn next\n/game next\n/weather set "Rain Storm"\n/fleet preset side:Blue')
    state = await table.state()
    assert 0 < sum(ship_points(state, s) for s in state.afloat("Blue")) <= CAMPAIGN.least_purchase


HARBOUR = """/game new harbour points:400 rounds:1
    /ship add sloop Raider none Red
    /battery add mortar Fort
    /battery add mortar
    /turn next"""


@pytest.mark.parametrize(
    ("lost", "left"),
    [("B1", "Fort 2"), ("B2", "Fort 1"), ("B3", "Battery 4"), ("B4", "Battery 3")],
)
async def test_a_battery_without_its_twin_is_exported_as_a_pair(table, lost, left):
    await next_battle(table, HARBOUR, f"/ship set {lost} state:destroyed")
    assert "Battery 5 and B" in await table("/battery add mortar")
    await table(f'/ship set "{left}" leadership:9')
    *listed, note = (await table("/fleet export Blue")).text.splitlines()
    assert f"has a twin again for {left}" in note
    await table.play("in other\n/game new harbour")
    caller = Caller(Player("ana", "ana"), table.session.channel)
    await table.dispatcher.handle(caller, Press(ImportFleet("\n".join(listed), "Blue")))
    batteries = (await table.state()).batteries.values()
    assert [one.name for one in batteries] == ["Fort 1", "Fort 2"] + [
        f"Battery {number}" for number in range(3, 7)
    ]
    assert [one.name for one in batteries if one.leadership == 9] == [left]


async def test_reinforcements_are_not_told_as_the_whole_fleet(table):
    await next_battle(table, AT_SEA, "/ship set Auk state:sunk")
    assert "with these added\n" in await table("/fleet preset side:Blue")


async def test_burnt_terrain_stays_burnt_and_scores_no_more(table):
    await table.play("""/game new harbour points:200 rounds:1
        /fleet preset side:Red
        /fleet preset side:Blue fleet:forts
        /turn next
        dice 6
        /fire ignite Granary""")
    said = await table.play(f"{FINISH}\n/game next sea")
    assert "Left behind" in said and not (await table.state()).batteries
    await table.play(f"/turn next\n{CONCEDE}\n/game next harbour")
    state = await table.state()
    fires = {one.piece: (one.fire, one.worth) for one in state.sections.values()}
    assert fires["Granary"] == ("burnt", 0) and fires["Tavern"] == ("unburnt", 30)
    ids = [*state.sections, *state.platforms, *state.units]
    assert len(ids) == len(set(ids))


async def test_it_follows_only_a_battle_that_was_fought(table):
    await table.refuses("/game next", "Nothing has been played")
    await table.play(AT_SEA)
    await table.refuses("/game next", "a game that is over")
    await table.play(f"in free\n/weather roll summer\n/turn next\n{CONCEDE}")
    await table.refuses("/game next", "was not opened with /game new")


async def test_between_rivals_it_pings_keeps_seats_and_leads_to_reinforcements(table):
    over = await table.play(f"{RIVALS}\n{CONCEDE}")
    assert over.buttons[over.buttons.index("Rematch") + 1] == "Next battle"
    await table.refuses("/game next", by="cat")
    said = await table("press Next battle")
    assert [player.name for player in said.reply.ping] == ["ben"]
    assert primary_button_of(said).label == "Preset reinforcements"
    await table.play("/game ready\nas ben\n/game ready")
    assert (await table.state()).turn == 1


async def test_changing_the_scenario_rolls_no_new_weather(table):
    await table.play(f"{RIVALS}\n{CONCEDE}\n/game next")
    weather = (await table.state()).weather
    await table.play("/game next fog\n/game next convoy")
    state = await table.state()
    assert (state.weather, len(state.campaign.battles)) == (weather, 1)
    await table("/game ready")
    await table.refuses("/game next sea", "Set-up has begun")
    assert "ben chose another battle" in await table("/game next sea", by="ben")


async def test_no_rival_can_escape_a_battle_or_its_terms(table):
    await table.play(f"{RIVALS}\n{CONCEDE}")
    await table.refuses("/game next points:100", "keep their points")
    await table("/game next")
    await table.refuses("/game join Blue", "for the whole campaign")
    assert "Battles won: Red 0, Blue 2" in await table.play(CONCEDE)
    await table.refuses("/game next game:1", "latest battle is game 2")


async def test_sealed_survivors_outlast_their_player(table):
    await table.play(f"""{RIVALS}\n{CONCEDE}
        /game next
        /game option sealed-lists on
        as ben
        /ship add sloop Secret "1 stone thrower bow"
        /game leave
        as cat
        /game join Blue""")
    state = await table.state()
    assert [(ship.name, ship.owner) for ship in state.afloat("Blue")] == [("Tern", "cat")]
    await table.play("/game ready\nas ana\n/game ready\n/game ready\nas cat\n/game ready")
    assert (await table.state()).turn


async def test_a_monster_is_lost_with_a_rider_who_was_listed_apart(table):
    said = await next_battle(
        table,
        ON_LAND,
        "/unit add Drake 1 traits:large-monster points:100 side:Blue",
        "/unit add Rider 1 traits:character,rides-large-monster with:Drake points:50 side:Blue",
        "/unit set Rider models:0",
    )
    assert "Blue: Lost Drake and Rider" in said


async def test_a_wiped_out_army_must_buy_priced_reinforcements(table):
    await table.play("""/game new land points:600 rounds:1 opponent:computer
        /game join
        /army import text:"20 Guard (200 points)"
        /game ready
        /unit set Guard models:0
        /turn next
        /game next""")
    await table.refuses("/game ready", "no unit left")
    await table.refuses("/unit add Free 50", "give Free its points")
    await table.play("/army preset\n/game ready")


async def test_a_convoy_does_not_move_a_campaign_onto_the_bots_map(table):
    await next_battle(
        table, AT_SEA.replace("rounds:1", "rounds:1 map:false"), command="/game next convoy"
    )
    assert (await table.state()).mapped
    await table.play(f"/turn next\n{CONCEDE}\n/game next fog")
    assert not (await table.state()).mapped


async def test_a_rematch_leaves_the_campaign_which_can_go_on_afterwards(table):
    await next_battle(table, AT_SEA)
    await table.play(f"/turn next\n{FINISH}\npress Rematch")
    assert (await table.state()).campaign is None
    said = await table.play(f"/turn next\n{FINISH}\n/game next game:2")
    assert "battle 3 of 4" in said


async def test_sealed_reinforcements_are_secret(table):
    await table.play(f"""/game new land points:1000 rounds:1 opponent:computer sealed-lists:true
        /game join
        /army preset
        /game ready
        /game ready
        {CONCEDE}""")
    said = await table("/game next")
    assert "Bought" not in said and "Armies:" not in said
    await table.play("/game ready\n/game ready")
    assert (await table.state()).turn


async def test_a_campaign_has_a_limit(table, monkeypatch):
    monkeypatch.setattr(campaigns, "LIMITS", replace(LIMITS, campaign_battles=2))
    await next_battle(table, AT_SEA)
    await table.play(f"/turn next\n{FINISH}")
    await table.refuses("/game next", "at most 2 battles")


async def test_an_erased_player_is_named_nowhere_in_it(table, database):
    await table.play(f"{RIVALS}\n{CONCEDE}\n/game next".replace("ben", "zorro"))
    erase_user(database, "zorro")
    async with open_store(database) as store:
        game = await store.games.latest(table.session.channel)
        entries = await store.games.entries(game, 1, game.version, None)
    assert "zorro" not in repr((game.state, entries))


async def play_to_the_end(table):
    said = await table("/game status")
    while not (await table.state()).result:
        said = await table(f"press {primary_button_of(said).label}")
    return said


async def test_a_year_against_the_computer_at_sea_and_on_land_with_restarts(database):
    openings = (
        "/game new sea points:200 rounds:3 rules:club opponent:computer\n/game join\n"
        "/weather roll spring",
        "/game next land points:400",
        "/game next sea",
        "/game next land",
    )
    seeds, ends = (f"seed {number}" for number in itertools.count()), []
    for opening in openings:
        async with open_store(database) as store:
            table = Table(Dispatcher(store, seeds.__next__))
            await table.play(opening)
            start = await table.state()
            await play_to_the_end(table)
            ends.append(await table.state())
            status = await table.whole(await table("/game status"))
            report = await table("/game report")
        if len(ends) > 2:  # the force of two battles ago has waited for this one
            before = ends[-3]
            kept = {one.id for one in (*start.ships.values(), *start.units.values())}
            assert {s.id for s in before.ships.values() if not s.fate} <= kept
            assert {u.id for u in before.units.values() if u.models and not u.home} <= kept
            assert start.seat_of(COMPUTER).ready
    assert [end.weather.season for end in ends] == ["spring", "summer", "autumn", "winter"]
    assert [end.options.sea_prices for end in ends] == ["on", "off", "on", "off"]
    wins = [sum(end.result.winner == side for end in ends) for side in ("Red", "Blue")]
    for text in (status, report.text):
        assert f"Battles won: Red {wins[0]}, Blue {wins[1]}" in text
        assert "wins year 1" in text


async def test_the_computer_replaces_the_units_that_it_lost(table):
    await table.play("""/game new land points:1000 rounds:1 opponent:computer
        /game join
        /army preset army:raiders
        /game ready
        /unit hit Archers 40 10""")
    said = await table.play(f"{CONCEDE}\n/game next")
    assert "Blue: Lost Archers. May spend 70 points. Bought Archers" in said
    assert (await table.unit("Archers")).history.battles == 0


async def test_the_opening_offers_no_points_for_targets_that_have_all_burnt(table):
    await table.play(f"{HARBOUR}\ndice 6\n/fire ignite Granary")
    assert "each jetty or building" in await table.play(f"{FINISH}\n/game next")
    await table("/turn next")
    for target in ("North Jetty", "South Jetty", "Chandlery", "Tavern"):
        await table.play(f'dice 6\n/fire ignite "{target}"')
    for ending in (FINISH, f"/turn next\n{FINISH}"):
        said = await table.play(f"{ending}\n/game next")
        assert "alight" not in said and "only ships score" in said and "shore batteries" in said


async def test_a_preset_never_takes_the_name_of_a_ship_lost_in_the_campaign(table):
    await next_battle(table, AT_SEA.replace("Auk", "Leviathan"), "/ship set Leviathan state:sunk")
    await next_battle(table, "/turn next")
    await table("/fleet preset side:Blue")
    names = [ship.name for ship in (await table.state()).afloat("Blue")]
    assert names[:2] == ["Tern", "Tempest"]
