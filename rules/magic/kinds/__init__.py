"""The kinds of spell. Importing this package imports them all, so that each is found by name."""

import importlib
import pkgutil
from collections.abc import Iterator

from rules.combat.kills import crediting_kills
from rules.core.orders import Play
from rules.core.state import State
from rules.data.special_rules import Spell
from rules.magic.aiming import Aim
from rules.magic.spell_kind import SpellKind

for module in pkgutil.iter_modules(__path__, f"{__name__}."):
    importlib.import_module(module.name)


def _subclasses(base: type[SpellKind]) -> Iterator[type[SpellKind]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _subclasses(kind)


KINDS = {kind.name: kind() for kind in _subclasses(SpellKind) if "name" in vars(kind)}


def kind_of(spell: Spell) -> SpellKind:
    """Return the kind of a spell, which checks its aim, applies it and forecasts it."""
    return KINDS[spell.kind]


def legal_aims(state: State, untargeted: Aim) -> Iterator[Aim]:
    """Yield each aim at which a spell could be cast now, once each."""
    kind, seen = kind_of(untargeted.spell), set[object]()
    for offered in kind.aims(state, untargeted):
        aim = kind.check(state, offered)
        if isinstance(aim, Aim) and (key := (aim.target and aim.target.id, aim.point)) not in seen:
            seen.add(key)
            yield aim


def apply_spell(play: Play, aim: Aim) -> None:
    """Apply a spell that has got through, and credit its wizard with what it destroys."""
    with crediting_kills(play, aim.wizard):
        kind_of(aim.spell).take_effect(play, aim)
