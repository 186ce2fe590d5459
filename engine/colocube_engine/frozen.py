"""A frozen dataclass that is quick to define, for plain data that is seldom compared.

Python 3.11 compiles each dataclass's methods afresh. For our seventy such classes, sharing three of them
takes a tenth off the prop's start.
"""

from dataclasses import dataclass, fields
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def frozen(cls: type[T]) -> type[T]:
    doc = cls.__doc__ or cls.__name__  # with none, dataclass would work one out from the signature
    for name, value in {"__doc__": doc, "__eq__": _eq, "__hash__": _hash, "__repr__": _repr}.items():
        setattr(cls, name, value)
    return dataclass(frozen=True, eq=False, repr=False)(cls)


def _values(data: Any) -> tuple[object, ...]:
    return tuple(getattr(data, field.name) for field in fields(data) if field.compare)


def _eq(data: object, other: object) -> Any:
    return _values(data) == _values(other) if type(data) is type(other) else NotImplemented


def _hash(data: object) -> int:
    return hash(_values(data))


def _repr(data: Any) -> str:
    shown = (f"{field.name}={getattr(data, field.name)!r}" for field in fields(data) if field.repr)
    return f"{type(data).__qualname__}({', '.join(shown)})"
