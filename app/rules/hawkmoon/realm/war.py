"""Invasions: declared by one side, met by the other, and settled by the dice or in a skirmish."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import Field, StrictInt

from app.rules.command import Id, Odds
from app.rules.entries import Chance, Event, Modifier, Result, Roll, counted, modifier, net, nonzero
from app.rules.hawkmoon.catalogue import Device
from app.rules.hawkmoon.engagement import Engagement, Force, Settlement, fight_out
from app.rules.hawkmoon.realm.books import unguarded
from app.rules.hawkmoon.realm.estate import Stocked
from app.rules.hawkmoon.realm.holdings import Holdings, Order, change_nation, confide, device_of, full_catalogue
from app.rules.hawkmoon.realm.nation import (
    Deposit,
    Known,
    Nation,
    deposit,
    deposits_in,
    described,
    free_troops,
    nation,
    rightful,
)
from app.rules.hawkmoon.realm.pacts import fall_out, free_of_pacts
from app.rules.hawkmoon.realm.tables import Realm, Ruling
from app.rules.hawkmoon.stock import new_item
from app.rules.hawkmoon.throws import throw, totals
from app.rules.refusals import Malformed, Refusal

MOST_DEVICES = 8


@dataclass(frozen=True, kw_only=True)
class War(Known):
    """The calendar waits for it. The devices in it are secret until they are used."""

    kind = "war"
    section = "wars"

    attacker: str
    defender: str
    deposit: str
    text: str
    troops: int
    defenders: int = 0
    skirmish: bool = False
    """The attacker would fight it out."""
    table: str = ""
    """Where that is being done."""


def wars(game: Realm) -> list[War]:
    return sorted(game.all(War), key=lambda war: war.attacker)


def _defender(game: Realm, prize: Deposit) -> Nation:
    """A deposit that is only lent is still its own nation's to defend."""
    return nation(game, prize.holder if prize.access in ("conquest", "settlement") else prize.land)


def _mountains(game: Realm, prize: Deposit) -> bool:
    return any(each.keyword == "mountains" for each in deposits_in(game, prize.land))


def _guard(prize: Deposit, defender: Nation) -> int:
    return int((prize.holder, prize.access) == (defender.key, "conquest"))


def _cannon(game: Realm, stock: list[Stocked]) -> int:
    devices = ((each.item, device_of(game, each.item.device)) for each in stock)
    return sum(device.kind == "cannon" and bool(item.ammunition or not device.ammunition) for item, device in devices)


def _strength(game: Realm, troops: int, cannon: int) -> list[Modifier]:
    table = game.rules.war
    return nonzero(
        modifier("Troops", troops, house=table.house), modifier("Cannon", cannon * table.cannon, house=table.house)
    )


def _defence(game: Realm, prize: Deposit, defender: Nation, troops: int, cannon: int) -> list[Modifier]:
    table = game.rules.war
    return _strength(game, troops, cannon + defender.cannon) + nonzero(
        modifier("Garrison", _guard(prize, defender), house=table.house),
        modifier("Mountains", table.mountains * _mountains(game, prize), house=table.house),
    )


def _odds(game: Realm, title: str, attack: list[Modifier], defence: list[Modifier], notes: list[str]) -> Odds:
    """Ties go to the defender."""
    dice, edge = totals(game.rules.war.dice).items(), net(attack) - net(defence)
    wins = sum(chance * other for total, chance in dice for against, other in dice if total + edge > against)
    lines: list[Modifier] = [{**each, "name": f"Attacker’s {each['name'].lower()}"} for each in attack]
    lines += [{**each, "name": f"Defender’s {each['name'].lower()}", "value": -each["value"]} for each in defence]
    chances = [Chance(label="the attacker wins", chance=wins), Chance(label="the defender holds", chance=1 - wins)]
    return Odds(title=title, modifiers=lines, chances=chances, notes=notes)


def arsenal(own: Holdings) -> list[Stocked]:
    """What can be taken to a war, cannon first."""
    ready = [each for each in own.working() if own.at_hand(each)]
    return sorted(ready, key=lambda each: -_cannon(own.game, [each]))


def _committed(game: Realm, war: War, side: str) -> list[Stocked]:
    return [each for each in Holdings(game, side).stock if each.war == war.id] if side in game.sides else []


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


def _commit(play: Ruling, war: War, key: str, troops: int, stock: list[Stocked]) -> None:
    change_nation(play, key, marched=nation(play, key).marched + troops)
    for each in stock:
        play.put(replace(each, war=war.id))


class Invade(Commitment):
    """Invade a neighbour for one of its deposits. A nation does so once between runs of the calendar."""

    type: Literal["invade"]
    deposit: Id

    def vet(self, own: Holdings) -> tuple[Deposit, Nation]:
        game, prize = own.game, deposit(own.game, self.deposit)
        defender = _defender(game, prize)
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
        attack = _strength(game, self.troops, _cannon(game, self.force(own)))
        notes = [f"Each side rolls {game.rules.war.dice}, and the loser loses a troop. One must stay to guard a prize."]
        if defender.played:
            notes.append(f"This supposes that {defender.name} commits every free troop. Its cannon are its secret.")
        defence = _defence(game, prize, defender, free_troops(game, defender), 0)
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
        _commit(play, play.put(war), own.side, self.troops, self.force(own))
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
        defence = _defence(game, deposit(game, war.deposit), own.nation, self.troops, _cannon(game, self.force(own)))
        notes = ["The attacker’s cannon are its secret, and are not counted here."]
        return _odds(game, "Meet the invasion", _strength(game, war.troops, 0), defence, notes)

    def carry_out(self, play: Ruling, own: Holdings) -> None:
        _meet(play, self.vet(own), self.troops, self.force(own), skirmish=self.skirmish)
        play.reveals()


def _unattended(defender: Nation) -> bool:
    return defender.steward or not defender.played


def meet_unattended(play: Ruling) -> None:
    """With no player to ask, the defender commits everything, and the attacker chooses how it is settled."""
    for war in wars(play):
        if not war.table and _unattended(defender := nation(play, war.defender)):
            stock = arsenal(Holdings(play, defender.key))[:MOST_DEVICES] if defender.played else []
            _meet(play, war, free_troops(play, defender), stock, skirmish=war.skirmish)


def _meet(play: Ruling, war: War, troops: int, stock: list[Stocked], *, skirmish: bool) -> None:
    war = play.put(replace(war, defenders=troops))
    _commit(play, war, war.defender, troops, stock)
    prize, defender = deposit(play, war.deposit), nation(play, war.defender)
    if skirmish:
        _fight_out(play, war, prize, defender)
        return
    attack = _strength(play, war.troops, _cannon(play, _committed(play, war, war.attacker)))
    defence = _defence(play, prize, defender, troops, _cannon(play, stock))
    rolls = []
    for key, modifiers in ((war.attacker, attack), (war.defender, defence)):
        roll = throw(play.dice, nation(play, key).name, play.rules.war.dice)
        roll["total"] += net(modifiers)
        roll["modifiers"] = roll.get("modifiers", []) + modifiers
        rolls.append(roll)
    _conclude(play, war, rolls, won=rolls[0]["total"] > rolls[1]["total"])


def _fight_out(play: Ruling, war: War, prize: Deposit, defender: Nation) -> None:
    def force(key: str, troops: int) -> Force:
        items = [each.item for each in _committed(play, war, key)]
        if not nation(play, key).played:
            items = [new_item(play.new_id(), cannon) for cannon in _cannon_of(play, defender)]
        unplayed = key == defender.key and _unattended(defender)
        return Force(side=key, name=nation(play, key).name, troops=troops, items=tuple(items), unplayed=unplayed)

    engagement = Engagement(
        invasion=war.id,
        name=f"The invasion of {nation(play, prize.land).name}",
        attacker=force(war.attacker, war.troops),
        defender=force(war.defender, war.defenders + _guard(prize, defender)),
        mountains=_mountains(play, prize),
        catalogue=full_catalogue(play),
    )
    play.put(replace(war, table=fight_out(play, engagement)))
    play.log(Event(kind="contact", text=f"{engagement.name} is to be fought out as a skirmish.", side=war.defender))


def _cannon_of(game: Realm, unplayed: Nation) -> list[Device]:
    """Its own kind if it has one, or else the kind that all have."""
    kinds = [each for each in game.rules.catalogue.devices.values() if each.kind == "cannon"]
    known = [each for each in kinds if each.at_home_in(unplayed.key)]
    return sorted(known, key=lambda each: each.home != unplayed.key)[:1] * unplayed.cannon


def take_result(play: Ruling, settlement: Settlement) -> None:
    """A draw is the defender's."""
    war = play.get(War, settlement.invasion)
    for item in settlement.items:
        if stocked := play.find(Stocked, item.id):
            play.put(replace(stocked, item=item))
            changes = "; ".join(item.changes_since(stocked.item)) or "as it went"
            confide(play, stocked.side, f"The {stocked.title} is back in stock: {changes}.")
    _conclude(play, war, [], won=settlement.winner == war.attacker)


def _conclude(play: Ruling, war: War, rolls: list[Roll], *, won: bool) -> None:
    for stocked in (*_committed(play, war, war.attacker), *_committed(play, war, war.defender)):
        play.put(replace(stocked, war=""))
    play.remove(war)
    prize, attacker = deposit(play, war.deposit), nation(play, war.attacker)
    loser = nation(play, war.defender) if won else attacker
    # A garrison that is overrun is the troop that is lost.
    fell = 0 if won and _guard(prize, loser) else 1
    change_nation(play, loser.key, troops=max(0, loser.troops - 1), marched=max(0, loser.marched - fell))
    results = [f"{loser.name} loses a troop"] if loser.troops else []
    if won:
        free_of_pacts(play, prize, f"{attacker.name} seizes {described(play, prize)}")
        owner, access = rightful(play, prize)
        play.put(replace(prize, holder=attacker.key, access=access if owner == attacker.key else "conquest"))
        if owner != attacker.key:
            change_nation(play, attacker.key, marched=attacker.marched - 1)
        results.append(
            f"{attacker.name} {'retakes' if owner == attacker.key else 'garrisons'} {described(play, prize)}"
        )
    results += unguarded(play, loser.key)
    title = f"The invasion of {nation(play, prize.land).name}"
    verdict = f"{nation(play, war.attacker if won else war.defender).name} wins"
    text = f"{title}: {verdict}. " + " ".join(f"{result}." for result in results)
    event = Event(kind="war", title=title, text=text.strip(), side=war.attacker)
    if rolls:
        event.update({"rolls": rolls, "verdict": f"against {rolls[1]['total']}, {verdict}", "success": won})
    event["results"] = [Result(text=result) for result in (results if rolls else [f"{verdict} the skirmish", *results])]
    play.log(event)
