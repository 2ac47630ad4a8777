"""A seat's offered actions, as buttons."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from app.rules.command import Action, Barred


@dataclass
class Group:
    name: str
    actions: list[Action] = field(default_factory=list)
    barred: str = ""
    opening: dict[str, Any] | None = None
    """The command that its card opens with."""

    @property
    def more(self) -> bool:
        """It is kept behind one button, with the other rare ones."""
        return bool(self.actions and self.actions[0].get("more"))


def groups(offers: Iterable[Action | Barred]) -> list[Group]:
    found: dict[str, Group] = {}
    for offer in offers:
        if isinstance(offer, Barred):
            found[offer.group] = Group(offer.group, barred=offer.reason, opening=offer.command)
        else:
            opening = offer["command"] | ({offer["asks"]: ""} if "asks" in offer else {})
            first = Group(offer["group"], opening=opening if offer.get("confirm") else None)
            found.setdefault(offer["group"], first).actions.append(offer)
    return list(found.values())
