"""The HTML stream: fragments that htmx swaps in by id. The first page load is made of the same ones."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from app.api.frames import presence
from app.play.table import RECENT, LiveTable
from app.play.watcher import Update
from app.rules import referee
from app.rules.audience import Actor
from app.rules.command import Focus
from app.rules.entries import Entry
from app.rules.undo import last_action
from app.web.controls import groups
from app.web.rendering import render, templates


@lru_cache
def macros(template: str) -> Any:
    return templates.get_template(template).module


def scene(table: LiveTable, actor: Actor) -> dict[str, Any]:
    """What the table's templates get: the seat's view, the terrain and the rules, and nothing of the state."""
    game = macros(f"{table.board.ruleset.id}/table.html")
    return {
        "table": table.heading,
        "me": actor,
        "view": table.view(actor),
        "terrain": table.board.terrain,
        "rules": table.board.rules,
        "game": game,
    }


def controls(table: LiveTable, actor: Actor) -> dict[str, Any]:
    return {"groups": groups(referee.offers(table.game(actor), Focus(bar=True)))}


def can_take_back(table: LiveTable, actor: Actor) -> bool:
    return last_action(table.game(actor)) is not None


def everything(table: LiveTable, actor: Actor, log: list[Entry]) -> dict[str, Any]:
    own = {"log": log, "more": len(log) == RECENT, "take_back": can_take_back(table, actor), "seats": presence(table)}
    return scene(table, actor) | controls(table, actor) | own


class HtmlFrames:
    def snapshot(self, table: LiveTable, actor: Actor, log: list[Entry]) -> str:
        return render("table/snapshot.html", **everything(table, actor, log))

    def reseat(self, table: LiveTable, before: Actor, actor: Actor, log: list[Entry]) -> str:
        return self.snapshot(table, actor, log)

    def presence(self, table: LiveTable, actor: Actor) -> str:
        return render("table/presence.html", **scene(table, actor), seats=presence(table))

    def update(self, table: LiveTable, actor: Actor, update: Update) -> str:
        def once(key: tuple[object, ...], make: Callable[[], str]) -> str:
            if key not in update.shared:
                update.shared[key] = make()
            return str(update.shared[key])

        def fragments() -> str:
            # A drawing must not disturb a card that is being filled in.
            offered = controls(table, actor) if update.patch.keys() - {"drawings"} else {"groups": None}
            more = len(update.recent or ()) == RECENT
            return render("table/update.html", **scene(table, actor), **offered, update=update, more=more)

        button = macros("table/regions.html").take_back_swap(can_take_back(table, actor))
        # Players on one side are shown the same, until some of its units are one player's alone.
        personal = table.heading.roster or any(table.board.state.filed("owned"))
        return once((HtmlFrames, actor.gm, actor.side, personal and actor.seat), fragments) + str(button)
