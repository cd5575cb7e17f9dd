"""The kinds of spell. Importing this package imports them all, so that each is found by name."""

import importlib
import pkgutil
from collections.abc import Iterator

from rules.data.special_rules import Spell
from rules.magic.spell_kind import SpellKind

for module in pkgutil.iter_modules(__path__, f"{__name__}."):
    importlib.import_module(module.name)


def _subclasses(base: type[SpellKind]) -> Iterator[type[SpellKind]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _subclasses(kind)


KINDS = {kind.name: kind() for kind in _subclasses(SpellKind) if "name" in vars(kind)}


def kind_of(spell: Spell) -> SpellKind:
    """Return what does a spell's work."""
    return KINDS[spell.kind]
