"""What becomes of the roster's loans when their encounter goes to the bin, and when it comes back."""

from dataclasses import replace
from typing import Any

from app.rules.entries import Event
from app.rules.game import Play
from app.rules.lending import Lendable
from app.rules.state import Changes


def send_home(roster: Play[Any, Any], table_id: str, table_name: str) -> Changes:
    """As they left. Gives them as they now stand."""
    home = [roster.put(replace(each, lent_to=None)) for each in roster.all(Lendable) if each.lent_to == table_id]
    _tell(roster, f"Back as they left, since {table_name} is in the bin", home)
    return {each.id: each for each in home}


def lend_again(roster: Play[Any, Any], table_id: str, table_name: str, recalled: Changes) -> list[str]:
    """Only those that nothing has happened to since, which settling would undo. Gives the names of the rest."""
    assets = [each for each in recalled.values() if isinstance(each, Lendable)]
    now = {each.id: roster.find(Lendable, each.id) for each in assets}
    missed = [each for each in assets if now[each.id] != each]
    lent = [roster.put(replace(each, lent_to=table_id)) for each in assets if now[each.id] == each]
    _tell(roster, f"Gone back to {table_name}", lent)
    _tell(roster, f"Changed or gone since, so {table_name} plays on with copies that will not come back", missed)
    if lent:
        roster.board.ruleset.advance(roster)
    return sorted(each.name for each in missed)


def _tell(roster: Play[Any, Any], what: str, assets: list[Lendable]) -> None:
    for hidden in (False, True):
        if names := sorted(asset.name for asset in assets if asset.npc == hidden):
            roster.log(Event(kind="note", text=f"{what}: {', '.join(names)}."), [] if hidden else None)
