"""Finding a project its staff, laboratories, deposits and workers among those that nothing else has."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import TypeVar

from app.rules.entries import counted
from app.rules.hawkmoon.catalogue import Device
from app.rules.hawkmoon.realm.estate import Invention, Scientist, Task, Team, Work
from app.rules.hawkmoon.realm.holdings import Holdings, with_article
from app.rules.hawkmoon.realm.nation import Deposit, nation
from app.rules.hawkmoon.realm.research import research_months
from app.rules.hawkmoon.realm.tables import ANCIENT, Lore

T = TypeVar("T")
HALTED = "the ruler has halted all work until a service is done"
SHORTLIST = 5
"""Of each science's candidates, how many are tried in every combination."""


@dataclass(frozen=True, kw_only=True)
class Need:
    task: Task
    sciences: tuple[Lore, ...]
    known: bool
    """The nation has the technology."""
    installation: bool
    harvest: bool

    @property
    def laboratories(self) -> tuple[Lore, ...]:
        return (*self.sciences, ANCIENT) if self.installation else self.sciences


def need_of(own: Holdings, task: Task, device: Device) -> Need:
    known = device.at_home_in(own.nation.land) or own.design(device) is not None
    invention = own.game.find(Invention, device.id)
    installation = not known and (invention is None or invention.installation)
    return Need(task=task, sciences=device.sciences, known=known, installation=installation, harvest=task != "repair")


def skill_in(scientist: Scientist, science: Lore) -> int:
    return 0 if science == "ancient" else scientist.skills.get(science, 0)


def weakest(own: Holdings, team: Team) -> tuple[int, Lore]:
    """The skill that is rolled against, and its science."""
    return min((skill_in(own.game.get(Scientist, key), science), science) for science, key in team.staff.items())


def best_int(own: Holdings, team: Team) -> int:
    return max(own.game.get(Scientist, key).int for key in team.staff.values())


def months_for(own: Holdings, need: Need, device: Device, team: Team, count: int) -> int:
    """There must be somebody on the staff."""
    rules, design = own.rules, own.design(device)
    if need.task == "research":
        return research_months(rules.research, best_int(own, team), known=need.known, lone=team.lone)
    job = rules.jobs["mass_unit" if need.task == "manufacture" and design and design.mass else need.task]
    return job.months * count * (rules.research.lone_factor if team.lone and need.task != "refine" else 1)


def farmer(own: Holdings, farm: Deposit | None) -> Counter[str]:
    """Food that is traded in takes none of one's own workers."""
    return Counter([own.site(farm)] if farm and not farm.borrowed else [])


def harvesters(own: Holdings, team: Team) -> Counter[str]:
    harvested = (own.game.find(Deposit, key) for science, key in team.deposits.items() if science != ANCIENT)
    return Counter(own.site(deposit) for deposit in harvested if deposit)


@dataclass(frozen=True)
class Choices:
    """Who and what a player has picked, by science."""

    staff: Mapping[Lore, str] = field(default_factory=dict)
    deposits: Mapping[Lore, str] = field(default_factory=dict)


class Pool:
    """What is left once the people are fed and other work has what it holds."""

    def __init__(self, own: Holdings, farm: str, others: Collection[Work], ahead: Collection[Work]) -> None:
        """Those `ahead` have first call on the workers."""
        self.own = own
        self.busy = {farm}.union(*(work.team.ids() for work in others))
        self._spoilt = {key for setback in own.setbacks for key in setback.things}
        self.workers = own.workers() - farmer(own, own.game.find(Deposit, farm))
        for work in ahead:
            self.workers -= harvesters(own, work.team)
        self.best = cache(lambda need: self.muster(need, Team(), Choices()))
        """With nothing held or chosen. Many devices need the same."""
        self.staff, self.deposits = cache(self._staff), cache(self._deposits)
        lands = {deposit.id: deposit.land for deposit in own.deposits}
        self._serving = Counter((lands.get(key), lore) for work in others for lore, key in work.team.deposits.items())

    @classmethod
    def of(cls, own: Holdings) -> "Pool":
        return cls(own, own.estate.books.farm, own.works, own.works)

    @classmethod
    def for_work(cls, own: Holdings, farm: str, works: list[Work], place: int) -> "Pool":
        return cls(own, farm, works[:place] + works[place + 1 :], works[:place])

    def qualified(self, science: Lore) -> list[Scientist]:
        least = self.own.rules.research.least_skill
        return [each for each in self.own.scientists if skill_in(each, science) >= least]

    def _staff(self, science: Lore) -> list[Scientist]:
        free = (each for each in self.qualified(science) if each.id not in self.busy)
        return sorted(free, key=lambda each: (-skill_in(each, science), -each.int))

    def at_ceiling(self, deposit: Deposit, science: Lore) -> bool:
        ceiling = nation(self.own.game, deposit.land).ceilings.get(science)
        return ceiling is not None and self._serving[deposit.land, science] >= ceiling

    def _deposits(self, science: Lore) -> list[Deposit]:
        """Those that are good for least else come first, and those that a disaster has spoilt last."""
        idle = (each for each in self.own.deposits if science in each.sciences and each.id not in self.busy)
        usable = (each for each in idle if not self.own.cut_off(each) and not self.at_ceiling(each, science))
        return sorted(usable, key=lambda each: (each.id in self._spoilt, each.food, len(each.sciences)))

    def muster(self, need: Need, held: Team, chosen: Choices) -> Team:
        """As much of the need as can be met, keeping what is `held` if it can. The `chosen` have no stand-ins."""
        laboratories: dict[Lore, str] = {}
        for science in need.laboratories:
            free = [each.id for each in self.own.laboratories if each.science == science and each.id not in self.busy]
            free.sort(key=self._spoilt.__contains__)
            if free and science not in ({ANCIENT} & {*chosen.deposits, *held.deposits}):
                laboratories[science] = (
                    held.laboratories[science] if held.laboratories.get(science) in free else free[0]
                )
        wanted = [*need.sciences] if need.harvest else []
        wanted += [ANCIENT] if need.installation and ANCIENT not in laboratories else []
        return Team(
            staff=self._best_staff(need.sciences, held.staff, chosen.staff),
            laboratories=laboratories,
            deposits=self._best_deposits(wanted, held.deposits, chosen.deposits),
        )

    def _best_staff(
        self, sciences: Sequence[Lore], held: Mapping[Lore, str], chosen: Mapping[Lore, str]
    ) -> dict[Lore, str]:
        def worth(team: dict[Lore, Scientist]) -> tuple[int, ...]:
            kept = sum(held.get(science) == each.id for science, each in team.items())
            skill = min((skill_in(each, science) for science, each in team.items()), default=0)
            heads = {each.id: each.int for each in team.values()}
            return len(team), kept, len(heads), max(heads.values(), default=0), skill

        if not chosen and all(any(each.id == held.get(lore) for each in self.staff(lore)) for lore in sciences):
            return dict(held)
        lists = {
            science: _shortlist(self.staff(science), held.get(science), chosen.get(science)) for science in sciences
        }
        return {science: each.id for science, each in max(_combinations(lists), key=worth).items()}

    def _best_deposits(
        self, sciences: Sequence[Lore], held: Mapping[Lore, str], chosen: Mapping[Lore, str]
    ) -> dict[Lore, str]:
        def worth(picked: dict[Lore, Deposit]) -> tuple[int, ...]:
            sites = [self.own.site(each) for science, each in picked.items() if science != ANCIENT]
            short = sum(max(0, sites.count(site) - self.workers[site]) for site in set(sites))
            kept = sum(held.get(science) == each.id for science, each in picked.items())
            return len(picked), -short, kept

        lists = {lore: _shortlist(self.deposits(lore), held.get(lore), chosen.get(lore)) for lore in sciences}
        distinct = (
            each for each in _combinations(lists, spare=True) if len({one.id for one in each.values()}) == len(each)
        )
        return {science: each.id for science, each in max(distinct, key=worth).items()}

    def hands(self, need: Need, team: Team) -> Counter[str]:
        """The workers that it takes. A deposit that is yet to be found is counted as one worked at home."""
        return harvesters(self.own, team) + Counter({self.own.nation.land: len(missing_deposits(need, team))})

    def lacks(self, need: Need, team: Team) -> list[str]:
        """In words."""
        own = self.own
        lacks = [f"it has no scientist for {each.title()}" for each in need.sciences if each not in team.staff]
        lacks += [f"it has no {own.rules.laboratories[each].name}" for each in missing_laboratories(need, team)]
        lacks += [f"it has no deposit for {each.title()}" for each in missing_deposits(need, team)]
        for land, short in (self.hands(need, team) - self.workers).items():
            lacks.append(f"it is {counted(short, 'worker')} short in {nation(own.game, land).name}")
        return [*lacks, HALTED] if own.estate.halted else lacks


def missing_laboratories(need: Need, team: Team) -> list[Lore]:
    have = {*team.laboratories, *({ANCIENT} & team.deposits.keys())}
    return [science for science in need.laboratories if science not in have]


def missing_deposits(need: Need, team: Team) -> list[Lore]:
    return [science for science in need.sciences if need.harvest and science not in team.deposits]


def laboratory_name(own: Holdings, science: Lore) -> str:
    return with_article(own.rules.laboratories[science].name)


Candidate = TypeVar("Candidate", Scientist, Deposit)


def _shortlist(free: list[Candidate], held: str | None, chosen: str | None) -> list[Candidate]:
    if chosen:
        return [each for each in free if each.id == chosen]
    return [each for place, each in enumerate(free) if place < SHORTLIST or each.id == held]


def _combinations(lists: Mapping[Lore, Sequence[T]], *, spare: bool = False) -> Iterator[dict[Lore, T]]:
    """One for each science, or if `spare`, perhaps none."""
    for picks in product(*([*each, None] if spare or not each else [*each] for each in lists.values())):
        yield {science: pick for science, pick in zip(lists, picks, strict=True) if pick is not None}
