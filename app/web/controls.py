"""A seat's offered actions, as buttons."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from app.rules.command import Action, Barred


@dataclass
class Group:
    name: str
    actions: list[Action] = field(default_factory=list)
    barred: str = ""


def groups(offers: Iterable[Action | Barred]) -> list[Group]:
    found: dict[str, Group] = {}
    for offer in offers:
        if isinstance(offer, Barred):
            found[offer.group] = Group(offer.group, barred=offer.reason)
        else:
            found.setdefault(offer["group"], Group(offer["group"])).actions.append(offer)
    return list(found.values())
