"""Orders between nations: offering, answering and ending pacts, calling in favours, and writing."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from app.rules.audience import REFEREES
from app.rules.command import Id, Odds
from app.rules.entries import Event, counted, net
from app.rules.hawkmoon.realm.holdings import Holdings, Order, change_nation, pay, sentence
from app.rules.hawkmoon.realm.nation import (
    Access,
    Nation,
    calendar,
    deposit,
    described,
    free_troops,
    held_by,
    nation,
)
from app.rules.hawkmoon.realm.pacts import (
    Demand,
    Favour,
    Letter,
    Pact,
    Terms,
    dissolve,
    fall_out,
    favours_of,
    pacts_of,
    seal,
    tell_both,
)
from app.rules.hawkmoon.realm.tables import ANCIENT, Realm, Ruling
from app.rules.refusals import Malformed, Refusal

Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=4000, pattern=r"^[^\x00]*$")]
MOST_PACTS = 30


def worth(game: Realm, terms: Terms) -> int:
    """In gold a quarter, as a nation with no player reckons it."""
    table = game.rules.economy
    rents = (table.ancient_rent if ANCIENT in deposit(game, key).sciences else table.rent for key in terms.deposits)
    return sum(rents) + terms.workers * table.rent + terms.gold + terms.favour * table.favour_rent


def spare_workers(game: Realm, of: Nation) -> int:
    """A nation with no player keeps one to farm."""
    return max(0, of.population * game.rules.economy.workers - of.lent - (not of.played))


def hosts(one: Nation, other: Nation) -> bool:
    return one.land == other.land


def _vet_terms(game: Realm, giver: Nation, terms: Terms) -> None:
    if len(set(terms.deposits)) < len(terms.deposits):
        raise Malformed("Name each deposit once.")
    for each in (deposit(game, key) for key in terms.deposits):
        if (each.holder, each.access) != (giver.key, "own"):
            raise Refusal(sentence(f"{described(game, each)} cannot be lent by {giver.name}, or is lent already"))
    if terms.workers > (spare := spare_workers(game, giver)):
        raise Refusal(f"{giver.name} has {counted(spare, 'worker')} to lend.")


def _access(game: Realm, one: Nation, other: Nation, give: Terms, take: Terms) -> Access:
    """Refuses terms that the two cannot make, from what everyone knows."""
    _vet_terms(game, one, give)
    _vet_terms(game, other, take)
    if give.favour or take.favour:
        return "diplomacy"
    if hosts(one, other):
        return "grant"
    if (give.goods or take.goods) and other.land not in game.terrain.lands[one.land].neighbours:
        raise Refusal(f"Trade is between neighbours, and {other.name} is not one. From afar it takes a favour owed.")
    return "trade"


class Offer(Order):
    """Offer a pact: a grant, a trade, or access for a favour. A nation with no player answers at once."""

    type: Literal["offer"]
    to: Id
    give: Terms = Terms()
    take: Terms = Terms()

    def vet(self, own: Holdings) -> Access:
        game, other = own.game, nation(own.game, self.to)
        if other.key == own.side or other.empty or other.resigned:
            raise Refusal(f"There is nobody to treat with in {other.name}.")
        if self.give == self.take == Terms():
            raise Refusal("Choose something to ask for or to give.")
        made = [pact for pact in pacts_of(game, own.side) if pact.side == own.side]
        if len(made) >= MOST_PACTS:
            raise Refusal(f"A side can have made {MOST_PACTS} pacts and offers. End one first.")
        if any((pact.to, pact.give, pact.take, pact.agreed) == (self.to, self.give, self.take, False) for pact in made):
            raise Refusal(f"You have made that offer, and {other.name} has yet to answer.")
        access = _access(game, own.nation, other, self.give, self.take)
        if not other.played:
            self._haggle(own, other)
        return access

    def _haggle(self, own: Holdings, other: Nation) -> None:
        game = own.game
        food = {each.id for each in held_by(game, other.key) if each.food and each.access == "own"}
        if own.side in other.foes:
            raise Refusal(f"{other.name} will not deal with one who has wronged it.")
        if self.take.gold or self.take.favour:
            raise Refusal(f"{other.name} lends deposits and workers, but pays no gold and promises no favours.")
        if food and food <= set(self.take.deposits):
            raise Refusal(f"{other.name} keeps its last food for its own people.")
        if self.give.favour and any(each.to == other.key for each in favours_of(game, own.side)):
            raise Refusal(f"{other.name} is owed a favour already, and will not take another.")
        if not hosts(own.nation, other) and (short := worth(game, self.take) - worth(game, self.give)) > 0:
            raise Refusal(f"{other.name} wants {short:,} gold a quarter more, or its worth in deposits or workers.")

    def _text(self, own: Holdings) -> str:
        other = nation(own.game, self.to)
        return f"{other.name} gives {self.take.words(own.game)}; {own.nation.name} gives {self.give.words(own.game)}."

    def odds(self, game: Realm) -> Odds:
        own = self.holdings(game)
        access, other = self.vet(own), nation(game, self.to)
        answer = f"It needs the consent of {other.name}." if other.played else f"{other.name} will agree."
        if other.steward:
            answer += " That side is left to its steward, so the answer may be long in coming."
        notes = [self._text(own), f"{answer} Either side can end it at any time."]
        if rent := self.give.gold - self.take.gold:
            income = net(own.estate.books.income)
            notes.append(f"The rent takes your income from {income:,} to {income - rent:,} gold a quarter.")
        return Odds(title=access.capitalize(), modifiers=[], chances=[], notes=notes)

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        theirs = [pact for pact in pacts_of(play, own.side) if pact.other(own.side) == self.to]
        pact = Pact(
            id=play.new_id(),
            side=own.side,
            to=self.to,
            month=calendar(play).month,
            order=max((each.order + 1 for each in theirs), default=0),
            give=self.give,
            take=self.take,
            access=self.vet(own),
            text=self._text(own),
        )
        if nation(play, self.to).played:
            tell_both(play, play.put(pact), f"{own.nation.name} makes an offer: {pact.text}", own.side, "contact")
        else:
            seal(play, pact)


def _own_pact(own: Holdings, key: str) -> Pact:
    pact = own.game.find(Pact, key)
    if pact is None or own.side not in (pact.side, pact.to):
        raise Refusal("That pact or offer no longer stands.")
    return pact


class Accept(Order):
    """Agree to another side's offer."""

    type: Literal["accept"]
    pact: Id

    def vet(self, own: Holdings) -> Pact:
        pact = _own_pact(own, self.pact)
        if pact.agreed or pact.to != own.side:
            raise Refusal("That is agreed already." if pact.agreed else "That is for the other side to accept.")
        _access(own.game, nation(own.game, pact.side), own.nation, pact.give, pact.take)
        return pact

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        seal(play, self.vet(own))
        play.reveals()


class EndPact(Order):
    """Decline or withdraw an offer, or end a pact. What was lent goes back at once."""

    type: Literal["end_pact"]
    pact: Id

    def vet(self, own: Holdings) -> Pact:
        return _own_pact(own, self.pact)

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        pact = self.vet(own)
        verb = "withdraws" if pact.agreed or pact.side == own.side else "declines"
        dissolve(play, pact, f"{own.nation.name} {verb}")
        play.reveals()


def call_in(play: Ruling, favour: Favour, demand: Demand, service: str = "") -> None:
    wanted = {"gold": f"{play.rules.economy.favour:,} gold", "troop": "a troop", "service": f"“{service}”"}[demand]
    text = f"{nation(play, favour.to).name} calls in the favour that {nation(play, favour.side).name} owes: {wanted}."
    tell_both(play, play.put(replace(favour, demand=demand, text=text)), text, favour.to, "contact")


class CallIn(Order):
    """Call in a favour that you are owed."""

    type: Literal["call_in"]
    favour: Id
    demand: Demand = "gold"
    service: Words = Field(default="", description="With the demand `service`: what is asked, in words.")

    def vet(self, own: Holdings) -> Favour:
        favour = own.game.find(Favour, self.favour)
        if favour is None or favour.to != own.side or favour.demand:
            raise Refusal("You have no such favour to call in.")
        if self.demand == "service" and not self.service:
            raise Malformed("Say what service you ask.")
        if self.demand == "troop" and (own.nation.apart or nation(own.game, favour.side).apart):
            raise Refusal("A scientist keeps no troops.")
        return favour

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        call_in(play, self.vet(own), self.demand, self.service)


class Repay(Order):
    """Honour a favour that has been called in, or break your word, which everyone hears of."""

    type: Literal["repay"]
    favour: Id
    honour: bool

    def vet(self, own: Holdings) -> Favour:
        favour = own.game.find(Favour, self.favour)
        if favour is None or favour.side != own.side or not favour.demand:
            raise Refusal("No such favour has been called in.")
        if self.honour and favour.demand == "gold":
            own.afford(own.rules.economy.favour, "The favour")
        if self.honour and favour.demand == "troop" and not free_troops(own.game, own.nation):
            raise Refusal("You have no free troop to send.")
        return favour

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        favour = self.vet(own)
        creditor, gold = nation(play, favour.to), play.rules.economy.favour
        play.remove(favour)
        play.reveals()
        if not self.honour:
            why = f"{own.nation.name} breaks its word to {creditor.name}"
            play.log(Event(kind="loss", text=f"{why}.", side=own.side))
            change_nation(play, own.side, broken_words=own.nation.broken_words + 1)
            fall_out(play, creditor.key, own.side, why)
            return
        if favour.demand == "gold":
            pay(play, own.side, gold)
            if creditor.played:
                pay(play, creditor.key, -gold)
        elif favour.demand == "troop":
            change_nation(play, own.side, troops=own.nation.troops - 1)
            change_nation(play, creditor.key, troops=creditor.troops + 1)
        tell_both(play, favour, f"{own.nation.name} honours the favour that it owed {creditor.name}.", own.side)
        # Or one favour would pay for a pact for ever.
        if not creditor.played and any(
            pact.to == creditor.key and pact.give.favour for pact in pacts_of(play, own.side)
        ):
            play.put(replace(favour, month=calendar(play).month, demand="", text=""))
            tell_both(play, favour, f"Since their pact goes on, {creditor.name} is owed another.", creditor.key)


class Write(Order):
    """A letter from your nation to another, which only the two and the GMs can read."""

    talk = True

    type: Literal["write"]
    to: Id
    text: Words

    def vet(self, own: Holdings) -> Nation:
        other = nation(own.game, self.to)
        if other.key == own.side or not other.played:
            raise Refusal(f"No other player would read a letter to {other.name}.")
        if not self.text:
            raise Malformed("There is nothing in that letter.")
        return other

    def apply(self, play: Ruling) -> None:
        own = self.holdings(play)
        other = self.vet(own)
        order = sum(each.other(own.side) == other.key for each in play.filed(Letter, f"letter:{own.side}"))
        month = calendar(play).month
        play.put(Letter(id=play.new_id(), side=own.side, to=other.key, month=month, order=order, text=self.text))
        title = f"Letter from {own.nation.name}"
        event = Event(kind="say", title=title, text=self.text, side=own.side, to=other.name)
        play.tell(event, (own.side, other.key, REFEREES))
