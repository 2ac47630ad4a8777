"""For each thing that a project lacks, the orders that would get it."""

from collections.abc import Iterator
from typing import Any, NotRequired

from typing_extensions import TypedDict

from app.rules.entries import counted
from app.rules.hawkmoon.realm.diplomacy import Offer, hosts, spare_workers, worth
from app.rules.hawkmoon.realm.errands import UNDER_WAY, Build, Colonise, Commission, Farm, MoveWorkers, Recruit, Serve
from app.rules.hawkmoon.realm.holdings import Holdings, Order, objection
from app.rules.hawkmoon.realm.invasion import Invade
from app.rules.hawkmoon.realm.muster import laboratory_name
from app.rules.hawkmoon.realm.nation import Deposit, Nation, deposits_in, described, free_troops, nation
from app.rules.hawkmoon.realm.pacts import Terms, pacts_of
from app.rules.hawkmoon.realm.tables import ANCIENT, Lore
from app.rules.hawkmoon.realm.war import MOST_DEVICES, arsenal

FEW = 3
"""Of each way of access, how many are shown."""


class Way(TypedDict):
    kind: str
    label: str
    hint: str
    house: bool
    command: dict[str, Any]
    barred: NotRequired[str]
    """Why it cannot be done just now."""


def way(own: Holdings, kind: str, label: str, hint: str, order: Order) -> Way:
    command = order.as_json() | {"side": own.side}
    found = Way(kind=kind, label=label, hint=hint, house=own.rules.economy.house, command=command)
    if barred := objection(order, own):
        found["barred"] = barred
    return found


def commission(own: Holdings, kind: str, label: str, order: Commission) -> Way:
    job = order.job(own)
    found = way(own, kind, label, f"{job.gold:,} gold, {counted(job.months, 'month')}", order)
    if found.get("barred") == UNDER_WAY:
        return {**found, "hint": "under way", "house": False}
    return {**found, "house": job.house}


def to_recruit(own: Holdings, science: Lore) -> Way:
    order = Recruit.model_validate({"type": "recruit", "science": science})
    return commission(own, "Hire", f"Recruit for {science.title()}", order)


def to_build(own: Holdings, science: Lore) -> Way:
    return commission(own, "Build", f"Build {laboratory_name(own, science)}", Build(type="build", science=science))


def to_serve(own: Holdings) -> Way:
    gold = "as the GM says" if own.game.actor.refereed else f"{own.rules.disasters.service:,} gold"
    house = not own.game.actor.refereed and "service" in own.rules.disasters.house
    return {**way(own, "Serve", "Do the ruler’s service", gold, Serve(type="serve")), "house": house}


def _others(own: Holdings) -> list[Nation]:
    """Those who could answer: the host first, then neighbours, and among equals those with players."""
    near = own.game.terrain.lands[own.nation.land].neighbours
    found = (nation(own.game, land) for land in own.game.terrain.lands if land != own.side)
    peopled = (
        each
        for each in found
        if each.population and not each.resigned and (hosts(own.nation, each) or not each.steward)
    )
    return sorted(peopled, key=lambda each: (not hosts(own.nation, each), each.key not in near, not each.played))


def _pacts(own: Holdings, wanted: list[tuple[Nation, Terms, str]]) -> Iterator[Way]:
    """By grant, by trade and for a favour. Only those that could be agreed."""
    near, left = own.game.terrain.lands[own.nation.land].neighbours, {"Grant": FEW, "Trade": FEW + 1, "Favour": FEW - 1}
    for other, take, label in wanted:
        kind = "Grant" if hosts(own.nation, other) else "Trade" if other.key in near else "Favour"
        if not left[kind]:
            continue
        give = Terms(gold=worth(own.game, take)) if kind == "Trade" else Terms(favour=kind == "Favour")
        if any((pact.to, pact.take) == (other.key, take) for pact in pacts_of(own.game, own.side) if not pact.agreed):
            waiting = f"waiting for {other.name}"
            found = way(own, "Offered", label, waiting, Offer(type="offer", to=other.key, give=give, take=take))
            left[kind] -= 1
            yield {**found, "house": False, "barred": f"You are {waiting}. The offer can be withdrawn under Diplomacy."}
            continue
        price = "the ruler’s gift" if kind == "Grant" else give.words(own.game)
        price += ", if its player agrees" if other.played else ", at once"
        found = way(own, kind, label, price, Offer(type="offer", to=other.key, give=give, take=take))
        if "barred" not in found:
            left[kind] -= 1
            yield {**found, "house": found["house"] and kind == "Trade"}


def _label(own: Holdings, deposit: Deposit) -> str:
    return f"{deposit.name} of {nation(own.game, deposit.land).name}"


def _one_each(own: Holdings, deposits: list[Deposit]) -> list[tuple[Nation, Terms, str]]:
    """A nation's likeliest to be spared."""
    best = {each.land: each for each in sorted(deposits, key=lambda each: not each.food)}
    spared = [(other, best[other.key]) for other in _others(own) if other.key in best]
    return [(other, Terms(deposits=(each.id,)), _label(own, each)) for other, each in spared]


def to_access(own: Holdings, science: Lore) -> list[Way]:
    game = own.game
    fit = [each for land in game.terrain.lands for each in deposits_in(game, land) if science in each.sciences]
    ways = list(_pacts(own, _one_each(own, [each for each in fit if each.holder == each.land])))
    settling = {work.subject for work in own.works if work.task == "settlement"}
    ours = (each for each in fit if each.holder == own.side or each.land in settling)
    for land in dict.fromkeys(each.land for each in ours if own.cut_off(each)):
        order = Colonise(type="colonise", land=land, build="transport")
        ways.append(commission(own, "Build", f"Transport from {nation(game, land).name}", order))
    near = {each.land: each for each in fit if each.land in own.reach and each.holder != own.side}
    for land, deposit in near.items():
        if nation(game, land).empty and not nation(game, land).settler:
            ways.append(commission(own, "Settle", _label(own, deposit), Colonise(type="colonise", land=land)))
    ways += list(conquests(own, list(near.values())))[: FEW - 1]
    if (farm := game.find(Deposit, own.estate.books.farm)) and science in farm.sciences:
        for other in [each for each in own.idle_food if science not in each.sciences][:1]:
            change, freed = Farm(type="farm", feed=True, deposit=other.id), f"frees the {farm.name.lower()}"
            ways.insert(0, {**way(own, "Food", f"Eat from {described(game, other)}", freed, change), "house": False})
        ways.append(_go_hungry(own, f"Take {described(game, farm)} off food"))
    return ways


def conquests(own: Holdings, prizes: list[Deposit]) -> Iterator[Way]:
    """The weakest defenders first."""
    troops, devices = free_troops(own.game, own.nation), [each.id for each in arsenal(own)[:MOST_DEVICES]]
    for prize in sorted(prizes, key=lambda each: nation(own.game, each.holder).troops):
        order = Invade(type="invade", deposit=prize.id, troops=min(100, troops), devices=devices)
        hint = "a garrison" if ANCIENT in prize.sciences else "a garrison and a worker"
        found = way(own, "Conquest", _label(own, prize), hint, order)
        if "barred" not in found:
            yield {**found, "house": False}


def _go_hungry(own: Holdings, label: str) -> Way:
    return way(own, "Hunger", label, "income is halved", Farm(type="farm", feed=False))


def to_find_workers(own: Holdings, land: str, short: int, spare_at_home: int) -> list[Way]:
    game, home = own.game, own.nation.land
    if land != home and spare_at_home >= short:
        label = f"Send {counted(short, 'worker')} to {nation(game, land).name}"
        order = MoveWorkers(type="move_workers", land=land, count=short)
        return [way(own, "Move", label, f"{short * own.rules.economy.moving:,} gold", order)]
    short -= spare_at_home if land != home else 0
    lenders = [(other, min(short, spare_workers(game, other))) for other in _others(own)]
    wanted = [(other, Terms(workers=n), f"{counted(n, 'worker')} from {other.name}") for other, n in lenders if n]
    ways = list(_pacts(own, wanted))
    for site in own.footholds[1:]:
        if site != land and own.estate.books.workers[site][0]:
            back = MoveWorkers(type="move_workers", land=site, count=-1)
            label = f"Bring a worker home from {nation(game, site).name}"
            ways.append(way(own, "Move", label, f"{own.rules.economy.moving:,} gold", back))
    farm = game.find(Deposit, own.estate.books.farm)
    if farm and farm.access == "own":
        food = [each for key in game.terrain.lands[home].neighbours for each in deposits_in(game, key) if each.food]
        for found in list(_pacts(own, _one_each(own, [each for each in food if each.holder == each.land])))[:1]:
            ways.append({**found, "label": f"{found['label']}, to free your farmer"})
        ways.append(_go_hungry(own, "Take the farmer off the land"))
    return ways
