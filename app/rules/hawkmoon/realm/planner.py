"""The seven requisites of a project, as a checklist."""

from collections.abc import Callable
from functools import cached_property

from typing_extensions import TypedDict

from app.rules.entries import counted, net
from app.rules.hawkmoon.catalogue import Device
from app.rules.hawkmoon.realm.books import touches
from app.rules.hawkmoon.realm.estate import Errand, Laboratory, Scientist, Task, Team
from app.rules.hawkmoon.realm.holdings import listed, sentence
from app.rules.hawkmoon.realm.muster import (
    HALTED,
    Choices,
    Pool,
    best_int,
    laboratory_name,
    missing_deposits,
    missing_laboratories,
    months_for,
    need_of,
    skill_in,
    weakest,
)
from app.rules.hawkmoon.realm.nation import Deposit, calendar, described, nation
from app.rules.hawkmoon.realm.research import funds
from app.rules.hawkmoon.realm.tables import ANCIENT, Lore
from app.rules.hawkmoon.realm.ways import Way, to_access, to_build, to_find_workers, to_recruit, to_serve


class Lack(TypedDict):
    text: str
    ways: list[Way]


class Requisite(TypedDict):
    name: str
    met: bool
    text: str
    """What it takes, and what there is."""
    house: bool
    lacks: list[Lack]


class Plan:
    """A project as it would begin now, or go on with what it has `held`."""

    def __init__(
        self, pool: Pool, task: Task, device: Device, count: int, chosen: Choices, held: Team | None = None
    ) -> None:
        self.own, self.pool = pool.own, pool
        self.task, self.device, self.count, self.chosen = task, device, count, chosen
        self.need = need_of(self.own, task, device)
        self.team = (
            pool.best(self.need)
            if (held, chosen) == (None, Choices())
            else pool.muster(self.need, held or Team(), chosen)
        )
        self.staffed = len(self.team.staff) == len(self.need.sciences)

    @cached_property
    def costs(self) -> dict[int, float]:
        """The chance of each."""
        own, design = self.own, self.own.design(self.device)
        if self.task == "research":
            return funds(own.rules.research)
        unit = own.unit_cost(design) if design and self.task == "manufacture" else 0
        return {(unit + own.rules.jobs[self.task].gold) * self.count: 1}

    @property
    def mutagen(self) -> int:
        return self.device.mutagen * self.count if self.task in ("research", "manufacture") else 0

    @cached_property
    def months(self) -> int:
        """With posts unfilled, as if each went to someone new and no cleverer. With no staff at all, 0."""
        return months_for(self.own, self.need, self.device, self.team, self.count) if self.team.staff else 0

    @property
    def delay(self) -> int:
        """Months until the last disaster that touches it is over."""
        now = calendar(self.own.game).month
        return max((each.until - now for each in self.own.setbacks if touches(each.things, self.team)), default=0)

    @property
    def skill(self) -> int:
        """A post unfilled counts as the least skill that could fill it."""
        return weakest(self.own, self.team)[0] if self.staffed else self.own.rules.research.least_skill

    def unmet(self) -> list[str]:
        """In words, and quicker than the checklist."""
        estate, lacks = self.own.estate, self.pool.lacks(self.need, self.team)
        if estate.gold < min(self.costs):
            lacks.append(f"it takes at least {min(self.costs):,} gold")
        if estate.mutagen < self.mutagen:
            lacks.append(f"it takes {counted(self.mutagen, 'Mutagen Point')}")
        return lacks

    def checklist(self) -> list[Requisite]:
        parts: dict[str, Callable[[], tuple[str, list[Lack]]]] = {
            "Staff": self._staff,
            "Laboratories": self._laboratories,
            "Resources": self._resources,
            "Time": self._time,
            "Funds": self._funds,
            "The roll": self._roll,
            "Workers": self._workers,
        }
        house = ("Time", "Funds") if self.task != "research" and self.own.rules.jobs[self.task].house else ()
        found = ((name, *part()) for name, part in parts.items())
        return [
            Requisite(name=name, met=not lacks, text=text, house=name in house, lacks=lacks)
            for name, text, lacks in found
        ]

    def _coming(self, task: Errand, science: Lore) -> str:
        today = calendar(self.own.game)
        left = [work.months - work.done for work in self.own.works if (work.task, work.subject) == (task, science)]
        return f" One is due in {today.date(today.month + min(left))}." if left else ""

    def _staff(self) -> tuple[str, list[Lack]]:
        own, least, lacks = self.own, self.own.rules.research.least_skill, []
        for science in (each for each in self.need.sciences if each not in self.team.staff):
            busy = [each.name for each in self.pool.qualified(science) if each.id in self.pool.busy]
            text = f"Nobody has {least}% in {science.title()}."
            if science in self.chosen.staff:
                text = f"The scientist chosen for {science.title()} is busy, or has under {least}%."
            elif busy:
                text = f"{listed(busy)} could take {science.title()}, but for other work."
            coming = self._coming("recruit", science)
            lacks.append(Lack(text=text + coming, ways=[] if coming else [to_recruit(own, science)]))
        posts: dict[str, list[str]] = {}
        for science, key in self.team.staff.items():
            posts.setdefault(key, []).append(f"{science.title()} {skill_in(own.game.get(Scientist, key), science)}%")
        have = "; ".join(f"{own.game.get(Scientist, key).name}, {listed(skills)}" for key, skills in posts.items())
        return (f"{have}." if have else f"{least}% or more in each science."), lacks

    def _laboratories(self) -> tuple[str, list[Lack]]:
        own, lacks = self.own, []
        for science in missing_laboratories(self.need, self.team):
            name = own.rules.laboratories[science].name
            taken = any(each.science == science for each in own.all(Laboratory))
            text = f"Every {name} is in use." if taken else f"You have no {name}."
            coming = self._coming("laboratory", science)
            ways = [] if coming else [to_build(own, science)]
            if science == ANCIENT:
                text += " An idle Ancient deposit would count as one."
                ways = to_access(own, science) + ways
            lacks.append(Lack(text=text + coming, ways=ways))
        text = sentence(listed([laboratory_name(own, science) for science in self.need.laboratories]))
        if self.need.installation:
            text = f"{text[:-1]}, since the technology is {'foreign' if self.device.home else 'lost'}."
        if ANCIENT in self.team.deposits:
            text += " " + sentence(f"{self._described(ANCIENT)} will do for the last")
        return text, lacks

    def _described(self, science: Lore) -> str:
        return described(self.own.game, self.own.game.get(Deposit, self.team.deposits[science]))

    def _resources(self) -> tuple[str, list[Lack]]:
        own, lacks = self.own, []
        for science in missing_deposits(self.need, self.team):
            held = [each for each in own.deposits if science in each.sciences]
            text = f"You hold no deposit for {science.title()}."
            if science in self.chosen.deposits:
                text = f"The deposit chosen for {science.title()} is not free for it."
            elif held:
                why = "; ".join(f"{described(own.game, each)}: {self._kept_from(each, science)}" for each in held)
                text = f"No deposit is free for {science.title()} ({why})."
            lacks.append(Lack(text=text, ways=to_access(own, science)))
        if own.estate.mutagen < self.mutagen:
            lacks.append(Lack(text=f"You have {counted(own.estate.mutagen, 'Mutagen Point')}: ask the GM.", ways=[]))
        parts = [f"{self._described(each)} for {each.title()}" for each in self.team.deposits if each != ANCIENT]
        parts += [counted(self.mutagen, "Mutagen Point")] if self.mutagen else []
        wanted = "one Resource Point for each science" if self.need.harvest else "none are needed"
        return sentence(listed(parts) or wanted), lacks

    def _kept_from(self, deposit: Deposit, science: Lore) -> str:
        if deposit.id in self.pool.busy:
            return "food" if deposit.id == self.own.estate.books.farm else "other work"
        if self.own.cut_off(deposit):
            return "no transport"
        return "its land yields no more" if self.pool.at_ceiling(deposit, science) else "this project’s other science"

    def _time(self) -> tuple[str, list[Lack]]:
        own, table, today = self.own, self.own.rules.research, calendar(self.own.game)
        base = table.known_months if self.need.known else table.new_months
        text = f"{counted(self.months, 'month')}" if self.months else "It depends on the staff"
        if self.task == "research":
            text += f": {base} − INT{f' {best_int(own, self.team)}' if self.team.staff else ''}"
            text += f", as the technology is {'known' if self.need.known else 'new'} here"
        if self.task == "refine":
            text = "A month for each roll, until the cost is at its lowest"
        elif self.team.lone:
            text += f", × {table.lone_factor} until each science has a scientist of its own"
        text += f". It must first wait {counted(self.delay, 'month')}, after the disaster." if self.delay else "."
        if today.month + self.delay + self.months > today.end:
            text += f" That is past the end, in {today.date(today.end)}."
        return text, [Lack(text=sentence(HALTED), ways=[to_serve(own)])] if own.estate.halted else []

    def _funds(self) -> tuple[str, list[Lack]]:
        estate, table, least = self.own.estate, self.own.rules.research, min(self.costs)
        text = f"{least:,} gold" if least else "No gold"
        if self.task == "research":
            text = f"{table.funds} × {table.funds_unit} gold, rolled and paid as it begins"
        text += f". The treasury has {estate.gold:,}."
        if estate.gold >= least:
            if over := sum(chance for cost, chance in self.costs.items() if cost > estate.gold):
                text += f" There is a {over:.0%} chance that it costs more, and waits until the rest is paid."
            return text, []
        short, income = least - estate.gold, net(estate.books.income)
        saving = f"Your income covers that in {counted(-(-short // income), 'quarter')}." if income > 0 else ""
        text_of_lack = (
            f"You are at least {short:,} short. {saving or 'You have no income: end a pact, or ask for gold.'}"
        )
        return text, [Lack(text=text_of_lack, ways=[])]

    def _roll(self) -> tuple[str, list[Lack]]:
        if self.task not in ("research", "refine"):
            return "None is needed.", []
        when = "Each month" if self.task == "refine" else "Once, at the end"
        if not self.staffed:
            return f"{when}, against the weakest science.", [Lack(text="It needs the staff first.", ways=[])]
        skill, science = weakest(self.own, self.team)
        return f"{when}, against the weakest science: {science.title()} {skill}%.", []

    def _workers(self) -> tuple[str, list[Lack]]:
        own, home, free = self.own, self.own.nation.land, self.pool.workers
        wanted = self.pool.hands(self.need, self.team)
        lacks = []
        for land, short in (wanted - free).items():
            are = "is" if free[land] == 1 else "are"
            text = f"It needs {counted(wanted[land], 'worker')} in {nation(own.game, land).name}"
            ways = to_find_workers(own, land, short, max(0, free[home] - wanted[home]))
            lacks.append(Lack(text=f"{text}, where {free[land]} {are} free.", ways=ways))
        text = f"One for each Resource Point harvested: {wanted.total()} in all. You have {free.total()} free."
        return (text if wanted.total() else "None are needed."), lacks
