"""The base class of everything that the rules store or read from a data file."""

from typing import ParamSpec, Protocol, TypeVar, dataclass_transform

import msgspec


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """An immutable value that can be stored as JSON.

    Fields that hold their default are left out of a stored game. Adding a field with a default is
    therefore safe, but changing a default changes the stored format.
    """


Fields = ParamSpec("Fields")
R = TypeVar("R")
R_co = TypeVar("R_co", covariant=True)


class Changeable(Protocol[Fields, R_co]):
    """The type of any record, written so that mypy checks a change against the record's fields."""

    def __replace__(self, *args: Fields.args, **changes: Fields.kwargs) -> R_co: ...


def replace(record: Changeable[Fields, R], /, *args: Fields.args, **changes: Fields.kwargs) -> R:
    """Return a copy of the record with these fields changed."""
    return record.__replace__(*args, **changes)
