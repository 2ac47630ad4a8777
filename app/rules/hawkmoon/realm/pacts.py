"""What passes between two nations, and is known to them alone: pacts, favours owed and letters."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field, StrictInt

from app.rules.audience import Audience
from app.rules.command import Id
from app.rules.entries import Event, counted
from app.rules.hawkmoon.realm.holdings import change_nation, listed, rouse
from app.rules.hawkmoon.realm.nation import Access, Deposit, Known, calendar, deposit, nation
from app.rules.hawkmoon.realm.tables import Realm, Ruling

Demand = Literal["gold", "troop", "service"]


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What one party hands over. All but the favour is for as long as the pact lasts."""

    deposits: Annotated[tuple[Id, ...], Field(max_length=20)] = ()
    workers: Annotated[StrictInt, Field(ge=0, le=20)] = 0
    gold: Annotated[StrictInt, Field(ge=0, le=10_000, description="Each quarter.")] = 0
    favour: bool = False

    @property
    def goods(self) -> bool:
        """These cross a border, in everyone's sight."""
        return bool(self.deposits or self.workers)

    def words(self, game: Realm) -> str:
        parts = [f"its {deposit(game, key).name.lower()}" for key in self.deposits]
        parts += [counted(self.workers, "worker")] if self.workers else []
        parts += [f"{self.gold:,} gold a quarter"] if self.gold else []
        return listed([*parts, "a favour owed"] if self.favour else parts) or "nothing"


@dataclass(frozen=True, kw_only=True)
class Between(Known):
    side: str
    to: str
    month: int
    order: int = 0
    """Among those of these two alone."""

    def files(self) -> tuple[str, ...]:
        return f"{self.kind}:{self.side}", f"{self.kind}:{self.to}"

    def known_to(self, audience: Audience) -> bool:
        return audience.sees((self.side, self.to))

    def other(self, side: str) -> str:
        return self.to if side == self.side else self.side


@dataclass(frozen=True, kw_only=True)
class Pact(Between):
    """Offered by `side`. Once agreed, it lasts until either ends it."""

    kind = "pact"
    section = "pacts"

    give: Terms
    take: Terms
    access: Access
    text: str
    agreed: bool = False

    def halves(self) -> tuple[tuple[str, str, Terms], ...]:
        """Who hands what to whom."""
        return (self.side, self.to, self.give), (self.to, self.side, self.take)

    def rent_to(self, side: str) -> int:
        return (self.take.gold - self.give.gold) * (1 if side == self.side else -1)


@dataclass(frozen=True, kw_only=True)
class Favour(Between):
    """Owed by `side`."""

    kind = "favour"
    section = "favours"

    demand: Demand | Literal[""] = ""
    text: str = ""
    """These two are set when it is called in."""


@dataclass(frozen=True, kw_only=True)
class Letter(Between):
    kind = "letter"
    section = "letters"

    text: str


def _in_order(each: Between) -> tuple[int, str, str, int, str]:
    return each.month, each.side, each.to, each.order, each.id


def pacts_of(game: Realm, side: str) -> list[Pact]:
    return sorted(game.filed(Pact, f"pact:{side}"), key=_in_order)


def favours_of(game: Realm, side: str) -> list[Favour]:
    return sorted(game.filed(Favour, f"favour:{side}"), key=_in_order)


def tell_both(play: Ruling, between: Between, text: str, side: str, kind: str = "note") -> None:
    play.log(Event(kind=kind, text=text, side=side), [key for key in (between.side, between.to) if key in play.sides])


def _hand_over(play: Ruling, pact: Pact, *, back: bool) -> None:
    for giver, taker, terms in pact.halves():
        for key in terms.deposits:
            lent = deposit(play, key)
            play.put(
                replace(lent, holder=giver, access="own") if back else replace(lent, holder=taker, access=pact.access)
            )
        if count := -terms.workers if back else terms.workers:
            change_nation(play, giver, lent=nation(play, giver).lent + count)
            change_nation(play, taker, hired=nation(play, taker).hired + count)
        if terms.goods:
            rouse(play, giver, taker)


def seal(play: Ruling, pact: Pact) -> None:
    now = calendar(play).month
    play.put(replace(pact, agreed=True, month=now))
    _hand_over(play, pact, back=False)
    for giver, taker, terms in pact.halves():
        if terms.favour:
            play.put(Favour(id=play.new_id(), side=giver, to=taker, month=now))
    tell_both(play, pact, f"Agreed: {pact.text}", pact.to, "contact")


def dissolve(play: Ruling, pact: Pact, why: str) -> None:
    """Everything lent goes back. A favour stays owed."""
    play.remove(pact)
    if pact.agreed:
        _hand_over(play, pact, back=True)
    text = f"{why}, which ends this {'pact' if pact.agreed else 'offer'}: {pact.text}"
    tell_both(play, pact, text, pact.side, "loss" if pact.agreed else "note")


def fall_out(play: Ruling, wronged: str, wrongdoer: str, why: str) -> None:
    for pact in pacts_of(play, wronged):
        if pact.other(wronged) == wrongdoer:
            dissolve(play, pact, why)
    change_nation(play, wronged, foes=tuple(sorted({*nation(play, wronged).foes, wrongdoer})))


def free_of_pacts(play: Ruling, lost: Deposit, why: str) -> None:
    for pact in pacts_of(play, lost.land):
        if lost.id in (*pact.give.deposits, *pact.take.deposits):
            dissolve(play, pact, why)
