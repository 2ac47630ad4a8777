"""One side's affairs, gathered for reading, and the orders that it gives about them."""

from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from pydantic import Field

from app.rules.command import Command, Id, Odds
from app.rules.entries import Event
from app.rules.hawkmoon.catalogue import Catalogue, Device
from app.rules.hawkmoon.realm.estate import (
    Design,
    Estate,
    Invention,
    Laboratory,
    Scientist,
    Secret,
    Setback,
    Stocked,
    Work,
)
from app.rules.hawkmoon.realm.nation import Deposit, held_by, nation
from app.rules.hawkmoon.realm.research import unit_cost
from app.rules.hawkmoon.realm.tables import Realm, Ruling
from app.rules.refusals import Malformed, Refusal, Unknown

S = TypeVar("S", bound=Secret)


def full_catalogue(game: Realm) -> Catalogue:
    inventions = sorted(game.all(Invention), key=lambda each: each.order)
    return game.rules.catalogue.including(*(each.device for each in inventions))


def device_of(game: Realm, key: str) -> Device:
    if key in game.rules.catalogue.devices:
        return game.rules.catalogue.devices[key]
    if invention := game.find(Invention, key):
        return invention.device
    raise Unknown("The catalogue has no such device.")


class Holdings:
    """As things stood when each part was first read: after a change, make another."""

    def __init__(self, game: Realm, side: str) -> None:
        self.game = game
        self.rules = game.rules
        self.side = side
        self.nation = nation(game, side)
        if not self.nation.played:
            raise Refusal(f"{self.nation.name} has no player, and keeps no treasury, staff or stock.")
        self.estate = game.get(Estate, f"estate-{side}")

    def all(self, kind: type[S]) -> list[S]:
        return sorted(self.game.filed(kind, f"{kind.kind}:{self.side}"), key=lambda each: (each.order, each.id))

    def own(self, kind: type[S], key: str, noun: str) -> S:
        found = self.game.find(kind, key)
        if found is None or found.side != self.side:
            raise Unknown(f"You have no such {noun}.")
        return found

    def next(self, kind: type[S]) -> int:
        return max((each.order for each in self.all(kind)), default=-1) + 1

    @cached_property
    def scientists(self) -> list[Scientist]:
        return self.all(Scientist)

    @cached_property
    def laboratories(self) -> list[Laboratory]:
        return self.all(Laboratory)

    @cached_property
    def works(self) -> list[Work]:
        return self.all(Work)

    @cached_property
    def stock(self) -> list[Stocked]:
        return self.all(Stocked)

    @cached_property
    def designs(self) -> dict[str, Design]:
        """By device."""
        return {each.device: each for each in self.all(Design)}

    @cached_property
    def setbacks(self) -> list[Setback]:
        return self.all(Setback)

    @cached_property
    def deposits(self) -> list[Deposit]:
        return held_by(self.game, self.side)

    @property
    def idle_food(self) -> list[Deposit]:
        idle = (each for each in self.deposits if each.id not in self.estate.books.uses and not self.cut_off(each))
        return [each for each in idle if each.food]

    def working(self, kind: str | None = None) -> list[Stocked]:
        whole = (each for each in self.stock if not each.item.broken)
        return [each for each in whole if kind in (None, device_of(self.game, each.item.device).kind)]

    def at_hand(self, stocked: Stocked) -> bool:
        return not stocked.war and all(work.item != stocked.id for work in self.works)

    def design(self, device: Device) -> Design | None:
        """A device's home nation has it from the start, already refined, and stores it only once it changes."""
        if found := self.designs.get(device.id):
            return found
        if self.nation.apart or not device.at_home_in(self.side):
            return None
        best = self.rules.research.best_percent
        first_cost = device.cost * 100 // best
        return Design(id="", side=self.side, device=device.id, first_cost=first_cost, percent=best, discovered=False)

    def unit_cost(self, design: Design) -> int:
        return unit_cost(self.rules.research, design.first_cost, design.percent, mass=design.mass)

    def site(self, deposit: Deposit) -> str:
        """Where its worker must be. What comes under a pact is shipped, and worked at home."""
        return deposit.land if deposit.outpost else self.nation.land

    @cached_property
    def footholds(self) -> list[str]:
        return list(dict.fromkeys([self.nation.land, *map(self.site, self.deposits)]))

    @cached_property
    def reach(self) -> list[str]:
        """The lands that it can march on or settle."""
        lands = self.game.terrain.lands
        return list(dict.fromkeys(other for land in self.footholds for other in (land, *lands[land].neighbours)))

    def cut_off(self, deposit: Deposit) -> bool:
        """Nothing leaves an empty land without transport, which a flying machine can be."""
        land = nation(self.game, deposit.land)
        return land.empty and not land.transport and not self.working("transport")

    @property
    def all_workers(self) -> int:
        return self.nation.population * self.rules.economy.workers + self.nation.hired - self.nation.lent

    def workers(self) -> Counter[str]:
        """By land."""
        abroad = Counter(self.estate.abroad)
        return Counter({self.nation.land: self.all_workers - abroad.total(), **abroad})

    def afford(self, gold: int, thing: str) -> None:
        if self.estate.gold < gold:
            raise Refusal(f"{thing} costs {gold:,} gold, and the treasury has {self.estate.gold:,}.")


def change_estate(play: Ruling, side: str, **fields: Any) -> Estate:
    return play.put(replace(play.get(Estate, f"estate-{side}"), **fields))


def pay(play: Ruling, side: str, gold: int) -> tuple[int, int]:
    """Gives the treasury before and after."""
    before = play.get(Estate, f"estate-{side}").gold
    return before, change_estate(play, side, gold=before - gold).gold


def change_nation(play: Ruling, key: str, **fields: Any) -> None:
    play.put(replace(nation(play, key), **fields))


def rouse(play: Ruling, *keys: str) -> None:
    """Their plans may have changed, so the calendar waits for them again. All see that: the cause must be public."""
    for key in keys:
        if nation(play, key).ready:
            change_nation(play, key, ready=False)


def set_steward(play: Ruling, side: str, *, away: bool) -> None:
    change_nation(play, side, steward=away, ready=False, passed_by=())
    news = "is left to its steward, and nobody waits for it" if away else "takes a hand in affairs"
    play.log(Event(kind="note", text=f"{nation(play, side).name} {news}.", side=side))


def confide(play: Ruling, side: str, text: str, kind: str = "note") -> None:
    """It names the side, for a GM who reads every side's."""
    play.log(Event(kind=kind, text=f"{nation(play, side).name}: {text}", side=side), [side])


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def with_article(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


class Order(Command):
    """One side's."""

    side: Id = Field(default="", description="Whose order it is: your own side's, unless you are a GM.")

    def holdings(self, game: Realm) -> Holdings:
        side = self.side or game.actor.side
        if side is None:
            raise Malformed("You play no side, so say whose order this is.")
        if side not in game.sides:
            raise Unknown("There is no such side.")
        game.require_side(side)
        own = Holdings(game, side)
        if own.nation.resigned:
            raise Refusal(f"{own.nation.name} has resigned.")
        return own

    def vet(self, own: Holdings) -> object:
        """Refuse it, from what that side knows."""
        return None

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        raise NotImplementedError

    def check(self, game: Realm) -> object:
        return self.vet(self.holdings(game))

    def odds(self, game: Realm) -> Odds | None:
        self.check(game)
        return None

    def apply(self, play: Ruling) -> None:
        own = self.holdings(play)
        self.vet(own)
        if own.nation.steward and not play.actor.umpire:
            set_steward(play, own.side, away=False)
            own = Holdings(play, own.side)
        self.carry_out(play, own)


def objection(order: Order, own: Holdings) -> str:
    """Why it would be refused, if it would."""
    try:
        order.vet(own)
    except Refusal as refusal:
        return str(refusal)
    return ""
