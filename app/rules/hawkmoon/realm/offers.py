"""What a side may do now: its answers, the projects that it could begin, and the ways to what the nearest one lacks."""

from collections.abc import Iterator

from app.rules.command import Action, Barred, Focus, offer
from app.rules.entries import counted
from app.rules.hawkmoon.realm.diplomacy import Accept, CallIn, EndPact, Repay
from app.rules.hawkmoon.realm.errands import MOST_WORKS, Sell, Serve
from app.rules.hawkmoon.realm.holdings import Holdings, Order, full_catalogue, objection
from app.rules.hawkmoon.realm.invasion import Defend
from app.rules.hawkmoon.realm.muster import Choices, Pool
from app.rules.hawkmoon.realm.nation import calendar, free_troops, nation
from app.rules.hawkmoon.realm.pacts import favours_of, pacts_of
from app.rules.hawkmoon.realm.planner import Plan, Requisite
from app.rules.hawkmoon.realm.projects import Begin, open_tasks, title_of, to_go_on
from app.rules.hawkmoon.realm.seasons import Ready
from app.rules.hawkmoon.realm.tables import QUARTER, Realm
from app.rules.hawkmoon.realm.war import MOST_DEVICES, arsenal, wars


def offers(game: Realm, focus: Focus) -> Iterator[Action | Barred]:
    """The page has dialogs for all but being ready, and a GM who sees everything has buttons of their own."""
    for side in game.sides:
        if not game.actor.plays(side) or nation(game, side).resigned or (focus.bar and side != game.actor.side):
            continue
        own = Holdings(game, side)
        if not focus.bar:
            yield from _answers(own)
        if own.nation.ready:
            continue
        if not focus.bar:
            yield from _orders(own)
        ready, today = Ready(type="ready", side=side), calendar(game)
        if barred := objection(ready, own):
            yield Barred("Ready", barred)
        else:
            action = offer("Ready", ready, side, wait={"min": 0, "max": today.end - today.month, "step": QUARTER})
            yield {**action, "confirm": True, "advised": bool(own.works)}


def _legal(own: Holdings, group: str, label: str, order: Order) -> Iterator[Action]:
    if not objection(order, own):
        yield offer(label, order.model_copy(update={"side": own.side}), own.side, group)


def _answers(own: Holdings) -> Iterator[Action]:
    game, side = own.game, own.side
    for war in wars(game):
        if war.defender == side and not war.table:
            troops, devices = free_troops(game, own.nation), [each.id for each in arsenal(own)]
            order = Defend(type="defend", side=side, war=war.id, troops=troops, devices=devices[:MOST_DEVICES])
            choices = {
                "troops": {"min": 0, "max": troops},
                "devices": devices,
                "skirmish": sorted({False, war.skirmish}),
            }
            yield offer(f"Defend with {counted(troops, 'troop')}", order, side, "War", **choices)
    for pact in pacts_of(game, side):
        if pact.to == side and not pact.agreed:
            yield from _legal(own, "Answer", f"Accept: {pact.text}", Accept(type="accept", pact=pact.id))
            yield from _legal(own, "Answer", f"Decline: {pact.text}", EndPact(type="end_pact", pact=pact.id))
    for favour in favours_of(game, side):
        name = nation(game, favour.other(side)).name
        for honour, label in ((True, f"Honour the favour owed to {name}"), (False, f"Break your word to {name}")):
            yield from _legal(own, "Answer", label, Repay(type="repay", favour=favour.id, honour=honour))
        if not own.nation.ready:
            yield from _legal(own, "Answer", f"Call in {name}’s favour", CallIn(type="call_in", favour=favour.id))


def _orders(own: Holdings) -> Iterator[Action]:
    yield from _legal(own, "Project", "Do the ruler’s service", Serve(type="serve"))
    for stocked in own.stock:
        yield from _legal(own, "Project", f"Sell the {stocked.title}", Sell(type="sell", item=stocked.id))
    devices, pool = [each for each in full_catalogue(own.game).devices.values() if each.buildable], Pool.of(own)
    plans = [Plan(pool, task, device, 1, Choices()) for device in devices for task in open_tasks(own, device)]
    lacking = [(len(plan.unmet()), plan) for plan in plans]
    for count, plan in lacking:
        if not count and len(own.works) < MOST_WORKS:
            order = Begin(type="begin", side=own.side, device=plan.device.id, task=plan.task)
            yield offer(title_of(plan), order, own.side, "Project")
    # While something is on its way, or an offer is out, more of the same would only be waste.
    offered = any(pact.side == own.side and not pact.agreed for pact in pacts_of(own.game, own.side))
    if offered or own.estate.halted or not all(work.stalled for work in own.works):
        return
    if own.works:
        yield from _ways(own, to_go_on(own, own.works[0]))
    elif nearest := min((pair for pair in lacking if pair[0]), key=lambda pair: pair[0], default=None):
        yield from _ways(own, nearest[1].checklist())


def _ways(own: Holdings, requisites: list[Requisite]) -> Iterator[Action]:
    for way in (way for each in requisites for lack in each["lacks"] for way in lack["ways"] if "barred" not in way):
        label = f"{way['kind']}: {way['label']} ({way['hint']})"
        yield Action(label=label, command=way["command"], choices={}, group="Project", side=own.side)
