"""Live tables in the test's own process, on a real database."""

from dataclasses import dataclass

from app.campaigns import campaigns, people, seating
from app.play.hub import Hub
from app.play.table import LiveTable
from app.rules.games import find_scenario


@dataclass
class Live:
    hub: Hub
    table: LiveTable
    gm: str
    players: dict[str, str]

    async def do(self, seat, command, key=None):
        return await self.hub.commands.submit(self.table, seat, command, key)

    async def elsewhere(self):
        """The same table as another server, or this one after a restart, would load it."""
        hub = Hub(self.hub.database, 0)
        return Live(hub, await hub.table(self.table.heading.id), self.gm, self.players)

    async def texts(self):
        return [entry["text"] for entry in await self.table.log(self.table.actor(self.gm), 500)]


async def open_table(hub, scenario="kawana-duel", refereed=True):
    host = await people.the_host(hub.database)
    campaign, gm = await campaigns.create_campaign(hub.database, host, "Campaign")
    member = await campaigns.membership(hub.database, host, campaign)
    table = await hub.table(await hub.create(campaign, member.seat, find_scenario(scenario), refereed=refereed))
    players = {side: (await seating.add_seat(hub, member, side, "player"))[0] for side in table.sides}
    for side, seat in players.items():
        await seating.give_side(hub, table, table.actor(gm), seat, side)
    return Live(hub, table, gm, players)
