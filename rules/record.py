"""The base of everything that the rules store or read from a data file."""

from typing import ParamSpec, Protocol, TypeVar, dataclass_transform

import msgspec


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Defaults are left out of a stored game, so changing one changes the stored format."""


Fields = ParamSpec("Fields")
R = TypeVar("R")
R_co = TypeVar("R_co", covariant=True)


class Changeable(Protocol[Fields, R_co]):
    """Any record. Taking one as this lets mypy check a change against the record's own fields."""

    def __replace__(self, *args: Fields.args, **changes: Fields.kwargs) -> R_co: ...


def replace(record: Changeable[Fields, R], /, *args: Fields.args, **changes: Fields.kwargs) -> R:
    """A copy of the record with these fields changed."""
    return record.__replace__(*args, **changes)
