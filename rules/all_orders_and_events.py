"""Lists every class of order and of event that the rules define."""

import importlib
import pkgutil
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from rules.core.orders import Event, Order

T = TypeVar("T")


def _subclasses_in_rules(base: type[T]) -> Iterator[type[T]]:
    for subclass in base.__subclasses__():
        if subclass.__module__.startswith("rules."):
            yield subclass
            yield from _subclasses_in_rules(subclass)


# Python knows of a subclass only once its module has been imported.
for module in pkgutil.walk_packages([str(Path(__file__).parent)], "rules."):
    importlib.import_module(module.name)

ORDERS = tuple(_subclasses_in_rules(Order))
EVENTS = tuple(_subclasses_in_rules(Event))
