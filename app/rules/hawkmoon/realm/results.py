"""What happens when a piece of work has had its months: the roll, the device, or a disaster."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar, cast

from app.rules.entries import Event, Result, Roll, counted, modifier, net
from app.rules.geometry.plane import Point
from app.rules.hand.rulings import ruled, spend
from app.rules.hawkmoon.catalogue import Device, Flaw, Science
from app.rules.hawkmoon.d100 import Rolled
from app.rules.hawkmoon.realm.estate import Design, Laboratory, Scientist, Setback, Stocked, Work
from app.rules.hawkmoon.realm.holdings import (
    Holdings,
    change_estate,
    change_nation,
    device_of,
    full_catalogue,
    listed,
)
from app.rules.hawkmoon.realm.muster import weakest
from app.rules.hawkmoon.realm.nation import Court, calendar, deposits_in, nation
from app.rules.hawkmoon.realm.tables import ANCIENT, QUARTER, Lore, Ruling
from app.rules.hawkmoon.stock import new_item, roll_flaws
from app.rules.hawkmoon.throws import throw

T = TypeVar("T")


class Report:
    """One entry of the log, for the side whose work it was."""

    def __init__(self, play: Ruling, work: Work) -> None:
        self.play, self.work, self.own = play, work, Holdings(play, work.side)
        self.rolls: list[Roll] = []
        self.results: list[Result] = []
        self.check: Rolled | None = None

    def say(self, text: str, *, house: bool = False) -> None:
        self.results.append(Result(text=text, house=True) if house else Result(text=text))

    def throw(self, label: str, dice: str) -> int:
        self.rolls.append(throw(self.play.dice, label, dice))
        return self.rolls[-1]["total"]

    def pick(self, label: str, among: Sequence[T]) -> T:
        return among[self.throw(label, f"1D{len(among)}") - 1 if len(among) > 1 else 0]

    def roll(self) -> Rolled:
        skill, science = weakest(self.own, self.work.team)
        rulings = ruled(self.play, self.work.side)
        spend(self.play, rulings)
        self.check = self.play.rules.catalogue.d100.roll(self.play.dice, science.title(), skill + net(rulings))
        if rulings:
            self.check.roll["modifiers"] = [modifier(science.title(), skill), *rulings]
        self.rolls.append(self.check.roll)
        return self.check

    def send(self) -> None:
        title = f"{self.own.nation.name}: {self.work.title}, {calendar(self.play).date()}"
        verdict = f" {self.check.grade.capitalize()}." if self.check else ""
        text = f"{title}.{verdict} " + " ".join(f"{result['text']}." for result in self.results)
        event = Event(kind="project", title=title, text=text, side=self.work.side, results=self.results)
        if self.check:
            event.update({"rolls": self.rolls, "verdict": self.check.grade, "success": self.check.passed})
        elif self.rolls:
            event.update({"rolls": self.rolls, "verdict": self.rolls[0]["label"], "success": True})
        self.play.log(event, [self.work.side])


def complete(play: Ruling, work: Work) -> None:
    report = Report(play, work)
    play.remove(work)
    FINISHES[work.task](report)
    report.send()


def add_to_stock(play: Ruling, side: str, device: Device, flaws: Sequence[Flaw] = ()) -> None:
    key, order = play.new_id(), Holdings(play, side).next(Stocked)
    play.put(Stocked(id=key, side=side, order=order, title=device.name, item=new_item(key, device, flaws)))


def add_laboratory(play: Ruling, side: str, science: Lore) -> Laboratory:
    title, order = play.rules.laboratories[science].name.capitalize(), Holdings(play, side).next(Laboratory)
    return play.put(Laboratory(id=play.new_id(), side=side, order=order, title=title, science=science))


def add_scientist(play: Ruling, side: str, name: str, wits: tuple[int, int], skills: dict[Science, int]) -> None:
    """`wits` are INT and POW. They stand in rows beside the court."""
    order = Holdings(play, side).next(Scientist)
    x, y = next(court.position for court in play.all(Court) if court.side == side)
    at: Point = (min(play.terrain.width, x + 62 + 34 * (order % 5)), max(0, y + 6 - 46 * (order // 5 % 4)))
    key = play.new_id()
    play.put(Scientist(id=key, side=side, order=order, name=name, position=at, int=wits[0], pow=wits[1], skills=skills))


def keep_design(play: Ruling, own: Holdings, design: Design) -> Design:
    return play.put(design if design.id else replace(design, id=play.new_id(), order=own.next(Design)))


def _design(report: Report) -> tuple[Device, Design]:
    device = device_of(report.play, report.work.subject)
    return device, cast(Design, report.own.design(device))


def _research(report: Report) -> None:
    play, work, table = report.play, report.work, report.play.rules.research
    check, device = report.roll(), device_of(play, work.subject)
    if not check.passed:
        report.say(f"{counted(work.months, 'month')} and {work.cost:,} gold are lost, and it must start again")
        if check.grade == "fumble":
            DISASTERS[report.pick("Disaster", play.rules.disasters.table)](report)
        return
    critical = check.grade == "critical"
    count = 0 if critical else report.throw("Complications", table.complications)
    flaws, rolls = roll_flaws(full_catalogue(play), device, play.dice, count)
    report.rolls += rolls
    percent = table.critical_percent if critical else table.success_percent
    design = Design(id="", side=work.side, device=device.id, first_cost=work.cost, percent=percent, flaws=flaws)
    keep_design(play, report.own, design)
    add_to_stock(play, work.side, device, flaws)
    report.say(f"The first {device.name} is in stock")
    for flaw in flaws:
        report.say(f"Complication: {flaw.name}", house=flaw.house)
    house = critical and "critical_percent" in table.house
    report.say(f"Further units cost {report.own.unit_cost(design):,} gold", house=house)


def _refine(report: Report) -> None:
    (_, design), table = _design(report), report.play.rules.research
    if report.roll().passed:
        design = report.play.put(replace(design, percent=max(table.best_percent, design.percent - table.step_percent)))
        report.say(f"A unit now costs {report.own.unit_cost(design):,} gold")
    else:
        report.say("The month is lost")
    if design.percent > table.best_percent and report.own.unit_cost(design) > table.least_cost:
        report.play.put(replace(report.work, done=0, begun=calendar(report.play).month))


def _manufacture(report: Report) -> None:
    device, design = _design(report)
    for _ in range(report.work.count):
        add_to_stock(report.play, report.work.side, device, design.flaws)
    report.say(f"Added to the stock: {report.work.count} × {device.name}")


def _mass_production(report: Report) -> None:
    design = keep_design(report.play, report.own, replace(_design(report)[1], mass=True))
    report.say(f"In mass production, a unit costs {report.own.unit_cost(design):,} gold")


def _repair(report: Report) -> None:
    stocked = report.play.get(Stocked, report.work.item)
    item = stocked.item.repaired().reloaded(device_of(report.play, report.work.subject))
    report.play.put(replace(stocked, item=item))
    report.say(f"The {stocked.title} is mended and fully loaded")


def _laboratory(report: Report) -> None:
    built = add_laboratory(report.play, report.work.side, cast(Lore, report.work.subject))
    report.say(f"The {built.title.lower()} is open")


def _recruit(report: Report) -> None:
    table, science = report.play.rules.recruits, cast(Science, report.work.subject)
    skill = report.throw(science.title(), table.skill)
    wits = report.throw("INT", table.int), report.throw("POW", table.pow)
    name = " ".join(
        names[report.play.dice.roll(1, len(names))[0] - 1] for names in (table.first_names, table.last_names)
    )
    add_scientist(report.play, report.work.side, name, wits, {science: skill})
    report.say(f"{name} joins the staff: {science.title()} {skill}%, INT {wits[0]}, POW {wits[1]}", house=table.house)


def _settlement(report: Report) -> None:
    play, side, land = report.play, report.work.side, nation(report.play, report.work.subject)
    if land.settler or not land.empty:
        report.say(f"Others have settled {land.name} first")
        return
    change_nation(play, land.key, settler=side)
    for deposit in deposits_in(play, land.key):
        play.put(replace(deposit, holder=side, access="settlement"))
    play.log(Event(kind="contact", text=f"{report.own.nation.name} settles {land.name}.", side=side))
    report.say("Its deposits are yours, to be harvested by workers sent there, once there is transport")


def _transport(report: Report) -> None:
    change_nation(report.play, report.work.subject, transport=True)
    report.say("The way is open")


FINISHES: dict[str, Callable[[Report], None]] = {
    "research": _research,
    "refine": _refine,
    "manufacture": _manufacture,
    "mass_production": _mass_production,
    "repair": _repair,
    "laboratory": _laboratory,
    "recruit": _recruit,
    "settlement": _settlement,
    "transport": _transport,
}


def _set_back(report: Report, text: str, things: Sequence[str], months: int) -> None:
    today, side = calendar(report.play), report.work.side
    start = -(-today.month // QUARTER) * QUARTER
    text, key, order = f"{text} until {today.date(start + months)}", report.play.new_id(), report.own.next(Setback)
    report.play.put(
        Setback(id=key, side=side, order=order, text=text, things=tuple(things), start=start, until=start + months)
    )
    report.say(f"Disaster: {text}")


def _fire(report: Report) -> None:
    used = [key for _, key in sorted(report.work.team.laboratories.items())]
    burnt = report.play.get(Laboratory, report.pick("Which laboratory", used))
    report.play.remove(burnt)
    report.say(f"Disaster: the {burnt.title.lower()} burns down")


def _waste(report: Report) -> None:
    deposits = [key for science, key in sorted(report.work.team.deposits.items()) if science != ANCIENT]
    months = report.play.rules.disasters.waste_months
    _set_back(report, "wasted materials leave its deposits with nothing to give", deposits, months)


def _explosion(report: Report) -> None:
    play, dead = report.play, []
    for scientist in (each for each in report.own.scientists if each.id in report.work.team.ids()):
        save = play.rules.catalogue.d100.roll(play.dice, scientist.name, scientist.pow * play.rules.disasters.pow_times)
        report.rolls.append(save.roll)
        if not save.passed:
            play.remove(scientist)
            dead.append(scientist.name)
    report.say(f"Disaster: an explosion kills {listed(dead) or 'nobody'}")


def _gas(report: Report) -> None:
    _set_back(report, "gas keeps the workers away", (), report.play.rules.disasters.gas_months)


def _contamination(report: Report) -> None:
    months = report.throw("Months of cleaning", report.play.rules.disasters.contamination)
    _set_back(report, "its laboratories are contaminated", sorted(report.work.team.laboratories.values()), months)


def _halt(report: Report) -> None:
    change_estate(report.play, report.work.side, halted=True)
    report.say("Disaster: the ruler halts all work until a service is done")


DISASTERS: dict[str, Callable[[Report], None]] = {
    "fire": _fire,
    "waste": _waste,
    "explosion": _explosion,
    "gas": _gas,
    "contamination": _contamination,
    "halt": _halt,
}
