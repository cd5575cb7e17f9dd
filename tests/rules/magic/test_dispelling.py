"""Dispelling. ana plays Red and casts, and ben plays Blue."""

import pytest

from rules.core.decisions import DEADLINE
from rules.core.dice import trial_dice
from rules.core.players import Player
from rules.engine import apply
from rules.magic.dispel_choice import Answer, Defence, Threat, best_answer
from rules.magic.dispelling import DispelRolled, ScrollRead, SpellLetThrough
from rules.record import replace
from rules.table.asking import SetAsking
from rules.table.dispel_orders import SetDispelOrders
from rules.table.legal_orders import answers_to_decision
from rules.table.secrets import view_for
from rules.table.turns import EndTurn
from rules.table.unanswered import PassDeadline

BALL = '/magic cast Mage "Fire Ball" Orcs dice:2'
SWORD = '/magic cast Mage "Flaming Sword of Rhuin" dice:2'
ASK = SetAsking("spells", True)


@pytest.fixture
def start(game):
    def start(spells="Fire Ball", shaman=None, orcs="shield", rounds=6):
        game(f"/game new land rounds:{rounds}")
        game("/weather set Clear")
        game(f'/unit add Mage traits:"character, wizard {spells.count(",") + 1}"')
        game(f'/magic spells Mage fire "{spells}"')
        game("/unit add Bows 10 weapon:bow")
        game(f'/unit add Orcs 30 side:Blue traits:"{orcs}"')
        if shaman:
            game(f'/unit add Shaman side:Blue traits:"character, {shaman}" with:Orcs')
        game.play("/turn next\n/game join Red\nas ben\n/game join Blue\nas ana")

    return start


def end_turn(game, by, dice=""):
    return game(EndTurn(warned=True), dice, by)


@pytest.mark.parametrize(
    ("shaman", "cast", "dispel", "dispelled"),
    [
        (None, "4,4", "5,3", True),
        (None, "4,4", "4,3", False),
        ("staff of sorcery", "4,4", "4,3", True),
        ("staff of sorcery", "4,4", "3,3", False),
        ("wizard 1", "4,4", "1,1,6", False),
    ],
)
def test_a_dispel_must_equal_the_total_without_two_1s(game, start, shaman, cast, dispel, dispelled):
    start(shaman=shaman)
    outcome = game(BALL, f"cast:{cast} dispel:{dispel}")
    assert outcome.events(DispelRolled)[0].dispelled == dispelled
    assert bool(outcome.rolls("hits")) != dispelled


def test_two_6s_dispel_any_total(game, start):
    start("Fire Ball, Fiery Blast")
    outcome = game('/magic cast Mage "Fire Ball" Orcs dice:3', "cast:5,5,5 dispel:6,6")
    assert outcome.events(DispelRolled)[0].dispelled


def test_the_highest_magic_resistance_in_a_unit_gives_free_dice(game, start):
    start(shaman="magic resistance 2", orcs="magic resistance 1")
    game(ASK, by="ben")
    game(BALL, "cast:5,5")
    game.refuses("/magic dispel dice:5", "only 4 dice", by="ben")
    (event,) = game("/magic dispel dice:3", by="ben").events(DispelRolled)
    assert (event.dice_left, event.special_rules) == (1, ("magic resistance 2",))


def test_dice_are_kept_for_a_worse_spell_that_can_still_come():
    weak, strong = Threat(5, 7), Threat(100, 7, dice=2)
    assert best_answer(weak, Defence(2, to_come=(strong,))) == Answer()
    assert best_answer(weak, Defence(2)) == Answer(2)
    assert best_answer(Threat(100, 7), Defence(2, to_come=(Threat(5, 7, dice=2),))) == Answer(2)


def test_no_die_is_added_that_makes_a_dispel_less_likely():
    # Three dice fail 16 times in 216 against a total of 5, and four fail 171 times in 1296.
    assert best_answer(Threat(10, 5), Defence(6)) == Answer(3)


@pytest.mark.parametrize(("rounds", "reads"), [(6, False), (1, True)])
def test_a_scroll_is_kept_from_an_easy_spell_until_the_last_phase(game, start, rounds, reads):
    start(shaman="dispel scroll", rounds=rounds)
    assert bool(game(BALL, "cast:3,2").events(ScrollRead)) == reads


def test_each_scroll_is_read_once_and_never_against_irresistible_force(game, start):
    start(shaman="dispel scroll x2")
    game(SetDispelOrders(stop="fire ball"), by="ben")
    read = []
    for cast in ("6,6", "3,3", "3,3", "3,3"):
        read.append(bool(game(BALL, f"cast:{cast} hits:1").events(ScrollRead)))
        end_turn(game, "ana")
        end_turn(game, "ben")
    assert read == [False, True, True, False]


def test_saved_scrolls_are_not_read(game, start):
    start(shaman="dispel scroll", rounds=1)
    game(SetDispelOrders(saves_scrolls=True), by="ben")
    assert game(BALL, "cast:6,5").dice("dispel") == 2


def test_dice_are_kept_for_a_named_spell(game, start):
    start("Fire Ball, Fiery Blast")
    game(SetDispelOrders(stop="Fire Ball"), by="ben")
    assert game('/magic cast Mage "Fiery Blast" Orcs dice:2', "cast:4,4").events(SpellLetThrough)


def test_a_fleeing_bearer_cannot_read_a_scroll(game, start):
    start(shaman="dispel scroll")
    orcs = replace(game.unit("Orcs"), fleeing=True)
    game.state = replace(game.state, units=game.state.units | {orcs.id: orcs})
    game(ASK, by="ben")
    game(BALL, "cast:3,3")
    game.refuses("/magic dispel scroll:true", "fleeing", by="ben")


def test_reading_a_scroll_ends_the_readers_own_spell(game, start):
    start(shaman="wizard 1, dispel scroll")
    shaman = game.unit("Shaman")
    shaman = replace(shaman, wizardry=replace(shaman.wizardry, spells=("Flaming Sword of Rhuin",)))
    game.state = replace(game.state, units=game.state.units | {shaman.id: shaman})
    end_turn(game, "ana")
    game(SWORD.replace("Mage", "Shaman"), "cast:6,6", "ben")
    end_turn(game, "ben")
    game(ASK, by="ben")
    game(BALL, "cast:3,3")
    assert game.state.spells_in_play
    game("/magic dispel scroll:true", by="ben")
    assert not game.state.spells_in_play


def test_the_orders_are_secret_and_outlast_the_turn(game, start):
    start()
    before = view_for(game.stored, Player("ana", "ana"))
    game(SetDispelOrders("Fire Ball", saves_scrolls=True), by="ben")
    assert view_for(game.stored, Player("ana", "ana")) == before
    end_turn(game, "ana")
    assert game.state.seat_of(Player("ben", "ben")).dispelling.always_stops == ("Fire Ball",)


def test_a_waiting_spell_holds_up_the_turn_until_its_enemy_answers(game, start):
    start(shaman="dispel scroll")
    game(ASK, by="ben")
    assert not game(BALL, "cast:4,4").rolls("dispel")
    offered = answers_to_decision(game.state)
    assert [(one.dice, one.scroll) for one in offered] == [(2, False), (None, True), (0, False)]
    for order in ("/unit shoot Bows Orcs 10", "/unit charge Bows Orcs distance:4", "/turn next"):
        game.refuses(order, "waits for ben to answer Fire Ball")
    game.refuses("/magic dispel dice:0", "Only a Blue player")
    game.refuses("/magic dispel dice:1", "one die cannot", by="ben")
    game.refuses("/magic dispel dice:2 scroll:true", "not both", by="ben")
    assert game("/magic dispel dice:0", by="ben").rolls("hits")
    game.refuses(offered[0], "no longer waits", by="ben")


def test_nobody_is_asked_who_could_only_let_it_through(game, start):
    start("Fire Ball, Fiery Blast")
    game(ASK, by="ben")
    game(BALL, "cast:4,4")
    game("/magic dispel dice:2", "dispel:6,6", "ben")
    assert game('/magic cast Mage "Fiery Blast" Orcs dice:2', "cast:4,4").rolls("hits")
    assert not game.state.decision


def test_the_deadline_and_a_forced_turn_use_the_standing_order(game, start):
    start()
    game.state = replace(game.state, referee=Player("ref", "ref"))
    game(ASK, by="ben")
    game(BALL, "cast:4,4")
    state, events = apply(game.stored, PassDeadline(), trial_dice(), DEADLINE)
    assert not state.decision and any(isinstance(event, DispelRolled) for event in events)
    assert game("/turn next force:true", by="ref").dice("dispel") == 2
    assert not game.state.decision


@pytest.fixture
def sword(game, start):
    """Put Red's Flaming Sword in play, which casts on 6, and begin Blue's turn."""
    start("Flaming Sword of Rhuin")
    game(SWORD, "cast:6,6")
    game.refuses("/magic dispel spell:sword", "in this phase", by="ben")
    assert not end_turn(game, "ana").rolls("dispel")


def test_power_dice_attack_a_spell_in_play_once_a_phase(game, sword):
    game.refuses("/magic dispel", "no enemy spell is in play")
    game.refuses("/magic dispel spell:sword scroll:true", "only as it is cast", by="ben")
    game.refuses("/magic dispel dice:2", "No spell waits", by="ben")
    game("/magic dispel spell:sword dice:1", "dispel:5", "ben")
    assert game.state.spells_in_play and game.state.magic.power == 1
    game.refuses("/magic dispel spell:sword dice:1", "in this phase", by="ben")


def test_a_spell_in_play_is_dispelled_by_its_casting_value(game, sword):
    game("/magic dispel spell:sword", "dispel:3,3", "ben")
    assert not game.state.spells_in_play and not game.unit("Mage").enchantments


@pytest.mark.parametrize("order", ["/unit shoot Bows Orcs 10", EndTurn(warned=True)])
def test_spare_dispel_dice_are_rolled_as_the_magic_phase_ends(game, sword, order):
    end_turn(game, "ben")
    game.refuses("/magic dispel spell:sword", "not Red's magic phase", by="ben")
    game.refuses("/unit shoot Bows Orcs 99")
    outcome = game(order, "dispel:3,3")
    assert outcome.all_rolls[0].purpose == "dispel" and not game.state.spells_in_play


def test_spare_dice_that_fail_are_not_rolled_again(game, sword):
    end_turn(game, "ben")
    assert game("/unit shoot Bows Orcs 10", "dispel:2,3").dice("dispel") == 2
    assert not end_turn(game, "ana").rolls("dispel") and game.state.spells_in_play


def test_dice_are_kept_for_a_worse_bound_spell(game):
    game("/game new land")
    game('/rule define Ring "bound spell 7: 3D6 S6, range 24"')
    game('/unit add Mage traits:"character, wizard 1, Ring"')
    game('/magic spells Mage fire "Fire Ball"')
    game("/unit add Orcs 30 side:Blue")
    game("/turn next")
    assert game(BALL, "cast:4,3 hits:1").events(SpellLetThrough)
    assert game("/magic cast Mage Ring Orcs").roll("dispel").needs == 7
