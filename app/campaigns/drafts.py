"""Drafts and saved scenarios: making one, and starting a table from it."""

import asyncio
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from sqlalchemy import Executable, delete, insert, literal, select, update

from app.campaigns.campaigns import Membership
from app.campaigns.size import require_room
from app.campaigns.unrefereed import GUARDED
from app.ids import new_id
from app.play.commands import Held, Plays
from app.play.house_rules import SHIPPED, rules_for
from app.play.hub import Hub
from app.play.seats import Seat, actor_for
from app.play.table import LiveTable, load_state
from app.rules import games, referee
from app.rules.building.copying import fresh
from app.rules.building.shops import WORKSHOPS
from app.rules.building.workshop import SIDES, Workshop
from app.rules.dice.roller import Dice
from app.rules.draft import DRAFT, Draft
from app.rules.entries import Event
from app.rules.game import Board, Game, Play
from app.rules.house.applying import require_needs
from app.rules.lending import Borrow
from app.rules.refusals import Forbidden, Refusal, Unknown
from app.rules.ruleset import Ruleset
from app.rules.state import Entity, State
from app.rules.table import OUTCOME, PINNED, Pinned
from app.store.database import Database
from app.store.schema import sittings, tables

Stage = Literal["draft", "scenario"]
OWN = "custom"
"""In place of a shipped scenario's id."""


@dataclass(frozen=True, kw_only=True)
class DraftListing:
    id: str
    name: str
    ruleset: str
    stage: Stage


@dataclass(frozen=True, kw_only=True)
class Plan:
    """All that a draft, a saved scenario or a scenario's file holds."""

    name: str
    briefing: str
    ruleset: Ruleset[Any, Any]
    rules: Any
    terrain: Any
    entities: Sequence[Entity]
    seated_as: str | None = None
    """The table whose players keep their sides."""

    def board(self) -> Board[Any, Any]:
        return Board(self.ruleset, self.rules, self.terrain, State())

    def lay_out(self, play: Play[Any, Any]) -> None:
        for entity in fresh(self.entities, referee.kinds(self.ruleset), play.new_id):
            play.put(entity)


async def drafts_of(database: Database, member: Membership) -> list[DraftListing]:
    kept = select(*tables.c["id", "name", "ruleset", "stage"]).order_by(tables.c.created)
    kept = kept.where(tables.c.campaign_id == member.campaign.id, tables.c.stage != "play", tables.c.binned.is_(None))
    return [DraftListing(**row._asdict()) for row in await database.all(kept)] if member.seat.role == "gm" else []


def workshop(table: LiveTable) -> Workshop[Any, Any]:
    if table.heading.stage == "play":
        raise Refusal("This table is in play, and is no draft. Copy it to make one.")
    return WORKSHOPS[table.board.ruleset.id]


def missing(table: LiveTable, seat: Seat) -> list[str]:
    return list(workshop(table).missing(table.game(table.actor(seat.id))))


# Where a draft comes from


async def _set_out(
    member: Membership, board: Board[Any, Any], set_up: Callable[[Play[Any, Any]], None]
) -> list[Entity]:
    play: Play[Any, Any] = Play(board, actor_for(member.seat, (), None), Dice(secrets.randbelow), new_id, {})
    await asyncio.to_thread(set_up, play)
    return play.all(Entity)


async def blank(hub: Hub, member: Membership, game: str, preset: referee.Preset, options: dict[str, bool]) -> Plan:
    member.require_gm()
    shop = WORKSHOPS.get(game)
    if shop is None or shop.ground is None:
        others = ", ".join(key for key, each in WORKSHOPS.items() if each.ground)
        raise Unknown(f"A blank draft can be of: {others}. For any other game, begin from a scenario or a copy.")
    ruleset = games.RULESETS[game]
    board = Board(
        ruleset, await rules_for(hub.database, member.campaign.id, ruleset, preset, options), shop.ground, State()
    )

    def set_up(play: Play[Any, Any]) -> None:
        for side in SIDES:
            play.put(side)
        shop.blank(play)

    entities = await _set_out(member, board, set_up)
    return Plan(
        name="New encounter", briefing="", ruleset=ruleset, rules=board.rules, terrain=board.terrain, entities=entities
    )


async def shipped(hub: Hub, member: Membership, key: str, preset: referee.Preset, options: dict[str, bool]) -> Plan:
    member.require_gm()
    ruleset, scenario = games.find_scenario(key)
    board = Board(
        ruleset,
        await rules_for(hub.database, member.campaign.id, ruleset, preset, options),
        ruleset.terrain(key),
        State(),
    )
    entities = await _set_out(member, board, lambda play: referee.set_up(play, scenario))
    return Plan(
        name=scenario.name,
        briefing=scenario.briefing,
        ruleset=ruleset,
        rules=board.rules,
        terrain=board.terrain,
        entities=entities,
    )


def as_it_stands(table: LiveTable, briefing: str | None = None) -> Plan:
    board = table.board
    return Plan(
        name=table.heading.name,
        briefing=next(board.state.all(Draft)).briefing if briefing is None else briefing,
        ruleset=board.ruleset,
        rules=board.rules,
        terrain=board.terrain,
        entities=list(board.state.entities.values()),
        seated_as=table.heading.id,
    )


async def copied(hub: Hub, member: Membership, table_id: str, moment: Literal["start", "now"]) -> Plan:
    """A draft or a saved scenario is always copied as it stands."""
    member.require_gm()
    table = await hub.table(table_id)
    table.actor(member.seat.id)
    finished = OUTCOME in table.board.state.entities
    if table.heading.stage != "play":
        return as_it_stands(table)
    if table.heading.roster:
        raise Refusal("The roster is no encounter, so it cannot be copied.")
    if not (table.heading.refereed or finished):
        raise Forbidden(
            f"{table.heading.name} has no referee, so it cannot be copied until it is finished: "
            "a copy would show both sides' secrets."
        )
    if await hub.database.first(select(tables.c.id).where(tables.c.id == table_id, GUARDED)):
        raise Forbidden(f"{table.heading.name} holds secrets of the game that opened it, so that must finish first.")
    if finished and moment == "now":
        raise Refusal(f"{table.heading.name} is finished, so it can be copied only as it began.")
    opening = (await table.history.logged(0, 0))[0]
    plan = as_it_stands(table, next((each.entry["text"] for each in opening if each.entry["kind"] == "briefing"), ""))
    if moment == "now":
        return plan
    state = (await load_state(table.history, table.board.ruleset, 0)).state
    [pinned] = state.all(Pinned)
    rules = await hub.documents.get(table.board.ruleset.rules_type, pinned.rules)
    return replace(plan, rules=rules, entities=list(state.entities.values()))


# Making one, and starting it


def _seating(plan: Plan, table_id: str) -> list[Executable]:
    players = select(literal(table_id), sittings.c.seat_id, sittings.c.side).filter_by(table_id=plan.seated_as)
    return [insert(sittings).from_select(["table_id", "seat_id", "side"], players)] if plan.seated_as else []


async def make_draft(
    hub: Hub, member: Membership, plan: Plan, stage: Stage = "draft", rows: Sequence[Executable] = ()
) -> str:
    member.require_gm()
    await require_room(hub.database, member.campaign.id)

    def set_up(play: Play[Any, Any]) -> None:
        plan.lay_out(play)
        shop, terrain = WORKSHOPS[plan.ruleset.id], play.get(Pinned, PINNED).terrain
        play.put(Draft(briefing=plan.briefing, terrain=terrain, paintable=shop.ground is not None))
        shop.rest(play)
        play.log(Event(kind="note", text="Only GMs see this. Its log is left behind when it starts."))

    key = new_id()
    row = {"id": key, "campaign_id": member.campaign.id, "name": plan.name, "scenario": OWN, "refereed": True}
    await hub.open(plan.board(), member.seat, row | {"stage": stage}, set_up, [*rows, *_seating(plan, key)])
    return key


def begin(plan: Plan, play: Play[Any, Any], bring: Callable[[Play[Any, Any]], None] = lambda _: None) -> None:
    plan.lay_out(play)
    shop = WORKSHOPS[plan.ruleset.id]
    play.log(Event(kind="briefing", title=plan.name, text=plan.briefing or "The encounter begins."))
    bring(play)
    if wanting := list(shop.missing(play)):
        raise Refusal(" ".join(wanting[:5]))
    shop.begin(play)
    if play.finished:
        outcome = play.logged[-1].entry["text"]
        raise Refusal(f"It would be over as soon as it began. {outcome}")


async def start(hub: Hub, table: LiveTable, seat: Seat, loans: Mapping[str, list[str]], *, refereed: bool) -> str:
    """A new table takes a draft's place. A saved scenario stays. `loans` is what the roster lends to each side."""
    workshop(table)
    borrowing = [Borrow(type="borrow", side=side, assets=assets) for side, assets in loans.items() if assets]
    if borrowing and not refereed:
        raise Refusal("The roster lends only to a table with a referee.")
    campaign_id, key = table.heading.campaign_id, new_id()
    await require_room(hub.database, campaign_id)
    async with Held(table) as held:
        await table.catch_up()
        table.actor(seat.id)
        plan, spent = as_it_stands(table), table.heading.stage == "draft"
        row = {"id": key, "campaign_id": campaign_id, "name": plan.name, "scenario": OWN, "refereed": refereed}
        rows = [*_seating(plan, key), *([delete(tables).filter_by(id=table.heading.id)] if spent else [])]
        others: Plays = {}
        if borrowing:
            roster = await held.also(partial(hub.roster, campaign_id, seat))
            others[roster] = Play(roster.board, roster.actor(seat.id), Dice(secrets.randbelow), new_id, roster.names)

        def bring(play: Play[Any, Any]) -> None:
            for lending in others.values():
                for each in borrowing:
                    each.apply_to_both(play, lending, key)
                require_needs(SHIPPED.book_of(plan.ruleset), play, plan.name)

        await hub.open(plan.board(), seat, row, lambda play: begin(plan, play, bring), rows, others)
        if spent:
            # Commands that wait for the lock must find nobody seated.
            table.seats = {}
    await hub.seats_changed(campaign_id)
    return key


async def describe(hub: Hub, table: LiveTable, seat: Seat, name: str | None, briefing: str | None) -> None:
    workshop(table)
    if briefing not in (None, Game(table.board, table.actor(seat.id)).get(Draft, DRAFT).briefing):
        await hub.commands.submit(table, seat.id, {"type": "brief", "text": briefing})
    if name:
        await hub.database.run(update(tables).filter_by(id=table.heading.id).values(name=name))
        table.heading = replace(table.heading, name=name)
        hub.news.stir(table.heading.campaign_id)
