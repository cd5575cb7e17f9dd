"""The miscast table: its hits, a thrown or dazed wizard, and the enemy's free spell."""

from collections.abc import Iterator

from rules.board.forced_moves import move_to, plan_advance
from rules.board.free_space import Blocker, blockers_for, nearest_free_pose
from rules.board.shapes import distance, footprint, pose_of
from rules.board.unit_positions import Block, placed_units, terrain_of
from rules.combat.attack_numbers import Attack
from rules.combat.contact import engaged_with
from rules.combat.panic import resolve_losses
from rules.combat.wounds import (
    Harm,
    Hits,
    carried_by,
    inflict_hits,
    inflict_on_model,
    inflict_on_monster,
    monster_under,
)
from rules.core.characters import host_of, units_on_land
from rules.core.dice import CLOCK_HOURS, Test
from rules.core.orders import Event, Play
from rules.core.pieces import SIDES, Pose, Side, enemy_of
from rules.core.state import State
from rules.core.units import Unit
from rules.data.land import FIELD
from rules.data.miscasts import MISCASTS, MiscastRow
from rules.land.shot_hits import character_places
from rules.magic.aiming import Aim
from rules.magic.dispelling import answer_cast
from rules.magic.in_play import end_spells_of
from rules.magic.kinds import kind_of, legal_aims
from rules.magic.spell_hits import SpellHit
from rules.magic.wizards import casters_of, level_of, magic_phase, spells_of, why_cannot_cast
from rules.parsing.numbers import read_amount
from rules.record import replace

Bystanders = list[tuple[Unit, int]]  # each unit besides the wizard, with the hits on it


class Miscast(Event):
    """A wizard has rolled on the miscast table."""

    rules = ("miscasts",)

    wizard: str
    spell: str
    faces: tuple[int, ...]
    row: MiscastRow


class RecoveryTested(Event):
    """A wizard whom a miscast has dazed has rolled to recover."""

    rules = ("miscasts",)

    wizard: str
    test: Test


def roll_miscast(play: Play, aim: Aim) -> None:
    """Roll on the miscast table for this spell's wizard, and apply the result."""
    wizard = play.current(aim.wizard)
    faces = play.dice.to("miscast", wizard.name).two()
    row, known = MISCASTS.row_for(sum(faces)), wizard.wizardry
    play.tell(Miscast(wizard.name, aim.name, faces, row), wizard)
    known = replace(known, levels_lost=known.levels_lost + row.levels_lost, is_dazed=row.dazes)
    if row.silent_phases:
        last_turn = play.state.turn + (row.silent_phases - 1) * len(SIDES)
        known = replace(known, silent_through=last_turn)
    if row.forgets:
        known = replace(known, forgotten=(*known.forgotten, aim.name))
    wizard = play.change(wizard, wizardry=known)
    if row.ends_phase:
        phase = replace(magic_phase(play.state, wizard.side), power=0, is_over=True)
        play.state = replace(play.state, magic=phase)
    if row.strength:
        _roll_miscast_hits(play, wizard, row)
    if row.free_spell:
        _cast_free_spell(play, aim)


def roll_to_recover(play: Play) -> None:
    """As a turn starts, roll for each of the active side's dazed wizards to cast again."""
    for wizard in units_on_land(play.state):
        if wizard.wizardry.is_dazed and wizard.side == play.state.active:
            test = play.dice.to("recover", wizard.name).test(MISCASTS.recovers_on)
            play.change(wizard, wizardry=replace(wizard.wizardry, is_dazed=not test.passed))
            play.tell(RecoveryTested(wizard.name, test), wizard)


class WizardThrown(Event):
    """A miscast has thrown a wizard who stood alone."""

    rules = ("miscasts",)

    wizard: str
    inches: int
    clock: int  # 12 is straight ahead of him
    strength: int  # of the hit if he strikes something
    is_measured: bool
    struck: str | None = None


def _roll_miscast_hits(play: Play, wizard: Unit, row: MiscastRow) -> None:
    """Roll the hits that a row of the miscast table causes."""
    bystanders: Bystanders | None = []
    if row.strikes == "all touching":
        bystanders = list(_touching(play.state, wizard))
    elif row.strikes == "if thrown into something":
        bystanders = _throw(play, wizard, row)
    if bystanders is None:
        return
    wizard = play.current(wizard)
    hit = Hits(1, Attack(row.strength, armour=row.armour, magical=True, by=wizard.name))
    mount = None
    if row.strikes != "wizard" and monster_under(wizard):
        mount = inflict_on_monster(play, wizard, hit, ())
    harms: list[Harm] = [replace(inflict_on_model(play, play.current(wizard), hit), mount=mount)]
    for unit, number in bystanders:
        inflict = inflict_on_model if _carries(play.state, unit, wizard) else inflict_hits
        if play.current(unit).models:
            harms.append(inflict(play, play.current(unit), hit._replace(number=number)))
    victims = (wizard, *(unit for unit, _ in bystanders))
    play.tell(SpellHit("miscast", wizard.name, tuple(harms)), *victims)
    resolve_losses(play, *victims, panics_friends=False)


def _carries(state: State, unit: Unit, wizard: Unit) -> bool:
    """Return whether a unit is the monster or the chariot that a wizard has joined."""
    return unit.id != wizard.id and any(one.id == wizard.id for one in carried_by(state, unit))


def _touching(state: State, wizard: Unit) -> Iterator[tuple[Unit, int]]:
    """Yield each unit that has models in base contact with a wizard, and how many."""
    host = host_of(state, wizard)
    is_in_ranks = host.id != wizard.id and not _carries(state, host, wizard)
    if is_in_ranks:
        yield from _neighbours(state, wizard, host)
    elif host.id != wizard.id:
        yield host, 1
    enemies = engaged_with(state, host)
    if is_in_ranks:  # he stands in the front rank, where he faces only one of them
        at_front = (
            enemy
            for enemy in enemies
            if any(one.enemy == host.id and one.face == "front" for one in enemy.contacts)
        )
        enemies = list(at_front)[:1]
    for enemy in enemies:
        yield enemy, min(enemy.files, MISCASTS.enemies_touching)
    if host.pose and not is_in_ranks:
        friends = (one for one in placed_units(state) if one.side == host.side)
        yield from ((one, 1) for one in friends if one.id != host.id and not distance(host, one))


def _neighbours(state: State, wizard: Unit, host: Unit) -> Iterator[tuple[Unit, int]]:
    """Yield the troops and characters who stand next to a wizard in his unit, corners included."""
    if host.skirmishes:
        return
    block = Block(host, Pose(0, 0, 0))
    bases, stands = block.bases(), list(character_places(state, block))
    his_place = next(stand.place for stand in stands if stand.character.id == wizard.id)
    his_rank, his_file, _ = bases[his_place]
    near = {
        place
        for place, (rank, file, _) in enumerate(bases)
        if abs(rank - his_rank) <= 1 and abs(file - his_file) <= 1
    }
    if troops := near - {stand.place for stand in stands}:
        yield host, len(troops)
    others = (stand for stand in stands if stand.character.id != wizard.id)
    yield from ((stand.character, 1) for stand in others if stand.place in near)


def _throw(play: Play, wizard: Unit, row: MiscastRow) -> Bystanders | None:
    """Throw a wizard, and return who else is hit, or None if he strikes nothing."""
    host = host_of(play.state, wizard)
    if host.id != wizard.id:
        return [(host, 1)]
    if monster_under(wizard) or wizard.is_chariot:
        return []
    if enemies := engaged_with(play.state, wizard):
        return [(enemies[0], 1)]
    length = read_amount(row.thrown).roll(play.dice.to("thrown", wizard.name))
    clock = play.dice.to("direction", wizard.name).one(CLOCK_HOURS)
    event = WizardThrown(wizard.name, length, clock, row.strength, bool(wizard.pose))
    struck = None
    if wizard.pose:
        heading = pose_of(wizard).heading
        bearing = heading + clock * 360 / CLOCK_HOURS
        flight = plan_advance(wizard, bearing, length, _solid_things(play.state, wizard))
        end, struck = replace(flight.end, heading=heading), flight.stopped_by
        free = nearest_free_pose(wizard, end, blockers_for(play.state, wizard))
        move_to(play, wizard, free or pose_of(wizard), "track")
    play.tell(replace(event, struck=struck.label if struck else None), wizard)
    if not struck:
        return None
    return [(struck, 1)] if isinstance(struck, Unit) else []


def _solid_things(state: State, wizard: Unit) -> list[Blocker]:
    """Return what a thrown wizard could strike, which is not terrain that he is already in."""
    ground = FIELD.ground
    terrain = terrain_of(state, (*ground.impassable, *ground.obstacles, *ground.thickets))
    units = (one for one in placed_units(state) if one.position != "flying-high")
    blockers = [*map(Blocker, units), *map(Blocker, terrain)]
    return [blocker for blocker in blockers if not blocker.stops(footprint(wizard))]


class FreeSpellCast(Event):
    """A side has cast a spell because its enemy miscast, or has found none to cast."""

    rules = ("miscasts",)

    side: Side
    most: int  # the highest casting value that it could choose
    wizard: str | None = None
    spell: str | None = None
    target: str | None = None


def _cast_free_spell(play: Play, miscast: Aim) -> None:
    """Cast the enemy's best spell of no higher value than the one that was miscast."""
    state, side, most = play.state, enemy_of(miscast.wizard.side), miscast.spell.casting
    worths = (
        (kind_of(aim.spell).forecast(state, aim).points, aim)
        for aim in _free_aims(state, side, most)
    )
    worth, aim = max(worths, key=lambda pair: pair[0], default=(0, None))
    if not aim or worth <= 0:
        play.tell(FreeSpellCast(side, most))
        return
    event = FreeSpellCast(side, most, aim.wizard.name, aim.name, aim.target_name)
    play.tell(event, aim.wizard, *filter(None, [aim.target]))
    end_spells_of(play, aim.wizard)
    answer_cast(play, aim.as_cast(play.new_id(), aim.spell.casting))


def _free_aims(state: State, side: Side, most: int) -> Iterator[Aim]:
    """Yield each aim at which a side's wizards could cast a spell of up to this value."""
    for wizard in casters_of(state, side):
        if not level_of(wizard) or why_cannot_cast(state, wizard):
            continue
        for name, spell in spells_of(wizard).items():
            if spell.casting <= most and not (spell.is_bound or kind_of(spell).needs_own_turn):
                yield from legal_aims(state, Aim(wizard, name, spell))
