"""Who is in a fight as a round begins, and how many of each unit's models touch each enemy."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from rules.board.geometry import offset
from rules.board.shapes import distance, footprint, pose_of
from rules.combat.contact import face_in_contact
from rules.core.characters import host_of
from rules.core.state import State
from rules.core.units import Face, Unit
from rules.data.special_rules import Condition
from rules.units.effects import Situation, own_effects

SIDES_OF_A_RANK = 2
TOUCHING = 0.05  # inches; places are stored rounded, so bases this close are taken to touch


@dataclass(frozen=True)
class Engagement:
    """The two sides of a fight, with their characters, as a round begins."""

    state: State
    sides: tuple[Sequence[Unit], Sequence[Unit]]
    chargers: Collection[int] = ()  # the ids of the units that charged, without their characters
    # By unit id, how many models fight, where a player has said so.
    stated_models: Mapping[int, int | None] = field(default_factory=dict)
    bonus: int = 0  # that a player has added to the first side's result
    aimed_at: int | None = None  # the id of a character that the first side was told to strike
    challenger: int | None = None  # the id of a unit that was told to issue a challenge

    @property
    def everyone(self) -> list[Unit]:
        return [*self.sides[0], *self.sides[1]]

    @property
    def hosts(self) -> list[Unit]:
        """Return the units in the fight, without the characters who have joined one."""
        return [unit for unit in self.everyone if self.host(unit).id == unit.id]

    @property
    def is_formed(self) -> bool:
        """Return whether the bot knows every unit's ranks, and so the whole combat result."""
        return all(unit.is_formed and not unit.serves_ship for unit in self.hosts)

    def host(self, unit: Unit) -> Unit:
        """Return the unit that a character fights in. At sea every squad fights by itself."""
        return unit if unit.serves_ship else host_of(self.state, unit)

    def characters(self, host: Unit) -> list[Unit]:
        """Return the characters who are in this unit."""
        return [u for u in self.everyone if u.id != host.id and self.host(u).id == host.id]

    def enemies(self, host: Unit) -> list[Unit]:
        """Return the enemy units that this one touches, with those to its front first."""
        enemies = [unit for unit in self.hosts if unit.side != host.side]
        if not host.contacts:
            return enemies
        touching = (enemy for enemy in enemies if face_in_contact(host, enemy))
        return sorted(touching, key=lambda enemy: own_face(host, enemy) != "front")

    def is_in_contact(self, unit: Unit) -> bool:
        """Return whether a character or a unit's champion, in the front rank, touches an enemy."""
        host = self.host(unit)
        if self.stands_behind(unit):
            return any(own_face(host, enemy) == "rear" for enemy in self.enemies(host))
        return any(own_face(host, enemy) == "front" for enemy in self.enemies(host)) or (
            host.models == 1 or not host.is_formed
        )

    def stands_behind(self, unit: Unit) -> bool:
        """Return whether a character stands at the back of a pack, with its handlers."""
        return unit.has_effect("stands behind") and bool(self.host(unit).handlers)

    def is_charging(self, unit: Unit) -> bool:
        return self.host(unit).id in self.chargers

    def gains_by_charging(self, unit: Unit) -> bool:
        """Return whether a unit charged, and did not meet something like stakes."""
        return self.is_charging(unit) and not self.rules_denying_charge(unit)

    def rules_denying_charge(self, unit: Unit) -> tuple[str, ...]:
        """Return the enemy's rules by which a unit that charged gains nothing for it."""
        host = self.host(unit)
        enemies = self.enemies(host) if self.is_charging(unit) else []
        facing = (one for one in enemies if own_face(one, host) == "front" and not one.skirmishes)
        return tuple(rule for one in facing for rule in own_effects(one).rules("denies charges"))

    def is_charging_lance(self, host: Unit) -> bool:
        """Return whether the models on a unit's sides fight, as it charged in lance formation."""
        return host.is_lance and self.gains_by_charging(host)

    def is_first_round(self, unit: Unit) -> bool:
        """Return whether a unit starts a fight. One that is joined by a new charger does not."""
        if self.is_charging(unit) or not unit.last_round:
            return True
        enemies = [enemy for enemy in self.everyone if enemy.side != unit.side]
        settled = [enemy for enemy in enemies if not self.is_charging(enemy)]
        return not any(unit.serves_ship or e.id in unit.last_round.enemies for e in settled)

    def situation(self, unit: Unit, enemy: Unit) -> Situation:
        """Return the conditions under which a unit or a character strikes at this enemy unit."""
        host = self.host(unit)
        holds: dict[Condition, bool] = {
            "fighting": True,
            "charging": self.gains_by_charging(unit),
            "moved": self.is_charging(unit) or host.this_turn.has_moved,
            "first round": self.is_first_round(unit),
            "to the front": own_face(host, enemy) == "front",
        }
        conditions = frozenset(condition for condition in holds if holds[condition])
        if not any(effect.from_distance or effect.from_models for _, effect in unit.rules.effects):
            return Situation(conditions, enemy)  # so that more attacks share their cached numbers
        length = math.inf if host.charge_distance is None else host.charge_distance
        return Situation(
            conditions,
            enemy,
            charge_distance=length if self.is_charging(unit) else 0,
            models=host.models + len(self.characters(host)),
        )

    def troops_in_contact(self, host: Unit, at_rear: int | None = None) -> list[tuple[Unit, int]]:
        """Return each enemy that a unit's own models strike at, with how many of them do.

        `at_rear` is the id of any character who has left the front rank.
        """
        enemies = self.enemies(host)
        stated = self.stated_models.get(host.id)
        if stated or host.serves_ship or not host.is_formed or host.models == 1:
            return [(enemy, min(host.models, stated or host.models)) for enemy in enemies[:1]]
        faces = [own_face(host, enemy) for enemy in enemies]
        flanks = min(2, faces.count("flank"), host.files)
        places = {"front": host.files, "flank": host.ranks * flanks, "rear": host.files}
        displaced = sum(
            one.id != at_rear and not self.stands_behind(one) for one in self.characters(host)
        )
        found, free = [], host.models
        for index, (enemy, face) in enumerate(zip(enemies, faces, strict=True)):
            to_come = faces[index:].count(face)
            touching = min(self._touching(host, enemy), math.ceil(places[face] / to_come))
            places[face] -= touching
            if face == "front" and touching and not places["front"]:
                places["flank"] = max(0, places["flank"] - flanks)  # a corner model strikes once
            ranks = 1 + own_effects(host, self.situation(host, enemy)).total("fighting ranks")
            # Characters take troops' places in the front rank, unless it has room for both.
            if face == "front" and touching == host.files:
                displaced = max(0, displaced - ((host.width or 0) - host.files))
            taken = min(displaced, touching) if face == "front" else 0
            sides = self._sides_of_lance(host) if face == "front" and not index else 0
            models = min(free, touching * ranks - taken + sides)
            displaced, free = displaced - taken, free - models
            found.append((enemy, models))
        return found

    def models_behind(self, host: Unit, enemy: Unit, models: int) -> int:
        """Return how many of the models that strike at an enemy are behind the front rank."""
        if not host.is_formed or own_face(host, enemy) != "front":
            return 0
        return max(0, models - max(0, self._touching(host, enemy) - len(self.characters(host))))

    def _sides_of_lance(self, host: Unit) -> int:
        """Return how many models behind the front rank fight on the sides of a charging lance."""
        if not (host.width and self.is_charging_lance(host)):
            return 0
        behind = max(0, host.models + len(self.characters(host)) - host.width)
        ranks, odd = divmod(behind, host.width)
        return ranks * SIDES_OF_A_RANK + min(odd, SIDES_OF_A_RANK)

    def _touching(self, unit: Unit, enemy: Unit) -> int:
        """Return how many of a unit's bases touch an enemy, corners included."""
        face = own_face(unit, enemy)
        places = unit.ranks if face == "flank" else unit.files
        if unit.artillery or not enemy.is_formed:
            return places
        length = _length_of(unit, face)
        overlap, overhangs = _measured_overlap(unit, enemy, face) or (self._share(enemy, unit), 2)
        if not overhangs:
            return places
        return min(places, math.floor((overlap + TOUCHING) / (length / places)) + overhangs)

    def _share(self, unit: Unit, enemy: Unit) -> float:
        """Return the inches of a unit's face that this enemy has, among all who are against it."""
        face = own_face(unit, enemy)
        against = sum(own_face(unit, other) == face for other in self.enemies(unit))
        return _length_of(unit, face) / max(1, math.ceil(against / (2 if face == "flank" else 1)))


def own_face(unit: Unit, enemy: Unit) -> Face:
    """Return the face of a unit that this enemy is against."""
    return face_in_contact(enemy, unit) or "front"


def _length_of(unit: Unit, face: Face) -> float:
    return unit.extent.length if face == "flank" else unit.extent.width


def _measured_overlap(unit: Unit, enemy: Unit, face: Face) -> tuple[float, int] | None:
    """Return how many inches of a face an enemy covers on the map, and how many ends stick out.

    Return None if that cannot be measured, or if either unit closes up round the other. A charger
    is taken to have slid by any part of a base that brings a further corner into contact.
    """
    if not (unit.pose and enemy.pose) or unit.faces_all_ways or distance(unit, enemy) > TOUCHING:
        return None
    pose, half = pose_of(unit), _length_of(unit, face) / 2
    ahead = offset(pose, 1) if face == "flank" else offset(pose, 0, 1)
    along = (ahead[0] - pose.x, ahead[1] - pose.y)
    corners = footprint(enemy).exterior.coords
    spread = [(x - pose.x) * along[0] + (y - pose.y) * along[1] for x, y in corners]
    start, end = max(-half, min(spread)), min(half, max(spread))
    return max(0, end - start), (start > TOUCHING - half) + (end < half - TOUCHING)
