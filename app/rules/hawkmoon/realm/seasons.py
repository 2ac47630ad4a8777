"""Being ready, the running of the calendar, and who has won when it ends."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, StrictInt

from app.rules.command import Command, Odds
from app.rules.consent import end
from app.rules.entries import Event, Result, counted, net
from app.rules.hawkmoon.realm.books import balance, renown
from app.rules.hawkmoon.realm.diplomacy import call_in
from app.rules.hawkmoon.realm.holdings import Holdings, Order, change_estate, change_nation, confide, listed, pay
from app.rules.hawkmoon.realm.nation import Nation, calendar, garrisons, nation
from app.rules.hawkmoon.realm.pacts import dissolve, favours_of, pacts_of
from app.rules.hawkmoon.realm.results import complete
from app.rules.hawkmoon.realm.tables import QUARTER, YEAR, Realm, Ruling
from app.rules.hawkmoon.realm.war import wars
from app.rules.refusals import Refusal

Wait = Annotated[StrictInt, Field(ge=0, le=1200, multiple_of=QUARTER)]


def contenders(game: Realm) -> list[Nation]:
    return [each for each in (nation(game, side) for side in game.sides) if not each.steward]


class Ready(Order):
    """Your orders are given. When all are ready, time runs to the earliest stop that anyone has asked for."""

    type: Literal["ready"]
    wait: Wait = Field(default=0, description="Months, in whole quarters; by default, until your own next result.")

    def vet(self, own: Holdings) -> None:
        if any(war.defender == own.side and not war.table for war in wars(own.game)):
            raise Refusal("Meet the invasion first.")
        if any(favour.side == own.side and favour.demand for favour in favours_of(own.game, own.side)):
            raise Refusal("A favour has been called in. Honour it or break your word first.")

    def odds(self, game: Realm) -> Odds:
        own, today = self.holdings(game), calendar(game)
        self.vet(own)
        running = min((each for each in own.works if not each.stalled), key=lambda w: w.months - w.done, default=None)
        months = self.wait or (running.months - running.done if running else game.rules.economy.idle_months)
        stop = today.date(min(today.end, today.month + -(-months // QUARTER) * QUARTER))
        notes = [f"Your next result: {running.title}." if running else "You have no work running."]
        unanswered = (pact for pact in pacts_of(game, own.side) if pact.side == own.side and not pact.agreed)
        notes += dict.fromkeys(f"{nation(game, pact.to).name} has yet to answer your offer." for pact in unanswered)
        notes.append("The calendar stops sooner if another side asks it to.")
        return Odds(title=f"Wait until {stop}", modifiers=[], chances=[], notes=notes)

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        change_estate(play, own.side, wait=self.wait)
        change_nation(play, own.side, ready=True, steward=False)


class Unready(Order):
    """Hold the calendar for further orders."""

    type: Literal["unready"]

    def vet(self, own: Holdings) -> None:
        if not own.nation.ready:
            raise Refusal("You have not said that you are ready.")

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        change_nation(play, own.side, ready=False)


class Steward(Order):
    """Leave a side to its steward: its work goes on, and nobody waits for it. Its player's next order ends that."""

    type: Literal["steward"]
    away: bool = True

    def apply(self, play: Ruling) -> None:
        own = self.holdings(play)
        change_nation(play, own.side, steward=self.away, ready=False)
        news = "is left to its steward, and nobody waits for it" if self.away else "takes a hand in affairs"
        play.log(Event(kind="note", text=f"{own.nation.name} {news}.", side=own.side))


class RunCalendar(Command):
    """GM only: run the calendar without waiting for those who are not ready."""

    type: Literal["run_calendar"]
    wait: Wait = Field(default=0, description="Exactly this many months; by default, to the earliest stop.")

    def odds(self, game: Realm) -> None:
        game.require_umpire("run the calendar")
        if wars(game):
            raise Refusal("An invasion must be settled first.")

    def apply(self, play: Ruling) -> None:
        self.odds(play)
        run_calendar(play, self.wait)


def run_if_ready(play: Ruling) -> None:
    waited_for = contenders(play)
    if waited_for and all(each.ready for each in waited_for) and not wars(play) and not play.finished:
        run_calendar(play)


def run_calendar(play: Ruling, exactly: int = 0) -> None:
    """It stops only at the end of a quarter, so that a stop does not date a rival's discovery."""
    play.reveals()
    if _conquered(play):
        return
    start, first_entry = calendar(play).month, len(play.logged)
    treasuries = {side: Holdings(play, side).estate.gold for side in play.sides}
    while calendar(play).month < calendar(play).end:
        news = set[str]().union(*(_month(play) for _ in range(QUARTER))) | _quarter(play)
        gone = calendar(play).month - start
        if gone == exactly or (not exactly and _stops(play, gone, news)):
            break
    today = calendar(play)
    play.log(Event(kind="round", text=f"{today.date()}, {counted(today.month - start, 'month')} on"))
    # The date heads the news of the months that led to it.
    play.logged.insert(first_entry, play.logged.pop())
    for each in play.all(Nation):
        if each.ready or each.marched or each.invaded:
            play.put(replace(each, ready=False, marched=0, invaded=False))
    for side, before in treasuries.items():
        gold = change_estate(play, side, wait=0).gold
        confide(play, side, f"The treasury has gone from {before:,} to {gold:,} gold.")
    if today.month >= today.end:
        _reckon(play)


def _stops(play: Ruling, gone: int, news: set[str]) -> bool:
    def stops(own: Holdings) -> bool:
        if own.nation.ready and own.estate.wait:
            return gone >= own.estate.wait
        idle = all(work.stalled for work in own.works)
        return own.side in news or (idle and gone >= play.rules.economy.idle_months)

    return any(stops(Holdings(play, side)) for side in [each.key for each in contenders(play)] or play.sides)


def _month(play: Ruling) -> set[str]:
    """Gives the sides that have news. Where two would settle one land in the same month, the first side does."""
    today, news = play.put(replace(calendar(play), month=calendar(play).month + 1)), set()
    for side in play.sides:
        own = Holdings(play, side)
        worked = [play.put(replace(work, done=work.done + 1)) for work in own.works if not work.stalled]
        over = [complete(play, work) for work in worked if work.done >= work.months]
        for setback in own.setbacks:
            if setback.until <= today.month:
                play.remove(setback)
        stalled = bool(over or own.setbacks) and balance(play, side)
        if stalled or any(over):
            news.add(side)
    return news


def _quarter(play: Ruling) -> set[str]:
    today, news = calendar(play), set()
    while parties := set[str]().union(*(_default_on_rents(play, side) for side in play.sides)):
        news |= parties
    for side in play.sides:
        own = Holdings(play, side)
        pay(play, side, min(own.estate.gold, -net(own.estate.books.income)))
        if any(work.owed for work in own.works):
            balance(play, side)
        for favour in favours_of(play, side):
            due = today.month >= favour.month + play.rules.economy.favour_months
            if due and not (favour.demand or nation(play, favour.to).played):
                call_in(play, favour, "gold")
                news.add(side)
    if today.month % YEAR == 0:
        _recover(play)
    return news


def _default_on_rents(play: Ruling, side: str) -> set[str]:
    """Gold that cannot be paid is never received: the newest pacts end until the rest can be met."""
    parties = set()
    for pact in reversed(pacts_of(play, side)):
        own = Holdings(play, side)
        if pact.agreed and pact.rent_to(side) < 0 and own.estate.gold + net(own.estate.books.income) < 0:
            dissolve(play, pact, f"{own.nation.name} cannot pay")
            parties |= {pact.side, pact.to}
            for party in sorted(parties & set(play.sides)):
                balance(play, party)
    return parties


def _recover(play: Ruling) -> None:
    table = play.rules.war
    for each in play.all(Nation):
        if each.troops < (full := each.population * play.rules.economy.troops):
            medicine = table.medicine if each.played and Holdings(play, each.key).working("medical") else 0
            play.put(replace(each, troops=min(full, each.troops + table.recovery + medicine)))


def _conquered(play: Ruling) -> bool:
    conqueror = nation(play, calendar(play).conqueror)
    rivals = [each for each in (nation(play, side) for side in play.sides) if not (each.apart or each == conqueror)]
    occupied = {deposit.land for deposit in garrisons(play, conqueror.key)}
    if conqueror.resigned or not occupied >= {each.key for each in rivals}:
        return False
    text = f"{conqueror.name} has garrisons in {listed([each.name for each in rivals])}, and Europe is its own."
    end(play, [conqueror.key], text)
    return True


def _reckon(play: Ruling) -> None:
    """Secrets are told at last, as far as they count."""
    sides = [own for own in (Holdings(play, side) for side in play.sides) if not own.nation.resigned]
    scores = {own.side: net(renown(own)) for own in sides}
    results = []
    for own in sorted(sides, key=lambda own: -scores[own.side]):
        parts = ", ".join(f"{each['name'].lower()} {each['value']}" for each in renown(own))
        results.append(Result(text=f"{own.nation.name}: {scores[own.side]}" + (f" ({parts})" if parts else "")))
    play.log(Event(kind="war", title="Renown", text="; ".join(each["text"] for each in results), results=results))
    leaders = [own for own in sides if scores[own.side] == max(scores.values())]
    winners = [own for own in leaders if own.estate.gold == max(each.estate.gold for each in leaders)]
    text = f"{listed([own.nation.name for own in winners])} {'has' if len(winners) == 1 else 'share'} the most renown"
    tie = ", and of those tied, the most gold" if len(leaders) > len(winners) else ""
    end(play, [own.side for own in winners], f"The age ends. {text}, {max(scores.values())}{tie}.")
