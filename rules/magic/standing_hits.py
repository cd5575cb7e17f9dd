"""Records a spell that stays on the table to cause hits later, and rolls those hits."""

from rules.combat.attack_numbers import Attack, attack_numbers
from rules.combat.shots_at_characters import inflict_shots
from rules.combat.wounds import Hits, wounds_to_destroy
from rules.core.magic import SpellInPlay
from rules.core.orders import Play
from rules.core.state import State
from rules.core.units import Unit
from rules.data.special_rules import RuleAttack
from rules.magic.spell_hits import SpellHit
from rules.record import replace


def update_in_play(play: Play, spell: SpellInPlay) -> SpellInPlay:
    """Replace the spell in play that has the same id with this one, and return it."""
    spells = (spell if old.id == spell.id else old for old in play.state.spells_in_play)
    play.state = replace(play.state, spells_in_play=tuple(spells))
    return spell


def _attack(hit: RuleAttack, by: str | None = None) -> Attack:
    return Attack(
        hit.strength,
        armour=hit.armour,
        piercing=hit.piercing,
        flaming=hit.flaming,
        magical=True,
        by=by,
        is_only_fire=hit.flaming,
    )


def mean_wounds(state: State, hit: RuleAttack | None, unit: Unit, hits: float) -> float:
    """Return the wounds that this many of a spell's hits cause on average."""
    assert hit
    each = attack_numbers(state, _attack(hit), unit).mean_wounds
    return min(hits * each, wounds_to_destroy(unit))


def hit_with(play: Play, spell: SpellInPlay, unit: Unit, number: int) -> None:
    """Roll and report some hits from a spell in play. The caller then resolves the losses."""
    assert spell.definition and spell.definition.attack
    hits = Hits(number, _attack(spell.definition.attack, spell.spell), dealt_by=spell.side)
    play.tell(SpellHit(spell.spell, unit.name, (*inflict_shots(play, unit, hits),)), unit)
