"""An invasion under way, and settling it by the dice or in a skirmish."""

from dataclasses import dataclass, replace

from app.rules.entries import Event, Modifier, Result, Roll, modifier, net, nonzero
from app.rules.hawkmoon.catalogue import Device
from app.rules.hawkmoon.engagement import Engagement, Force, Settlement, fight_out
from app.rules.hawkmoon.realm.books import unguarded
from app.rules.hawkmoon.realm.estate import Stocked
from app.rules.hawkmoon.realm.holdings import Holdings, change_nation, confide, device_of, full_catalogue, rouse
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
from app.rules.hawkmoon.realm.pacts import free_of_pacts
from app.rules.hawkmoon.realm.tables import Realm, Ruling
from app.rules.hawkmoon.stock import new_item
from app.rules.hawkmoon.throws import throw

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


def defender_of(game: Realm, prize: Deposit) -> Nation:
    """A deposit that is only lent is still its own nation's to defend."""
    return nation(game, prize.holder if prize.outpost else prize.land)


def _mountains(game: Realm, prize: Deposit) -> bool:
    return any(each.keyword == "mountains" for each in deposits_in(game, prize.land))


def _guard(prize: Deposit, defender: Nation) -> int:
    return int((prize.holder, prize.access) == (defender.key, "conquest"))


def cannon_in(game: Realm, stock: list[Stocked]) -> int:
    devices = ((each.item, device_of(game, each.item.device)) for each in stock)
    return sum(device.kind == "cannon" and bool(item.ammunition or not device.ammunition) for item, device in devices)


def strength(game: Realm, troops: int, cannon: int) -> list[Modifier]:
    table = game.rules.war
    return nonzero(
        modifier("Troops", troops, house=table.house), modifier("Cannon", cannon * table.cannon, house=table.house)
    )


def defence_of(game: Realm, prize: Deposit, defender: Nation, troops: int, cannon: int) -> list[Modifier]:
    table = game.rules.war
    return strength(game, troops, cannon + defender.cannon) + nonzero(
        modifier("Garrison", _guard(prize, defender), house=table.house),
        modifier("Mountains", table.mountains * _mountains(game, prize), house=table.house),
    )


def arsenal(own: Holdings) -> list[Stocked]:
    """What can be taken to a war, cannon first."""
    ready = [each for each in own.working() if own.at_hand(each)]
    return sorted(ready, key=lambda each: -cannon_in(own.game, [each]))


def _committed(game: Realm, war: War, side: str) -> list[Stocked]:
    return [each for each in Holdings(game, side).stock if each.war == war.id] if side in game.sides else []


def commit(play: Ruling, war: War, key: str, troops: int, stock: list[Stocked]) -> None:
    change_nation(play, key, marched=nation(play, key).marched + troops)
    for each in stock:
        play.put(replace(each, war=war.id))


def _unattended(defender: Nation) -> bool:
    return defender.steward or not defender.played


def meet_unattended(play: Ruling) -> None:
    """With no player to ask, the defender commits everything, and the attacker chooses how it is settled."""
    for war in wars(play):
        if not war.table and _unattended(defender := nation(play, war.defender)):
            stock = arsenal(Holdings(play, defender.key))[:MOST_DEVICES] if defender.played else []
            meet(play, war, free_troops(play, defender), stock, skirmish=war.skirmish)


def meet(play: Ruling, war: War, troops: int, stock: list[Stocked], *, skirmish: bool) -> None:
    war = play.put(replace(war, defenders=troops))
    commit(play, war, war.defender, troops, stock)
    prize, defender = deposit(play, war.deposit), nation(play, war.defender)
    if skirmish:
        _fight_out(play, war, prize, defender)
        return
    attack = strength(play, war.troops, cannon_in(play, _committed(play, war, war.attacker)))
    defence = defence_of(play, prize, defender, troops, cannon_in(play, stock))
    rolls = []
    for key, modifiers in ((war.attacker, attack), (war.defender, defence)):
        roll = throw(play.dice, nation(play, key).name, play.rules.war.dice)
        roll["total"] += net(modifiers)
        roll["modifiers"] = roll.get("modifiers", []) + modifiers
        rolls.append(roll)
    conclude(play, war, rolls, won=rolls[0]["total"] > rolls[1]["total"])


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
        tables=play.rules.skirmish,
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
    war = play.find(War, settlement.invasion)
    if war is None:  # the GM has decided it meanwhile
        return
    for item in settlement.items:
        stocked = play.find(Stocked, item.id)
        if stocked and item.broken and device_of(play, item.device).kind == "creature":
            play.remove(stocked)
            confide(play, stocked.side, f"The {stocked.title} is dead.", "loss")
        elif stocked:
            play.put(replace(stocked, item=item))
            changes = "; ".join(item.changes_since(stocked.item)) or "no change"
            confide(play, stocked.side, f"The {stocked.title} is back in stock: {changes}.")
    conclude(play, war, "the skirmish", won=settlement.winner == war.attacker)


def conclude(play: Ruling, war: War, how: list[Roll] | str, *, won: bool) -> None:
    """`how` is the two sides' rolls, or words."""
    for stocked in (*_committed(play, war, war.attacker), *_committed(play, war, war.defender)):
        play.put(replace(stocked, war=""))
    play.remove(war)
    rouse(play, war.attacker, war.defender)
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
            change_nation(play, attacker.key, marched=max(0, attacker.marched - 1))
        results.append(
            f"{attacker.name} {'retakes' if owner == attacker.key else 'garrisons'} {described(play, prize)}"
        )
    results += unguarded(play, war.attacker) + unguarded(play, war.defender)
    title = f"The invasion of {nation(play, prize.land).name}"
    verdict = f"{nation(play, war.attacker if won else war.defender).name} wins"
    text = f"{title}: {verdict}. " + " ".join(f"{result}." for result in results)
    event = Event(kind="war", title=title, text=text.strip(), side=war.attacker)
    if isinstance(how, str):
        results.insert(0, f"{verdict} {how}")
    else:
        event.update({"rolls": how, "verdict": f"against {how[1]['total']}, {verdict}", "success": won})
    event["results"] = [Result(text=result) for result in results]
    play.log(event)
