"""Sheets from elsewhere onto the campaign's roster, and the roster out to a spreadsheet."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from app.campaigns.campaigns import Membership
from app.play.hub import Hub
from app.play.spreadsheets import decoded, safe_csv
from app.play.table import LiveTable
from app.rules.games import ROSTER
from app.rules.importing import Importer, Reading, Report, Source
from app.rules.refusals import Malformed

ADVICE = "Save it as plain text or CSV, or export it from Foundry as JSON."


def importer() -> Importer:
    ruleset: object = ROSTER[0]
    assert isinstance(ruleset, Importer)
    return ruleset


@dataclass(frozen=True)
class Brought:
    files: Sequence[tuple[str, bytes]]
    pasted: str
    answers: Mapping[str, str]

    @property
    def empty(self) -> bool:
        return not (self.files or self.pasted.strip())


@dataclass(frozen=True)
class Roster:
    hub: Hub
    table: LiveTable
    seat_id: str

    @classmethod
    async def of(cls, hub: Hub, member: Membership) -> "Roster":
        return cls(hub, await hub.roster(member.campaign.id, member.seat), member.seat.id)

    def _view(self) -> dict[str, Any]:
        """A commit replaces what is in a section, so this copy holds still for a thread."""
        view = self.table.view(self.table.actor(self.seat_id))
        return {key: dict(part) if isinstance(part, dict) else part for key, part in view.items()}

    async def read(self, brought: Brought) -> Reading:
        def work() -> Reading:
            sources = [Source(name, decoded(name, content, ADVICE)) for name, content in brought.files]
            sources += [Source("", brought.pasted)] if brought.pasted.strip() else []
            return importer().read(self.table.board.rules, view, sources, brought.answers)

        if brought.empty:
            raise Malformed("Choose a file or paste some text. They go in the multipart fields `file` and `text`.")
        view = self._view()
        return await asyncio.to_thread(work)

    async def take_in(self, brought: Brought, key: str | None) -> Report:
        """All of it, or if the report has errors, none."""
        reading = await self.read(brought)
        if not reading.report["errors"]:
            await self.hub.commands.submit(self.table, self.seat_id, reading.command, key)
        return reading.report

    async def as_csv(self) -> bytes:
        return await asyncio.to_thread(safe_csv, importer().rows(self._view(), self.table.names))
