"""A table's state: a flat map of id to frozen entity."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any, ClassVar, TypeVar, cast

from app.rules.audience import Audience

Projection = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Entity:
    kind: ClassVar[str]
    """Its name in stored games. Changing it takes a migration."""
    section: ClassVar[str | None] = None
    """It is shown at `view[section][id]`, or with no section at `view[id]`."""

    id: str

    def files(self) -> tuple[str, ...]:
        """Keys by which rules can find it without looking at every entity."""
        return ()

    def view(self, audience: Audience) -> Projection | None:
        """What that audience may see of it, with no nulls. Unless a kind says otherwise: nothing."""
        return None


E = TypeVar("E", bound=Entity)

Changes = dict[str, Entity | None]
"""Entities as they now stand; None for one that is gone."""

_EMPTY: Mapping[str, Entity] = {}


class State:
    def __init__(self) -> None:
        self.entities: dict[str, Entity] = {}
        self._by_type: defaultdict[type[Entity], dict[str, Entity]] = defaultdict(dict)
        self._groups: dict[type[Entity], list[dict[str, Entity]]] = {}
        """For each kind asked about, those of `_by_type` that are of it."""
        self._files: defaultdict[str, dict[str, Entity]] = defaultdict(dict)

    def apply(self, changes: Mapping[str, Entity | None]) -> None:
        for key, entity in changes.items():
            if old := self.entities.get(key):
                for file in old.files():
                    del self._files[file][key]
                if type(entity) is not type(old):
                    del self._by_type[type(old)][key]
            if entity is not None:
                if type(entity) not in self._by_type:
                    self._groups = {}
                self.entities[key] = self._by_type[type(entity)][key] = entity
                for file in entity.files():
                    self._files[file][key] = entity
            elif old:
                del self.entities[key]

    def filed(self, file: str) -> Mapping[str, Entity]:
        return self._files.get(file, _EMPTY)

    def all(self, kind: type[E]) -> Iterator[E]:
        """In no promised order: rules that care must sort."""
        if kind not in self._groups:
            self._groups[kind] = [group for stored, group in self._by_type.items() if issubclass(stored, kind)]
        return cast(Iterator[E], chain.from_iterable(map(dict.values, self._groups[kind])))
