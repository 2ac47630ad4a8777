"""Beginning, restaffing and abandoning work on a device."""

from dataclasses import replace
from typing import Annotated, Any, Literal, cast, get_args

from pydantic import Field, StrictInt

from app.rules.command import Id, Odds
from app.rules.entries import Chance, Event, Result, counted, net
from app.rules.hand.rulings import ruled
from app.rules.hawkmoon.catalogue import Device, Science
from app.rules.hawkmoon.realm.books import ERRANDS, restaffed
from app.rules.hawkmoon.realm.errands import UNDER_WAY, require_room
from app.rules.hawkmoon.realm.estate import Scientist, Stocked, Task, Work
from app.rules.hawkmoon.realm.holdings import (
    Holdings,
    Order,
    change_estate,
    confide,
    device_of,
    full_catalogue,
    listed,
    pay,
)
from app.rules.hawkmoon.realm.muster import Choices, Pool, skill_in
from app.rules.hawkmoon.realm.nation import calendar, nation
from app.rules.hawkmoon.realm.planner import Plan, Requisite
from app.rules.hawkmoon.realm.tables import Lore, Realm, Ruling
from app.rules.hawkmoon.throws import throw
from app.rules.refusals import Malformed, Refusal

TASKS: tuple[Task, ...] = get_args(Task)
MOST_STOCK = 100
TITLES = {
    "research": "{} research",
    "manufacture": "{} manufacture",
    "refine": "{} refinement",
    "mass_production": "{} production line",
    "repair": "{} repair",
}


class PlanOdds(Odds):
    """Given whether or not the requisites are met."""

    ready: bool
    requisites: list[Requisite]
    months: int
    due: int
    """The calendar's month."""
    costs: list[tuple[int, float]]
    """Each sum of gold, with its chance."""


def wants_repair(game: Realm, stocked: Stocked) -> bool:
    """A repair reloads it too."""
    device = device_of(game, stocked.item.device)
    return stocked.item.needs_repair(device) or stocked.item.ammunition < stocked.item.capacity(device)


def _bar(own: Holdings, task: Task, device: Device) -> str:
    """Why there is no such work to be done on it, whatever the requisites."""
    design, best = own.design(device), own.rules.research.best_percent
    if not device.buildable:
        whose = "is the Balance’s: only the GM gives it, works it or takes it away"
        wraith = "is Wraith Folk work: it can be used, but never researched, copied or repaired"
        return f"The {device.name} {whose if device.gm_only else wraith}."
    if task not in ("manufacture", "repair") and any((w.task, w.subject) == (task, device.id) for w in own.works):
        return UNDER_WAY
    if task == "repair":
        return "" if _repairable(own, device) else f"No {device.name} in stock needs repair."
    if design is None:
        return "" if task == "research" else f"Research the {device.name} first."
    reasons = {
        "research": f"You can make the {device.name} already.",
        "manufacture": f"A stock holds {MOST_STOCK} devices." if len(own.stock) >= MOST_STOCK else "",
        "refine": "Its cost is as low as refinement can bring it." if design.percent <= best else "",
        "mass_production": "It is in mass production." if design.mass else "",
    }
    if task == "mass_production" and design.percent > best:
        return f"Mass production opens once refinement has brought the cost down to {best}%."
    if task in ("refine", "mass_production") and own.unit_cost(design) <= own.rules.research.least_cost:
        return f"No unit costs under {own.rules.research.least_cost} gold."
    return reasons[task]


def _repairable(own: Holdings, device: Device) -> list[Stocked]:
    ours = (each for each in own.stock if each.item.device == device.id and own.at_hand(each))
    return [each for each in ours if wants_repair(own.game, each)]


def open_tasks(own: Holdings, device: Device) -> list[Task]:
    return [task for task in TASKS if not _bar(own, task, device)]


class Begin(Order):
    """Begin work on a device. Its odds are the planner's checklist, and its choices the catalogue as you stand."""

    type: Literal["begin"]
    device: Id
    task: Task | None = Field(default=None, description="By default research, or manufacture if you have the design.")
    item: Id = Field(default="", description="Which to repair: by default, the first that needs it.")
    count: Annotated[StrictInt, Field(ge=1, le=10, description="How many to manufacture.")] = 1
    staff: dict[Science, Id] = Field(default={}, description="By science. The best free ones fill the rest.")
    deposits: dict[Lore, Id] = Field(default={}, description="The same.")

    def _task(self, own: Holdings, device: Device) -> Task:
        return self.task or ("manufacture" if own.design(device) else "research")

    def plan(self, own: Holdings) -> Plan:
        device = device_of(own.game, self.device)
        task = self._task(own, device)
        if bar := _bar(own, task, device):
            raise Refusal(bar)
        if (self.count > 1 and task != "manufacture") or (self.item and task != "repair"):
            raise Malformed("Only manufacture takes a count, and only repair an item.")
        if self.item and own.own(Stocked, self.item, "device") not in _repairable(own, device):
            raise Refusal(f"That is no {device.name} in need of repair.")
        return Plan(Pool.of(own), task, device, self.count, Choices(cast(dict[Lore, str], self.staff), self.deposits))

    def vet(self, own: Holdings) -> Plan:
        plan = self.plan(own)
        if unmet := plan.unmet():
            raise Refusal(f"{title_of(plan)} cannot begin: {listed(unmet)}.")
        require_room(own)
        return plan

    def odds(self, game: Realm) -> PlanOdds:
        plan = self.plan(self.holdings(game))
        requisites, d100 = plan.checklist(), game.rules.catalogue.d100
        rulings = ruled(game, plan.own.side) if plan.task in ("research", "refine") else []
        skill = plan.skill + net(rulings)
        chances = [Chance(label=grade, chance=chance) for grade, chance in d100.chances(skill).items()]
        if plan.task != "research":
            cheaper = Chance(label="cheaper, each month", chance=d100.passes(skill))
            chances = [cheaper] if plan.task == "refine" else []
        return PlanOdds(
            title=title_of(plan),
            modifiers=rulings,
            chances=chances,
            notes=[lack["text"] for each in requisites for lack in each["lacks"]],
            ready=all(each["met"] for each in requisites),
            requisites=requisites,
            months=plan.months,
            due=calendar(game).month + plan.delay + plan.months,
            costs=list(plan.costs.items()),
        )

    def choices(self, game: Realm) -> dict[str, Any]:
        """With no device named, only the catalogue."""
        own = self.holdings(game)
        pool = Pool.of(own)
        catalogue = {key: _standing(pool, each) for key, each in full_catalogue(game).devices.items()}
        if not self.device:
            return {"device": catalogue}
        device = device_of(game, self.device)
        task = self._task(own, device)
        plan = Plan(pool, task, device, 1, Choices(cast(dict[Lore, str], self.staff), self.deposits))
        return {
            "device": catalogue,
            "task": {"chosen": task, "each": {each: _bar(own, each, device) for each in TASKS}},
            "item": [each.id for each in _repairable(own, device)],
            "staff": {
                science: {
                    "chosen": plan.team.staff.get(science, ""),
                    "each": {each.id: f"{each.name}, {skill_in(each, science)}%" for each in pool.staff(science)},
                }
                for science in plan.need.sciences
            },
            "deposits": {
                science: {
                    "chosen": plan.team.deposits.get(science, ""),
                    "each": {
                        each.id: f"{each.name}, {nation(game, each.land).name}" for each in pool.deposits(science)
                    },
                }
                for science in plan.need.laboratories
                if plan.need.harvest or science not in plan.need.sciences
            },
        }

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        plan, table, today = self.vet(own), play.rules.research, calendar(play)
        rolls = [throw(play.dice, f"Funds, × {table.funds_unit}", table.funds)] if plan.task == "research" else []
        cost = rolls[0]["total"] * table.funds_unit if rolls else min(plan.costs)
        owed = max(0, cost - own.estate.gold)
        treasury = pay(play, own.side, cost - owed)
        change_estate(play, own.side, mutagen=own.estate.mutagen - plan.mutagen)
        work = Work(
            id=play.new_id(),
            side=own.side,
            order=own.next(Work),
            title=title_of(plan),
            task=plan.task,
            subject=plan.device.id,
            item=(self.item or _repairable(own, plan.device)[0].id) if plan.task == "repair" else "",
            count=self.count,
            begun=today.month,
            months=plan.months,
            cost=cost,
            owed=owed,
            team=plan.team,
        )
        play.put(work)
        due = f"{counted(work.months, 'month')}, due in {today.date(today.month + plan.delay + work.months)}"
        title = f"{own.nation.name}: {work.title} begins"
        event = Event(kind="project", title=title, text=f"{title}, for {cost:,} gold: {due}.", side=own.side)
        event["results"] = [Result(text="Treasury", track=treasury), Result(text=due)]
        if rolls:
            event.update({"rolls": rolls, "verdict": f"{cost:,} gold", "success": not owed})
        play.log(event, [own.side])


def title_of(plan: Plan) -> str:
    return TITLES[plan.task].format(plan.device.name) + (f" × {plan.count}" if plan.count > 1 else "")


def _standing(pool: Pool, device: Device) -> dict[str, Any]:
    own, design = pool.own, pool.own.design(device)
    found: dict[str, Any] = {"name": device.name, "under_way": any(work.subject == device.id for work in own.works)}
    if design:
        found |= {"cost": own.unit_cost(design), "percent": design.percent, "mass": design.mass}
    if device.buildable:
        plan = Plan(pool, "manufacture" if design else "research", device, 1, Choices())
        lacks = plan.unmet()
        found |= {"designed": bool(design), "lacks": lacks, "lacking": len(lacks), "months": plan.months}
    return found


class Restaff(Order):
    """Give one science of a running project to another scientist. It keeps the share that is done."""

    type: Literal["restaff"]
    work: Id
    science: Science
    scientist: Id

    def vet(self, own: Holdings) -> Work:
        work, scientist = own.own(Work, self.work, "work"), own.own(Scientist, self.scientist, "scientist")
        if work.task in ERRANDS or self.science not in device_of(own.game, work.subject).sciences:
            raise Refusal(f"{work.title} has no need of {self.science.title()}.")
        if scientist not in Pool(own, "", [each for each in own.works if each != work], []).staff(self.science):
            raise Refusal(f"{scientist.name} is busy, or not skilled enough in {self.science.title()}.")
        return work

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        work = self.vet(own)
        team = replace(work.team, staff=work.team.staff | {self.science: self.scientist})
        work = play.put(restaffed(own, work, team))
        name, left = play.get(Scientist, self.scientist).name, counted(work.months - work.done, "month")
        confide(play, own.side, f"{name} takes {self.science.title()} in {work.title}, which has {left} to go.")


def to_go_on(own: Holdings, work: Work) -> list[Requisite]:
    """For work that is begun and paid for: the unmet requisites that there is a way to meet."""
    pool = Pool.for_work(own, own.estate.books.farm, own.works, own.works.index(work))
    plan = Plan(pool, cast(Task, work.task), device_of(own.game, work.subject), work.count, Choices(), work.team)
    found = [{**each, "lacks": [lack for lack in each["lacks"] if lack["ways"]]} for each in plan.checklist()]
    return [cast(Requisite, each) for each in found if each["lacks"]]


class Abandon(Order):
    """Give up a piece of work, and lose what it cost. Its choices say how a stalled one could go on instead."""

    type: Literal["abandon"]
    work: Id

    def vet(self, own: Holdings) -> Work:
        work = own.own(Work, self.work, "work")
        # Or a dear roll for funds could be walked away from.
        if work.owed:
            raise Refusal(f"{work.owed:,} gold is still owed for it. It can be abandoned once that is paid.")
        return work

    def choices(self, game: Realm) -> dict[str, Any]:
        """The other choice: to get it what it lacks."""
        own = self.holdings(game)
        work = own.own(Work, self.work, "work")
        return {} if work.task in ERRANDS else {"requisites": to_go_on(own, work)}

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        work = self.vet(own)
        play.remove(work)
        confide(play, own.side, f"{work.title} is abandoned.")
