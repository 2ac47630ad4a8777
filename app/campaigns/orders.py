"""An order of battle from a spreadsheet onto a table."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from app.play.hub import Hub
from app.play.spreadsheets import read_sheets, safe_csv
from app.play.table import LiveTable
from app.rules.orders.columns import Vocabulary, musters
from app.rules.orders.example import example
from app.rules.orders.reading import Order, OrderReport
from app.rules.refusals import Refusal

T = TypeVar("T")


@dataclass(frozen=True)
class Muster:
    hub: Hub
    table: LiveTable
    seat_id: str

    def __post_init__(self) -> None:
        game = self.table.game(self.table.actor(self.seat_id))
        game.require_umpire("import an order of battle")
        if game.finished:
            raise Refusal("This game is finished.")
        if not musters(self.table.board.ruleset):
            raise Refusal("This game has no units to add.")

    def _words(self) -> Vocabulary:
        players = {key: seat.name for key, seat in self.table.seats.items() if seat.role != "spectator"}
        return Vocabulary(self.table.game(self.table.actor(self.seat_id)), players)

    async def _still(self, work: Callable[[Vocabulary], T]) -> T:
        """In a thread, while the table holds still."""
        async with self.table.lock:
            return await asyncio.to_thread(work, self._words())

    async def example(self) -> bytes:
        return await self._still(lambda words: safe_csv(example(words)))

    async def take_in(
        self, name: str, content: bytes, answers: Mapping[str, str], key: str | None = None, *, preview: bool
    ) -> OrderReport:
        """All of it, or if the report has errors, none."""
        sheets = await asyncio.to_thread(read_sheets, name, content)
        order, refusal = await self._still(lambda words: Order(words, sheets, answers)), None
        if not (preview or order.report["errors"]):
            try:
                await self.hub.commands.submit(self.table, self.seat_id, await asyncio.to_thread(order.command), key)
            except Refusal as error:
                refusal = error
            else:
                return order.report
        await self._still(lambda _: order.rehearse())
        if refusal and not order.report["errors"]:
            raise refusal
        return order.report
