"""Being ready, the running of the calendar, and who has won when it ends."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, StrictInt

from app.rules.command import Command, Id, Odds
from app.rules.consent import end
from app.rules.entries import Event, Result, counted, net
from app.rules.hawkmoon.realm.books import balance, renown
from app.rules.hawkmoon.realm.diplomacy import call_in
from app.rules.hawkmoon.realm.estate import Work
from app.rules.hawkmoon.realm.holdings import (
    Holdings,
    Order,
    change_estate,
    change_nation,
    confide,
    listed,
    pay,
    rouse,
    set_steward,
)
from app.rules.hawkmoon.realm.nation import Nation, calendar, garrisons, nation
from app.rules.hawkmoon.realm.pacts import dissolve, favours_of, pacts_of
from app.rules.hawkmoon.realm.results import complete
from app.rules.hawkmoon.realm.tables import QUARTER, YEAR, Realm, Ruling
from app.rules.hawkmoon.realm.war import wars
from app.rules.refusals import Refusal

Wait = Annotated[StrictInt, Field(ge=0, le=1200, multiple_of=QUARTER)]


def contenders(game: Realm) -> list[Nation]:
    return [each for each in (nation(game, side) for side in game.sides) if not each.steward]


def _next_due(own: Holdings) -> Work | None:
    return min((each for each in own.works if not each.stalled), key=lambda w: w.months - w.done, default=None)


def _patience(own: Holdings, wait: int) -> int:
    """The most months that a side lets pass."""
    due = _next_due(own)
    return wait or (due.months - due.done if due else own.rules.economy.idle_months)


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
        running, months = _next_due(own), _patience(own, self.wait)
        stop = today.date(min(today.end, today.month + -(-months // QUARTER) * QUARTER))
        notes = [today.threat] if today.threat else []
        notes.append(f"Your next result: {running.title}." if running else "You have no work running.")
        notes += [f"{work.title} is stalled." for work in own.works if work.stalled]
        income = net(own.estate.books.income)
        if income < 0 and own.estate.gold + income * -(-months // QUARTER) < 0:
            notes.append(f"At {-income:,} gold a quarter, the treasury runs dry first. A rent unpaid ends its pact.")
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
        set_steward(play, self.holdings(play).side, away=self.away)


class BeginWithout(Order):
    """With no referee, ask to begin without a side that has no player. Once two have asked, its steward has it."""

    type: Literal["begin_without"]
    nation: Id

    def vet(self, own: Holdings) -> Nation:
        other = nation(own.game, self.nation)
        if own.game.actor.refereed:
            raise Refusal("This table has a referee, who can leave a side to its steward.")
        if calendar(own.game).month:
            raise Refusal("The game has begun. A side that stays away can be put out by a claim.")
        if other.key == own.side or other not in contenders(own.game) or other.ready:
            raise Refusal(f"You are not waiting for {other.name}.")
        if own.side in other.passed_by:
            raise Refusal("You have asked that, and another side must ask it too.")
        return other

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        other = self.vet(own)
        change_nation(play, other.key, passed_by=(*other.passed_by, own.side))
        play.log(Event(kind="note", text=f"{own.nation.name} asks to begin without {other.name}.", side=own.side))
        if other.passed_by:
            set_steward(play, other.key, away=True)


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
    if conquests := _conquests(play):
        end(play, [calendar(play).conqueror], f"{conquests}, and Europe is its own.")
        return
    start, first_entry = calendar(play).month, len(play.logged)
    treasuries = {side: Holdings(play, side).estate.gold for side in play.sides}
    waiting = [Holdings(play, side) for side in [each.key for each in contenders(play)] or play.sides]
    waits = {own.side: own.estate.wait if own.nation.ready else 0 for own in waiting}
    most = exactly or min(_patience(own, waits[own.side]) for own in waiting)
    watchful = {side for side, wait in waits.items() if not (wait or exactly)}
    while calendar(play).month < calendar(play).end:
        news = set[str]().union(*(_month(play) for _ in range(QUARTER))) | _quarter(play)
        if calendar(play).month - start >= most or news & watchful:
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


def _month(play: Ruling) -> set[str]:
    """Gives the sides that have news. Where two would settle one land in the same month, the first side does."""
    today, news = play.put(replace(calendar(play), month=calendar(play).month + 1)), set()
    for side in play.sides:
        own = Holdings(play, side)
        worked = [play.put(replace(work, done=work.done + 1)) for work in own.works if not work.stalled]
        over = [work for work in worked if work.done >= work.months]
        for work in over:
            complete(play, work)
        for setback in own.setbacks:
            if setback.until <= today.month:
                play.remove(setback)
        stalled = bool(over or own.setbacks) and balance(play, side)
        if stalled or over:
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


def _conquests(game: Realm) -> str:
    """In words, if the conqueror has a garrison in every rival nation."""
    conqueror = nation(game, calendar(game).conqueror)
    rivals = [each for each in (nation(game, side) for side in game.sides) if not (each.apart or each == conqueror)]
    occupied = {deposit.land for deposit in garrisons(game, conqueror.key)}
    if conqueror.resigned or not occupied >= {each.key for each in rivals}:
        return ""
    return f"{conqueror.name} has garrisons in {listed([each.name for each in rivals])}"


def warn_of_conquest(play: Ruling) -> None:
    """Those who were ready get their chance to strike back."""
    today, conquests = calendar(play), _conquests(play)
    threat = conquests and f"{conquests}, and wins if the calendar runs."
    if threat != today.threat:
        play.put(replace(today, threat=threat))
        if threat:
            rouse(play, *play.sides)
            play.log(Event(kind="contact", text=threat, side=today.conqueror))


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
