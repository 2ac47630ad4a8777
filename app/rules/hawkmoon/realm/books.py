"""After anything has changed: who is fed, what work can go on, and what the books now say."""

from collections import Counter
from dataclasses import replace
from typing import cast

from app.rules.entries import Modifier, counted, modifier, nonzero
from app.rules.hawkmoon.realm.estate import Books, Task, Team, Work
from app.rules.hawkmoon.realm.holdings import Holdings, change_estate, confide, device_of, listed, pay
from app.rules.hawkmoon.realm.muster import Choices, Pool, farmer, harvesters, months_for, need_of
from app.rules.hawkmoon.realm.nation import Deposit, calendar, described, garrisons, nation, rightful
from app.rules.hawkmoon.realm.pacts import pacts_of
from app.rules.hawkmoon.realm.tables import ANCIENT, Ruling

ERRANDS = ("laboratory", "recruit", "settlement", "transport")


def balance(play: Ruling, side: str) -> bool:
    """Says whether anything has newly stalled."""
    own = Holdings(play, side)
    _call_workers_home(play, own)
    own = Holdings(play, side)
    farm, works = _share_out(play, own, [_paid(play, work) for work in own.works])
    changed = [(before, play.put(now)) for before, now in zip(own.works, works, strict=True) if now != before]
    stalls = [_report(play, before, now) for before, now in changed]
    books = _books(own, farm, works)
    if books.fed != own.estate.books.fed:
        hunger = "The people go unfed, and income is halved. Farm, or trade for food."
        confide(play, side, "The people are fed again." if books.fed else hunger, "note" if books.fed else "loss")
    if books != own.estate.books:
        change_estate(play, side, books=books)
    return any(stalls)


def _share_out(play: Ruling, own: Holdings, works: list[Work]) -> tuple[Deposit | None, list[Work]]:
    """The people first, then the oldest work. What one lets go another may want, so it goes round until none does."""
    for _ in range(len(works) + 2):
        before, farm = list(works), _farm(own, works)
        for place, work in enumerate(before):
            if work.task not in ERRANDS:
                works[place] = _manned(play, own, Pool.for_work(own, farm.id if farm else "", works, place), work)
        if works == before:
            break
    return farm, works


def give_up(play: Ruling, deposit: Deposit) -> None:
    holder, access = rightful(play, deposit)
    play.put(replace(deposit, holder=holder, access=access))


def unguarded(play: Ruling, key: str) -> list[str]:
    """Give up what there are no longer troops to guard, and say so."""
    lost = garrisons(play, key)[nation(play, key).troops :]
    for deposit in lost:
        give_up(play, deposit)
    return [f"{nation(play, key).name} has no troop left to guard {described(play, each)}" for each in lost]


def _call_workers_home(play: Ruling, own: Holdings) -> None:
    """From lands that are lost, and when there are fewer in all than had been sent."""
    abroad, spare = {}, max(0, own.all_workers)
    for land, count in sorted(own.estate.abroad.items()):
        if land in own.footholds[1:] and min(count, spare):
            abroad[land] = min(count, spare)
            spare -= abroad[land]
    if abroad != own.estate.abroad:
        gone = sum(own.estate.abroad.values()) - sum(abroad.values())
        change_estate(play, own.side, abroad=abroad)
        confide(play, own.side, f"{counted(gone, 'worker')} abroad must leave.")


def _farm(own: Holdings, works: list[Work]) -> Deposit | None:
    """Unless the ruler has chosen, food that is traded in is eaten first, since that frees a worker."""
    if own.nation.apart or not own.estate.farming:
        return None
    busy = set[str]().union(*(work.team.ids() for work in works))
    idle = (each for each in own.deposits if each.food and each.id not in busy and not own.cut_off(each))
    farms = [each for each in idle if farmer(own, each) <= own.workers()]
    farms.sort(key=lambda each: (each.id != own.estate.larder, farmer(own, each).total(), len(each.sciences)))
    return next(iter(farms), None)


def _paid(play: Ruling, work: Work) -> Work:
    if work.owed and (gold := min(work.owed, Holdings(play, work.side).estate.gold)):
        pay(play, work.side, gold)
        return replace(work, owed=work.owed - gold)
    return work


def _manned(play: Ruling, own: Holdings, pool: Pool, work: Work) -> Work:
    """What it has lost is made good from whatever is idle."""
    need = need_of(own, cast(Task, work.task), device_of(play, work.subject))
    team = pool.muster(need, work.team, Choices())
    stalled = pool.lacks(need, team)
    now = calendar(play).month
    stalled += [each.text for each in own.setbacks if each.start <= now < each.until and touches(each.things, team)]
    stalled += ["its funds are not yet paid in full"] if work.owed else []
    return replace(restaffed(own, work, team), stalled=tuple(stalled))


def touches(things: tuple[str, ...], team: Team) -> bool:
    return not team.ids().isdisjoint(things) if things else bool(team.deposits.keys() - {ANCIENT})


def restaffed(own: Holdings, work: Work, team: Team) -> Work:
    """A new staff works at its own pace, from the same share done."""
    device = device_of(own.game, work.subject)
    if team.staff == work.team.staff or len(team.staff) < len(device.sciences):
        return replace(work, team=team)
    months = months_for(own, need_of(own, cast(Task, work.task), device), device, team, work.count)
    return replace(work, team=team, months=months, done=work.done * months // work.months)


def _report(play: Ruling, before: Work, now: Work) -> bool:
    date = calendar(play).date()
    if set(now.stalled) - set(before.stalled):
        confide(play, now.side, f"{now.title} stalls in {date}: {listed(list(now.stalled))}.", "loss")
        return True
    if before.stalled and not now.stalled:
        confide(play, now.side, f"{now.title} goes on in {date}.")
    elif now.team != before.team and not now.stalled:
        confide(play, now.side, f"{now.title} makes good a loss from what was idle, and goes on.")
    return False


def _books(own: Holdings, farm: Deposit | None, works: list[Work]) -> Books:
    uses = {farm.id: "Food"} if farm else {}
    busy = farmer(own, farm)
    for work in works:
        uses |= dict.fromkeys(work.team.ids(), work.title)
        busy += harvesters(own, work.team)
    workers: Counter[str] = own.workers()
    fed = farm is not None or not own.nation.population
    return Books(
        farm=farm.id if farm else "",
        fed=fed,
        income=tuple(_income(own, fed=fed)),
        workers={land: (max(0, workers[land] - busy[land]), max(0, workers[land])) for land in own.footholds},
        uses=uses,
        renown=tuple(renown(own)),
    )


def _income(own: Holdings, *, fed: bool) -> list[Modifier]:
    table = own.rules.economy
    taxes = own.nation.population * table.population_income
    mines = sum(not each.borrowed for each in own.deposits) * table.deposit_income
    earned = taxes + mines
    rents = sum(pact.rent_to(own.side) for pact in pacts_of(own.game, own.side) if pact.agreed)
    return nonzero(
        modifier("Private means", table.private_means if own.nation.apart else 0, house=table.house),
        modifier("Taxes", taxes, house=table.house),
        modifier("Deposits", mines, house=table.house),
        modifier("Hunger", 0 if fed else earned // table.hunger_divisor - earned, house=table.house),
        modifier("Upkeep", -table.upkeep * (len(own.scientists) + len(own.laboratories)), house=table.house),
        modifier("Pacts", rents),
    )


def renown(own: Holdings) -> list[Modifier]:
    table = own.rules.renown
    counts = {
        "Discoveries": table.discovery * sum(each.discovered for each in own.designs.values()),
        "Working devices": table.device * min(table.most_devices, len(own.working())),
        "Conquests and settlements": table.deposit * sum(each.outpost for each in own.deposits),
        "Broken word": table.broken_word * own.nation.broken_words,
    }
    return nonzero(*(modifier(name, points, house=table.house) for name, points in counts.items()))
