"""A campaign at a glance, as one seat may know it, and keeping that up to date."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from sqlalchemy import ColumnElement, select

from app.campaigns import invites, seating
from app.campaigns.bin import Binned, binned_tables
from app.campaigns.campaigns import Membership
from app.campaigns.invites import Invite
from app.campaigns.notes import Note, notes_of
from app.play.hub import Hub
from app.play.seats import OWN_SIDE, Role, Seat, actor_for
from app.play.summaries import Summary, stored_summaries, summary_of
from app.rules.games import RULESETS
from app.rules.orders.columns import musters
from app.rules.refusals import Unknown
from app.rules.ruleset import Ruleset
from app.rules.standing import Standing
from app.store.database import AnyRow
from app.store.documents import Documents
from app.store.schema import sittings, tables

Status = Literal["playing", "finished", "draft", "scenario"]


@dataclass(frozen=True, kw_only=True)
class Player:
    id: str
    name: str
    online: bool
    """At this table."""
    awaited: bool


@dataclass(frozen=True, kw_only=True)
class Party:
    id: str
    name: str
    awaited: bool
    won: bool
    players: tuple[Player, ...]


@dataclass(frozen=True, kw_only=True)
class Encounter:
    id: str
    name: str
    ruleset: str
    game: str
    status: Status
    refereed: bool
    musters: bool
    """An order of battle can be imported there."""
    map: str
    """It changes when the terrain does."""
    clock: str
    progress: float
    news: str
    yours: bool
    """The caller is being waited for; or, if they referee, a side that nobody plays."""
    sides: tuple[Party, ...]
    onlookers: tuple[str, ...]
    """The names of those at the table who play no side."""


@dataclass(frozen=True, kw_only=True)
class Person:
    id: str
    name: str
    role: Role
    online: bool
    vacant: bool
    bot: bool
    token: bool
    """An API token opens this seat."""


@dataclass(frozen=True, kw_only=True)
class Dashboard:
    encounters: tuple[Encounter, ...]
    """Newest first."""
    roster: str
    people: tuple[Person, ...]
    invites: tuple[Invite, ...]
    notes: tuple[Note, ...]
    bin: tuple[Binned, ...]


@dataclass(frozen=True)
class _Listed:
    row: AnyRow
    seats: Mapping[str, Seat]

    def standing(self, summary: Summary, seat_id: str) -> Standing:
        """From the view that the table's own page would open with."""
        seat, sides = self.seats[seat_id], tuple(summary.sides)
        actor = actor_for(seat, sides, OWN_SIDE, refereed=self.row.refereed, finished=summary.unveiled)
        return summary.seen_by(actor.audience)

    def encounter(self, summary: Summary, seat_id: str, online: set[str]) -> Encounter:
        row, playing = self.row, self.row.stage == "play"
        now = self.standing(summary, seat_id) if playing else Standing()

        def party(side: str, name: str) -> Party:
            waits = [wait for wait in now.waits if wait.side == side]
            players = tuple(
                Player(id=key, name=seat.name, online=key in online, awaited=any(w.falls_on(key) for w in waits))
                for key, seat in self.seats.items()
                if seat.side == side
            )
            return Party(id=side, name=name, awaited=bool(waits), won=side == now.winner, players=players)

        sides = tuple(party(*side) for side in summary.sides.items())
        stands_in = (
            row.refereed and self.seats[seat_id].role == "gm" and any(s.awaited and not s.players for s in sides)
        )
        return Encounter(
            id=row.id,
            name=row.name,
            ruleset=row.ruleset,
            game=RULESETS[row.ruleset].name,
            status="finished" if now.finished else "playing" if playing else row.stage,
            refereed=row.refereed,
            musters=row.refereed and not now.finished and musters(RULESETS[row.ruleset]),
            map=summary.terrain,
            clock=now.clock,
            progress=round(now.progress, 3),
            news=now.news,
            yours=stands_in or any(each.awaited and each.id == seat_id for side in sides for each in side.players),
            sides=sides,
            onlookers=tuple(seat.name for key, seat in self.seats.items() if key in online and not seat.side),
        )


def _known_to(member: Membership) -> ColumnElement[bool]:
    here = (tables.c.campaign_id == member.campaign.id) & tables.c.binned.is_(None)
    return here if member.seat.role == "gm" else here & (tables.c.stage == "play")


async def terrain_of(hub: Hub, member: Membership, table_id: str) -> tuple[Ruleset[Any, Any], object]:
    """Without loading the table."""
    row = await hub.database.first(select(tables).where(_known_to(member), tables.c.id == table_id, ~tables.c.roster))
    if row is None:
        raise Unknown("There is no such table.")
    ruleset = RULESETS[row.ruleset]
    if table := hub.in_memory(member.campaign.id).get(table_id):
        return ruleset, table.board.terrain
    summary = (await stored_summaries(hub.database, [table_id]))[table_id]
    if not summary.terrain:
        raise Unknown("That table's map could not be read.")
    return ruleset, await Documents(hub.database).get(ruleset.terrain_type, summary.terrain)


class Overview:
    """One seat's dashboard. What the database said is kept, so that news from a table needs no query."""

    def __init__(self, hub: Hub, member: Membership) -> None:
        self._hub = hub
        self.member = member
        self._listed: dict[str, _Listed] = {}
        self._encounters: dict[str, Encounter] = {}
        self._rest = Dashboard(encounters=(), roster="", people=(), invites=(), notes=(), bin=())

    async def read(self) -> Dashboard:
        database, member, gm = self._hub.database, self.member, self.member.seat.role == "gm"
        self._listed, self._encounters = await self._tables(), {}
        vacant, tokens = await seating.vacant_seats(database, member), await seating.with_tokens(database, member)
        people = tuple(
            Person(
                id=key,
                name=seat.name,
                role=seat.role,
                online=False,
                vacant=key in vacant,
                bot=key in tokens and not seat.person_id,
                token=key in tokens and (gm or not seat.person_id),
            )
            for key, seat in member.seats.items()
        )
        self._rest = Dashboard(
            encounters=(),
            roster="",
            people=people,
            invites=tuple(await invites.invites_of(database, member)) if gm else (),
            notes=tuple(await notes_of(database, member)),
            bin=tuple(await binned_tables(database, member)),
        )
        self.refresh(set(self._listed))
        idle = self._listed.keys() - self._hub.in_memory(member.campaign.id).keys()
        for key, summary in (await stored_summaries(database, idle)).items():
            self._take_in(key, summary, set())
        return self.refresh(set(self._listed))

    async def _tables(self) -> dict[str, _Listed]:
        member, database = self.member, self._hub.database
        rows = await database.all(select(tables).where(_known_to(member)).order_by(tables.c.created.desc()))
        seated = await database.all(select(sittings).join(tables).where(_known_to(member)))
        sides = {(row.table_id, row.seat_id): row.side for row in seated}
        return {
            row.id: _Listed(
                row, {key: replace(seat, side=sides.get((row.id, key))) for key, seat in member.seats.items()}
            )
            for row in rows
        }

    def _take_in(self, key: str, summary: Summary, online: set[str]) -> None:
        listed, me = self._listed[key], self.member.seat
        if listed.row.roster:
            party = replace(me, side=next(iter(summary.sides), None) if me.role == "player" else None)
            self._rest = replace(self._rest, roster=_Listed(listed.row, {me.id: party}).standing(summary, me.id).news)
        else:
            self._encounters[key] = listed.encounter(summary, me.id, online)

    def refresh(self, stirred: set[str]) -> Dashboard:
        for key, table in self._hub.in_memory(self.member.campaign.id).items():
            if key in stirred and key in self._listed:
                self._take_in(key, summary_of(table), table.online)
        online = self._hub.online(self.member.campaign.id)
        return replace(
            self._rest,
            encounters=tuple(self._encounters[key] for key in self._listed if key in self._encounters),
            people=tuple(replace(person, online=person.id in online) for person in self._rest.people),
        )


async def follow(
    hub: Hub, admit: Callable[[], Awaitable[Membership]]
) -> AsyncGenerator[tuple[Membership, Dashboard], None]:
    """The dashboard now, and again whenever it differs, until `admit` refuses."""
    member = await admit()
    with hub.news.following(member.campaign.id, member.seat.id) as follower:
        shown, stirred = None, None
        while True:
            if stirred is None:
                overview = Overview(hub, await admit())
                now = await overview.read()
            else:
                now = overview.refresh(stirred)
            if now != shown:
                yield overview.member, (shown := now)
            stirred = await follower.stirred()
