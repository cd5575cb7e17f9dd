"""When a shot may pick out a character, and how he shares the hits on a small unit."""

from rules.board.shapes import distance, pieces_within
from rules.board.sight import Sighting, sight_for_shot
from rules.board.unit_positions import as_placed_on_map, placed_units
from rules.combat.contact import engaged_with
from rules.combat.crews import passengers_of
from rules.combat.wounds import Harm, Hits, SharedHits, inflict_hits, rider_of
from rules.core.characters import characters_with, host_of
from rules.core.orders import Play
from rules.core.refusal import Refusal
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import inches
from rules.data.core import CORE, Machine, Missile
from rules.record import replace
from rules.units.effects import own_effects
from rules.weather.shooting import permission_to_shoot


def _size_class(unit: Unit) -> int:
    """Return 0 for models on foot, 1 for cavalry, 2 for monsters and 3 for large targets."""
    if unit.is_large:
        return 3
    return int(unit.is_mounted) if unit.is_man_sized else 2


def _is_bigger(character: Unit, unit: Unit) -> bool:
    return _size_class(character) > _size_class(unit)


def shelters(unit: Unit, character: Unit) -> bool:
    """Return whether a unit's models are many and big enough to keep shots off a character."""
    return unit.headcount >= CORE.shooting.sheltering_models and not _is_bigger(character, unit)


def looks_out_for(unit: Unit, character: Unit) -> bool:
    """Return whether a character in this unit gets "Look out, Sir"."""
    least = min(own_effects(unit).amounts("look out sir"), default=CORE.shooting.sheltering_models)
    return unit.headcount >= least and not _is_bigger(character, unit)


def _picks_any_model(weapon: Missile | Machine) -> bool:
    return isinstance(weapon, Machine) and weapon.method == "ball"


def unit_shot_at(state: State, target: Unit, weapon: Missile | Machine) -> Unit:
    """Return the unit that a shot at this target is rolled against.

    That is a character's own unit or monster, if he shares its hits.
    """
    host = host_of(state, target)
    if host.id == target.id:
        return target
    rider = rider_of(state, host)
    shares = not _picks_any_model(weapon) and target in characters_sharing_hits(state, host)
    return host if shares or (rider and rider.id == target.id) else target


def why_cannot_pick_out(
    state: State, shooter: Unit, target: Unit, weapon: Missile | Machine
) -> Refusal | None:
    """Return why the troops with or near a character keep this shot off him, or None."""
    if _picks_any_model(weapon):
        return None
    host, least = host_of(state, target), CORE.shooting.sheltering_models
    if host.id != target.id:
        if not shelters(host, target):
            return None
        return Refusal(
            f"Only a cannon can pick {target.name} out of a unit of {least} or more models of "
            f"his size. Shoot at {host.name}."
        )
    if "character" not in target.traits or target.models > 1 or not target.pose:
        return None
    friends = (u for u in placed_units(state) if u.side == target.side and shelters(u, target))
    shelter = next(pieces_within(CORE.shooting.sheltering_reach, target, friends), None)
    if not (shelter and (closer := _closer_target(state, shooter, target, weapon))):
        return None
    return Refusal(
        f"{target.name} is within {inches(CORE.shooting.sheltering_reach)} of {shelter.name}, and "
        f"so can be shot only as the closest target. Shoot at {closer.name}, which is closer."
    )


def _closer_target(
    state: State, shooter: Unit, target: Unit, weapon: Missile | Machine
) -> Unit | None:
    """Return the closest enemy that the shooter may shoot at, if it is closer than the target."""
    if not (placed := as_placed_on_map(state, shooter)):
        return None
    apart = {u: distance(placed, u) for u in placed_units(state) if u.side == target.side}
    limit = distance(placed, target)
    legal = (
        enemy
        for enemy in sorted(apart, key=apart.__getitem__)
        if apart[enemy] < limit
        and enemy.position != "flying-high"
        and not engaged_with(state, enemy)
        and not permission_to_shoot(state, weapon, apart[enemy]).barred
        and isinstance(sight_for_shot(state, placed, enemy, weapon), Sighting)
    )
    return next(legal, None)


def characters_sharing_hits(state: State, unit: Unit) -> list[Unit]:
    """Return the characters on whom shots at this unit may fall, since it is too small."""
    if unit.headcount >= CORE.shooting.sheltering_models or rider_of(state, unit):
        return []
    if passengers := passengers_of(state, unit):
        return passengers
    joined = characters_with(state, unit)
    return [
        character for character in joined if character.models and not _is_bigger(character, unit)
    ]


def faces_for_troops(state: State, unit: Unit) -> int:
    """Return how many faces of the die that shares out hits are the unit's own.

    Each character who shares its hits has one face more.
    """
    return CORE.passenger.hit - 1 if passengers_of(state, unit) else unit.headcount


def inflict_shots(play: Play, unit: Unit, hits: Hits) -> list[Harm]:
    """Roll hits from shooting, and return the harm to the unit and then to any characters hit."""
    unit = play.current(unit)
    characters = characters_sharing_hits(play.state, unit)
    if not (characters and hits.number):
        return [inflict_hits(play, unit, hits)]
    troops = faces_for_troops(play.state, unit)
    faces = play.dice.to("who", hits.attack.by).faces(hits.number, troops + len(characters))
    shared = SharedHits(faces, troops, tuple(character.name for character in characters))

    def inflict_on_characters() -> list[Harm]:
        return [
            inflict_hits(play, character, hits.share([face == his for face in faces]))
            for his, character in enumerate(characters, troops + 1)
            if his in faces
        ]

    # Passengers are rolled for first, while they still have the chariot's protection.
    on_passengers = inflict_on_characters() if unit.is_chariot else []
    on_troops = inflict_hits(play, unit, hits.share([face <= troops for face in faces]))
    on_characters = on_passengers if unit.is_chariot else inflict_on_characters()
    return [replace(on_troops, shared=shared), *on_characters]
