"""Every kind of order and event, whichever modules happen to have been imported first."""

import importlib
import pkgutil
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from rules.core.orders import Event, Order

T = TypeVar("T")


def _kinds_of(base: type[T]) -> Iterator[type[T]]:
    for kind in base.__subclasses__():
        if kind.__module__.startswith("rules."):
            yield kind
            yield from _kinds_of(kind)


for module in pkgutil.walk_packages([str(Path(__file__).parent)], "rules."):
    importlib.import_module(module.name)

ORDERS = tuple(_kinds_of(Order))
EVENTS = tuple(_kinds_of(Event))
