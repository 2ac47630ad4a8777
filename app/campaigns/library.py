"""What a GM does with a campaign's library and house rules, from a page or over REST."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NotRequired

from sqlalchemy import select
from typing_extensions import TypedDict

from app.campaigns.campaigns import FINISHED, Membership
from app.play.house_rules import SHIPPED, change, house_rules_of
from app.play.hub import Hub
from app.play.table import LiveTable
from app.rules.audience import Actor
from app.rules.house.applying import Revision
from app.rules.house.changes import Change, changes, options_in
from app.rules.house.edits import HouseRules
from app.rules.house.rulebook import basic
from app.rules.house.shapes import tidy
from app.store.schema import tables


class Behind(TypedDict):
    """A table that the campaign's rules would change."""

    id: str
    name: str
    changes: int


class Pending(TypedDict):
    """What `apply_rules` would do."""

    rules: str
    options: dict[str, bool]
    changes: list[Change]
    obstacles: list[str]


class TableRules(TypedDict):
    options: dict[str, bool]
    house_rules: list[Change]
    """How its rules differ from the shipped ones with the basic preset."""
    pending: NotRequired[Pending]
    """Only for a GM who referees it."""


@dataclass(frozen=True)
class Library:
    hub: Hub
    member: Membership
    house: HouseRules
    """As it stood when the request came."""

    @classmethod
    async def of(cls, hub: Hub, member: Membership) -> "Library":
        member.require_gm()
        return cls(hub, member, await house_rules_of(hub.database, member.campaign.id))

    async def _change(self, edit: Callable[[HouseRules], HouseRules]) -> HouseRules:
        return await change(self.hub.database, self.member.campaign.id, lambda house: (new := edit(house), new))

    async def save_page(self, book: str, key: str, values: Mapping[str, Any], *, from_book: bool) -> HouseRules:
        page = self.house.page(book, key)
        return await self._change(lambda house: house.with_page(book, page, values, from_book=from_book))

    async def restore_page(self, book: str, key: str) -> HouseRules:
        page = self.house.page(book, key)
        return await self._change(lambda house: house.restored(list(house.fields(book, page).values())))

    async def save_entry(
        self, book: str, shelf: str, key: str | None, value: Mapping[str, Any], *, from_book: bool
    ) -> tuple[HouseRules, str]:
        found = self.house.shelf(book, shelf)

        def edit(house: HouseRules) -> tuple[HouseRules, tuple[HouseRules, str]]:
            saved = house.with_entry(book, found, key, value, from_book=from_book)
            return saved[0], saved

        return await change(self.hub.database, self.member.campaign.id, edit)

    async def remove_entry(self, book: str, shelf: str, key: str) -> None:
        found = self.house.shelf(book, shelf)
        await self._change(lambda house: house.without(house.entry(book, found, key)))

    def proposed(self, book: str, shelf: str, value: Mapping[str, Any]) -> dict[str, Any]:
        """The fields that its description implies."""
        found = self.house.shelf(book, shelf)
        entry = tidy(self.house.node(book, found.at).shape.item, dict(value))
        readable = found.propose and isinstance(entry["description"], str)
        return found.propose(self.house.data[book], entry) if found.propose and readable else {}

    async def behind(self) -> list[Behind]:
        playing = (tables.c.campaign_id == self.member.campaign.id, tables.c.refereed, tables.c.binned.is_(None))
        listed = select(tables.c.id).where(*playing, ~FINISHED).order_by(tables.c.created)
        found = []
        for row in await self.hub.database.all(listed):
            table = await self.hub.table(row.id)
            revision = Revision(self.house, table.game(table.actor(self.member.seat.id)), {})
            if waiting := await asyncio.to_thread(getattr, revision, "changes"):
                found.append(Behind(id=row.id, name=table.heading.name, changes=len(waiting)))
        return found


async def table_rules(table: LiveTable, actor: Actor, flipped: Mapping[str, bool]) -> TableRules:
    """Players are shown the library only where there is no referee, since there a player may have written it."""
    house = await house_rules_of(table.history.database, table.heading.campaign_id)

    def read() -> TableRules:
        ruleset, rules = table.board.ruleset, table.board.rules
        book = house.book_of(ruleset)
        found = changes(book, ruleset.rules(basic(ruleset.options)), rules, SHIPPED.data)
        shown = [each for each in found if actor.umpire or not (actor.refereed and each["library"])]
        for each in shown:
            each.pop("note", None)
        answer = TableRules(options=options_in(book, rules, ruleset.options), house_rules=shown)
        if actor.umpire:
            plan = Revision(house, table.game(actor), flipped)
            answer["pending"] = Pending(
                rules=plan.digest, options=plan.options, changes=plan.changes, obstacles=plan.obstacles
            )
        return answer

    async with table.lock:
        return await asyncio.to_thread(read)
