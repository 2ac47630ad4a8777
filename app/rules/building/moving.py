"""Taking everything on a measured map along when its scale changes."""

from collections.abc import Callable
from dataclasses import is_dataclass, replace
from functools import cache
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from app.rules.geometry.plane import Point

Thing = TypeVar("Thing")
Move = Callable[[Point], Point]


def moved(thing: Thing, move: Move) -> Thing:
    """A dataclass with each `Point` in it moved, however deep it lies."""
    hints: dict[str, Any] = _placed_fields(type(thing))  # type: ignore[arg-type]
    changes = {name: _moved(hint, getattr(thing, name), move) for name, hint in hints.items()}
    return replace(thing, **changes) if changes else thing  # type: ignore[type-var]


@cache
def _placed_fields(kind: type) -> dict[str, Any]:
    return {name: hint for name, hint in get_type_hints(kind).items() if _has_points(hint)}


def _has_points(hint: Any) -> bool:
    if isinstance(hint, type) and is_dataclass(hint):
        return bool(_placed_fields(hint))
    return hint == Point or any(map(_has_points, get_args(hint)))


def _moved(hint: Any, value: Any, move: Move) -> Any:
    if is_dataclass(value):
        return moved(value, move)
    if not isinstance(value, tuple | dict):
        return value
    if hint == Point:
        return move((value[0], value[1]))
    inner = next(filter(_has_points, get_args(hint)))
    if get_origin(hint) is UnionType:
        return _moved(inner, value, move)
    if isinstance(value, dict):
        return {key: _moved(inner, each, move) for key, each in value.items()}
    return tuple(_moved(inner, each, move) for each in value)
