"""Orders that take only gold and time, or neither: building, hiring, settling, moving workers and selling."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field, StrictInt

from app.rules.command import Id
from app.rules.entries import Event, counted
from app.rules.hawkmoon.catalogue import Science
from app.rules.hawkmoon.realm.books import give_up
from app.rules.hawkmoon.realm.estate import Errand, Laboratory, Scientist, Stocked, Work
from app.rules.hawkmoon.realm.holdings import Holdings, Order, change_estate, confide, device_of, pay
from app.rules.hawkmoon.realm.muster import laboratory_name
from app.rules.hawkmoon.realm.nation import Deposit, calendar, deposit, described, nation
from app.rules.hawkmoon.realm.tables import Job, Lore, Ruling
from app.rules.hawkmoon.realm.war import wars
from app.rules.refusals import Refusal, Unknown

UNDER_WAY = "That is under way already."
MOST_WORKS = 20
MOST_OF_A_KIND = 20
"""Scientists, and laboratories."""


def require_room(own: Holdings) -> None:
    if len(own.works) >= MOST_WORKS:
        raise Refusal(f"A side can have {MOST_WORKS} pieces of work in hand. Wait for one, or abandon it.")


class Commission(Order):
    """Paid for now, and done when its months have passed."""

    def errand(self, own: Holdings) -> tuple[Errand, str, str]:
        """Its kind, subject and title, or a refusal."""
        raise NotImplementedError

    def job(self, own: Holdings) -> Job:
        raise NotImplementedError

    def vet(self, own: Holdings) -> None:
        require_room(own)
        own.afford(self.job(own).gold, self.errand(own)[2])

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        (task, subject, title), job, today = self.errand(own), self.job(own), calendar(play)
        pay(play, own.side, job.gold)
        play.put(
            Work(
                id=play.new_id(),
                side=own.side,
                order=own.next(Work),
                title=title,
                task=task,
                subject=subject,
                begun=today.month,
                months=job.months,
                cost=job.gold,
            )
        )
        confide(play, own.side, f"{title}, for {job.gold:,} gold: due in {today.date(today.month + job.months)}.")


def _require_fewer(own: Holdings, have: int, task: Errand, things: str) -> None:
    if have + sum(work.task == task for work in own.works) >= MOST_OF_A_KIND:
        raise Refusal(f"A side can have {MOST_OF_A_KIND} {things}.")


class Build(Commission):
    """Build a laboratory, or dig out an ancient installation."""

    type: Literal["build"]
    science: Lore

    def errand(self, own: Holdings) -> tuple[Errand, str, str]:
        _require_fewer(own, len(own.laboratories), "laboratory", "laboratories")
        return "laboratory", self.science, f"Building {laboratory_name(own, self.science)}"

    def job(self, own: Holdings) -> Job:
        return own.rules.laboratories[self.science]


class Recruit(Commission):
    """Seek a new scientist, who will be skilled enough in that science."""

    type: Literal["recruit"]
    science: Science

    def errand(self, own: Holdings) -> tuple[Errand, str, str]:
        _require_fewer(own, len(own.scientists), "recruit", "scientists")
        return "recruit", self.science, f"Recruiting for {self.science.title()}"

    def job(self, own: Holdings) -> Job:
        return own.rules.jobs["recruit"]


class Colonise(Commission):
    """Found a settlement in an empty land within reach, or build the transport that brings its resources out."""

    type: Literal["colonise"]
    land: Id
    build: Literal["settlement", "transport"] = "settlement"

    def errand(self, own: Holdings) -> tuple[Errand, str, str]:
        land = nation(own.game, self.land)
        coming = {work.task for work in own.works if work.subject == land.key}
        if not land.empty:
            raise Refusal(f"{land.name} is not an empty land.")
        if self.build in coming:
            raise Refusal(UNDER_WAY)
        if self.build == "transport":
            if land.transport:
                raise Refusal(f"{land.name} has transport already.")
            if land.key not in own.footholds and "settlement" not in coming:
                raise Refusal(f"Start a settlement in {land.name} first.")
            return "transport", land.key, f"Transport from {land.name}"
        if land.settler:
            raise Refusal(f"{nation(own.game, land.settler).name} has settled {land.name}.")
        if land.key not in own.reach:
            raise Refusal(f"{land.name} borders on no land where you have a foothold.")
        return "settlement", land.key, f"Settling {land.name}"

    def job(self, own: Holdings) -> Job:
        return own.rules.jobs[self.build]


class MoveWorkers(Order):
    """Send workers from home to a conquered or settled land; or, with a count below 0, bring them back."""

    type: Literal["move_workers"]
    land: Id
    count: Annotated[StrictInt, Field(ge=-20, le=20)] = 1

    def vet(self, own: Holdings) -> None:
        land = nation(own.game, self.land)
        if land.key not in own.footholds[1:]:
            raise Refusal(f"You hold nothing in {land.name} by conquest or settlement.")
        origin = nation(own.game, own.nation.land) if self.count > 0 else land
        if not 0 < abs(self.count) <= (there := own.workers()[origin.key]):
            raise Refusal(f"You have {counted(there, 'worker')} in {origin.name} to move.")
        own.afford(abs(self.count) * own.rules.economy.moving, "The journey")

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        abroad, gold = Counter(own.estate.abroad), abs(self.count) * play.rules.economy.moving
        abroad[self.land] += self.count
        pay(play, own.side, gold)
        change_estate(play, own.side, abroad=dict(+abroad))
        way = f"{'sent to' if self.count > 0 else 'brought home from'} {nation(play, self.land).name}"
        confide(play, own.side, f"{counted(abs(self.count), 'worker')} {way}, for {gold:,} gold.")


class Farm(Order):
    """Feed the people, or let them go hungry to free a deposit and its worker."""

    type: Literal["farm"]
    feed: bool
    deposit: Id = Field(default="", description="The one to feed them from, whenever it is idle.")

    def vet(self, own: Holdings) -> None:
        if own.nation.apart:
            raise Refusal("Feeding the people is the ruler's business.")
        if self.deposit and not (self.feed and any(each.id == self.deposit for each in own.idle_food)):
            raise Refusal("The people can be fed only from an idle food deposit that you hold.")
        if self.feed == own.estate.farming and not self.deposit:
            raise Refusal("That is so already.")

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        change_estate(play, own.side, farming=self.feed, larder=self.deposit)
        news = "Food comes first again." if self.feed else "The fields are left untended."
        if self.deposit:
            news = f"The people are to be fed from {described(play, deposit(play, self.deposit))}."
        confide(play, own.side, news)


class Withdraw(Order):
    """Give up a conquered deposit, which frees its garrison."""

    type: Literal["withdraw"]
    deposit: Id

    def vet(self, own: Holdings) -> Deposit:
        found = deposit(own.game, self.deposit)
        if (found.holder, found.access) != (own.side, "conquest"):
            raise Refusal("You have no garrison there.")
        if any(war.deposit == found.id for war in wars(own.game)):
            raise Refusal("That garrison is under attack, and cannot leave until the invasion is settled.")
        return found

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        found = self.vet(own)
        give_up(play, found)
        play.log(Event(kind="note", text=f"{own.nation.name} withdraws from {described(play, found)}.", side=own.side))
        play.reveals()


class Sell(Order):
    """Sell a working device that has a price."""

    type: Literal["sell"]
    item: Id

    def vet(self, own: Holdings) -> Stocked:
        stocked = own.own(Stocked, self.item, "device")
        if not device_of(own.game, stocked.item.device).price:
            raise Refusal(f"There is no market for the {stocked.title}.")
        if stocked.item.broken or not own.at_hand(stocked):
            raise Refusal(f"That {stocked.title} is broken, under repair or away at a war.")
        return stocked

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        stocked = self.vet(own)
        price = device_of(play, stocked.item.device).price
        play.remove(stocked)
        pay(play, own.side, -price)
        confide(play, own.side, f"{stocked.title} sold for {price:,} gold.")


class Dismiss(Order):
    """Let an idle scientist go, or close an idle laboratory, to save its upkeep."""

    type: Literal["dismiss"]
    thing: Id

    def vet(self, own: Holdings) -> Scientist | Laboratory:
        things: list[Scientist | Laboratory] = [*own.scientists, *own.laboratories]
        thing = next((each for each in things if each.id == self.thing), None)
        if thing is None:
            raise Unknown("You have no such scientist or laboratory.")
        if use := own.estate.books.uses.get(thing.id):
            raise Refusal(f"That is needed for {use}.")
        return thing

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        play.remove(thing := self.vet(own))
        news = f"{thing.name} leaves." if isinstance(thing, Scientist) else f"The {thing.title.lower()} is closed."
        confide(play, own.side, news)


class Serve(Order):
    """Do the service that a ruler has halted work for. A GM says when it is done; with no GM, it costs gold."""

    type: Literal["serve"]

    def vet(self, own: Holdings) -> None:
        if not own.estate.halted:
            raise Refusal("The ruler asks no service.")
        if not own.game.actor.refereed:
            own.afford(own.rules.disasters.service, "The ruler's service")
        elif not own.game.actor.gm:
            raise Refusal("The GM names the ruler's service, and says when it is done.")

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        gold = 0 if play.actor.refereed else play.rules.disasters.service
        pay(play, own.side, gold)
        change_estate(play, own.side, halted=False)
        confide(play, own.side, f"The ruler's service is done{f', for {gold:,} gold' if gold else ''}.")
