"""Hits that a player declares, for any spell or special rule that the bot lacks."""

from rules.combat.attack_numbers import Attack, rules_preventing_wounds
from rules.combat.hit_odds import victims_in
from rules.combat.panic import could_panic, resolve_losses
from rules.combat.wounds import Harm, Hits, inflict_hits
from rules.core.limits import LIMITS, check_number
from rules.core.orders import Event, Order, Play
from rules.core.permissions import Actor, check_started, may_do_anything, side_of
from rules.core.pieces import Section
from rules.core.refusal import Refusal, raise_if_refused
from rules.core.state import State
from rules.core.units import Unit
from rules.core.words import join_words, with_details
from rules.data.core import CORE
from rules.fire.flaming_attacks import terrain_hit_by_flames, why_not_burn
from rules.fire.spreading import light_terrain
from rules.land.targets import find_unit_or_terrain, why_unplaced
from rules.parsing.names import Ref, tidy_label
from rules.parsing.numbers import read_amount
from rules.record import replace


class HitsDeclared(Event):
    by: str
    target: str
    label: str | None
    dice: str | None  # for the number of hits
    flaming: bool
    no_armour: bool
    wounds: str
    harm: Harm | None = None  # None for terrain
    magical: bool = False

    @property
    def topics(self) -> tuple[str, ...]:
        shared = (self.harm.mount.topic,) if self.harm and self.harm.mount else ()
        return ("declared-hits", *(("wounding", "saves") if self.harm else ()), *shared)


class UnitHit(Order):
    """Put hits on a unit or on terrain. `hits` and `wounds` may be dice, like 2D6."""

    target: Ref
    hits: str
    strength: int
    flaming: bool = False
    no_armour: bool = False
    wounds: str = "1"
    label: str | None = None
    magical: bool = False

    def declares(self, actor: Actor) -> bool:
        """Return False only for hits on one's own unit that can light nothing and move nobody."""
        state = actor.state
        target = find_unit_or_terrain(state, self.target)
        if isinstance(target, Section) or target.side != side_of(actor):
            return True
        if self.flaming and any(
            section.can_burn for section in terrain_hit_by_flames(state, target)
        ):
            return True
        would_move = bool(target.front or target.contacts)
        return would_move and could_panic(state, target, read_amount(self.hits).most)

    def describe(self, state: State) -> str:
        target, wounds = find_unit_or_terrain(state, self.target), str(read_amount(self.wounds))
        hits = str(read_amount(self.hits))
        reached = terrain_hit_by_flames(state, target) if self.flaming else []
        fuel = join_words(section.label for section in reached if section.can_burn)
        return with_details(
            f"put {hits} S{self.strength} {'hit' if hits == '1' else 'hits'} on {target.label}",
            tidy_label(self.label),
            self.flaming and "flaming",
            self.magical and "magical",
            self.no_armour and "no armour save",
            wounds != "1" and f"{wounds} wounds each",
            fuel and f"may set {fuel} alight",
        )

    def carry_out(self, play: Play) -> None:
        target = find_unit_or_terrain(play.state, self.target)
        number, wounds = read_amount(self.hits), read_amount(self.wounds)
        check_number("The most hits", number.most, 1, LIMITS.models)
        check_number("The most wounds from one hit", wounds.most, 1, LIMITS.models)
        check_number("Strength", self.strength, 1, CORE.highest_characteristic)
        _check_may_declare(play, target)
        event = HitsDeclared(
            play.player.name,
            target.label,
            tidy_label(self.label),
            str(number) if number.dice else None,
            self.flaming,
            self.no_armour,
            str(wounds),
            magical=self.magical,
        )
        reached = terrain_hit_by_flames(play.state, target) if self.flaming else []
        if isinstance(target, Section):
            raise_if_refused(why_not_burn(play.state, target, self.flaming))
            play.tell(event, target)
        else:
            attack = Attack(
                self.strength,
                armour=not self.no_armour,
                flaming=self.flaming,
                magical=self.magical,
                wounds=wounds,
            )
            _check_can_be_hurt(play.state, target, attack)
            play.mark_this_turn(target, declared_on=True)
            rolled = number.roll(play.dice.to("hits"))
            harm = inflict_hits(play, target, Hits(rolled, attack, dealt_by=side_of(play)))
            play.tell(replace(event, harm=harm), target)
            resolve_losses(play, target)
        light_terrain(play, reached, None)


def _check_can_be_hurt(state: State, target: Unit, attack: Attack) -> None:
    """Refuse hits to which the target is immune, and name the option that would change that."""
    if attack.flaming and "fire-immune" in target.rules:
        raise Refusal(f"{target.name} is immune to fire. Leave out `flaming` if it hurts.")
    victims = victims_in(state, target, is_shared=False)
    units, magical = [victim.unit for victim in victims], attack._replace(magical=True)
    if all(rules := [rules_preventing_wounds(state, magical, unit) for unit in units]):
        raise Refusal(f"Such hits cannot hurt {target.name} ({join_words(rules[0])}).")
    rules = [rules_preventing_wounds(state, attack, unit) for unit in units]
    if all(rules):
        raise Refusal(
            f"Only a magical attack can hurt {target.name} ({join_words(rules[0])}). For a spell "
            "or a magic weapon, add `magical:true`, or the word `magical` in a form."
        )


def _check_may_declare(play: Play, target: Unit | Section) -> None:
    """Refuse hits in a seated game at sea or in its set-up, and on a unit that has no place."""
    afloat = play.state.kind == "sea" or (isinstance(target, Unit) and target.serves_ship)
    if afloat and not may_do_anything(play):
        raise Refusal(
            "In a seated game at sea, all that does harm has been paid for, so only the referee "
            "may declare hits."
        )
    check_started(play.state)
    if isinstance(target, Unit):
        raise_if_refused(why_unplaced(play.state, target))
