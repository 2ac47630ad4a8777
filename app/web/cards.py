"""The card: what can be done at a place or by a unit, and a command's odds before it is sent."""

from typing import Any

from app.rules import referee
from app.rules.command import Focus
from app.rules.game import Game
from app.web.controls import Group, groups
from app.web.weighing import weighed


def card(
    game: Game[Any, Any], at: str | None, unit: str | None, name: str | None, command: dict[str, Any] | None
) -> dict[str, Any]:
    """With no command given, the likeliest one there. One whose group is no longer on offer is dropped."""
    offered = groups(referee.offers(game, Focus(at=at, unit=unit) if at or unit else Focus(bar=True)))
    group = next((each for each in offered if each.name == name), None)
    if (at or unit) and group is None:
        group, command = max((each for each in offered if each.opening), key=_is_open, default=None), None
    at = at or (group.actions[0].get("at") if group and group.actions else None)
    command = (command or group.opening) if group and group.opening else None
    return {"at": at, "unit": unit, "groups": offered, "group": group} | weighed(game, command)


def _is_open(group: Group) -> bool:
    return bool(group.actions)
