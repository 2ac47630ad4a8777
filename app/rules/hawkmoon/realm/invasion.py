"""Declaring an invasion and meeting one, with their odds."""

from typing import Annotated, Any, Literal

from pydantic import Field, StrictInt

from app.rules.command import Id, Odds
from app.rules.entries import Chance, Event, Modifier, counted, net
from app.rules.hawkmoon.realm.estate import Stocked
from app.rules.hawkmoon.realm.holdings import Holdings, Order, change_nation
from app.rules.hawkmoon.realm.nation import (
    Deposit,
    Nation,
    deposit,
    described,
    free_troops,
    nation,
)
from app.rules.hawkmoon.realm.pacts import fall_out
from app.rules.hawkmoon.realm.tables import Realm, Ruling
from app.rules.hawkmoon.realm.war import (
    MOST_DEVICES,
    War,
    arsenal,
    cannon_in,
    commit,
    defence_of,
    defender_of,
    meet,
    strength,
    wars,
)
from app.rules.hawkmoon.throws import totals
from app.rules.refusals import Malformed, Refusal


def _odds(game: Realm, title: str, attack: list[Modifier], defence: list[Modifier], notes: list[str]) -> Odds:
    """Ties go to the defender."""
    dice, edge = totals(game.rules.war.dice).items(), net(attack) - net(defence)
    wins = sum(chance * other for total, chance in dice for against, other in dice if total + edge > against)
    lines: list[Modifier] = [{**each, "name": f"Attacker’s {each['name'].lower()}"} for each in attack]
    lines += [{**each, "name": f"Defender’s {each['name'].lower()}", "value": -each["value"]} for each in defence]
    chances = [Chance(label="the attacker wins", chance=wins), Chance(label="the defender holds", chance=1 - wins)]
    return Odds(title=title, modifiers=lines, chances=chances, notes=notes)


class Commitment(Order):
    troops: Annotated[StrictInt, Field(ge=0, le=100)]
    devices: list[Id] = Field(default=[], max_length=MOST_DEVICES, description="From your stock. Dice count cannon.")
    skirmish: bool = Field(default=False, description="Fight it out on a measured map, if both sides ask to.")

    def choices(self, game: Realm) -> dict[str, Any]:
        own = self.holdings(game)
        troops, devices = free_troops(game, own.nation), [each.id for each in arsenal(own)]
        return {"troops": {"min": 0, "max": troops}, "devices": devices, "most_devices": MOST_DEVICES}

    def force(self, own: Holdings) -> list[Stocked]:
        if self.troops > (free := free_troops(own.game, own.nation)):
            raise Refusal(f"You have {counted(free, 'free troop')}.")
        if len(set(self.devices)) < len(self.devices):
            raise Malformed("Name each device once.")
        stock = [own.own(Stocked, key, "device") for key in self.devices]
        if unfit := next((each for each in stock if each not in arsenal(own)), None):
            raise Refusal(f"That {unfit.title} is broken, under repair or away at a war.")
        return stock


class Invade(Commitment):
    """Invade a neighbour for one of its deposits. A nation does so once between runs of the calendar."""

    type: Literal["invade"]
    deposit: Id

    def vet(self, own: Holdings) -> tuple[Deposit, Nation]:
        game, prize = own.game, deposit(own.game, self.deposit)
        defender = defender_of(game, prize)
        if own.nation.apart:
            raise Refusal("A scientist keeps no troops.")
        if defender.key == own.side:
            raise Refusal("That deposit is yours.")
        if defender.empty:
            raise Refusal(f"Nobody lives in {defender.name}. It takes a settlement, not an army.")
        if prize.land not in own.reach:
            raise Refusal(f"{nation(game, prize.land).name} borders on no land where you have a foothold.")
        if own.nation.invaded:
            raise Refusal("You have made one invasion already. The next must wait until the calendar has run.")
        if any(war.deposit == prize.id for war in wars(game)):
            raise Refusal("That deposit is being fought over already.")
        self.force(own)
        if not self.troops:
            raise Refusal("An invasion takes a free troop at the least.")
        return prize, defender

    def odds(self, game: Realm) -> Odds:
        own = self.holdings(game)
        prize, defender = self.vet(own)
        attack = strength(game, self.troops, cannon_in(game, self.force(own)))
        notes = [f"Each side rolls {game.rules.war.dice}, and the loser loses a troop. One must stay to guard a prize."]
        if defender.played:
            notes.append(f"This supposes that {defender.name} commits every free troop. Its cannon are its secret.")
        defence = defence_of(game, prize, defender, free_troops(game, defender), 0)
        return _odds(game, f"Invade for {described(game, prize)}", attack, defence, notes)

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        prize, defender = self.vet(own)
        why = f"{own.nation.name} attacks {defender.name}"
        war = War(
            id=play.new_id(),
            attacker=own.side,
            defender=defender.key,
            deposit=prize.id,
            text=f"{why} with {counted(self.troops, 'troop')}, for {described(play, prize)}.",
            troops=self.troops,
            skirmish=self.skirmish,
        )
        commit(play, play.put(war), own.side, self.troops, self.force(own))
        change_nation(play, own.side, invaded=True)
        play.log(Event(kind="contact", text=war.text, side=own.side))
        fall_out(play, defender.key, own.side, why)
        play.reveals()


def _open_war(game: Realm, key: str) -> War:
    war = game.find(War, key)
    if war is None or war.table:
        raise Refusal("That invasion has been met already.")
    return war


class Defend(Commitment):
    """Meet an invasion. Troops committed are not free again until the calendar has run."""

    type: Literal["defend"]
    war: Id

    def vet(self, own: Holdings) -> War:
        war = _open_war(own.game, self.war)
        if war.defender != own.side:
            raise Refusal("That invasion is not yours to meet.")
        if self.skirmish and not war.skirmish:
            raise Refusal("A skirmish takes both sides' wish, and the attacker has chosen the dice.")
        self.force(own)
        return war

    def odds(self, game: Realm) -> Odds:
        own = self.holdings(game)
        war = self.vet(own)
        defence = defence_of(
            game, deposit(game, war.deposit), own.nation, self.troops, cannon_in(game, self.force(own))
        )
        notes = ["The attacker’s cannon are its secret, and are not counted here."]
        return _odds(game, "Meet the invasion", strength(game, war.troops, 0), defence, notes)

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        meet(play, self.vet(own), self.troops, self.force(own), skirmish=self.skirmish)
        play.reveals()
