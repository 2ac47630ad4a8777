"""Close assault, by infantry within Point Blank range."""

import math
from dataclasses import replace
from itertools import product
from typing import Any, Literal

from pydantic import Field

from app.rules.command import Command, Id, Line, Odds
from app.rules.crucible.chances import Effect, Salvo, any_of, damage_chances, defence_of, fire_chances, listed, salvo
from app.rules.crucible.damage import Strike
from app.rules.crucible.detachment import cost_of, pay, unaffordable
from app.rules.crucible.hiding import reveal
from app.rules.crucible.mines import mine_shot
from app.rules.crucible.movement import not_the_driver
from app.rules.crucible.sight import facing_struck
from app.rules.crucible.tables import Battle, Battling
from app.rules.crucible.trials import range_steps, to_hit
from app.rules.crucible.turn import acting, pinned, refuse
from app.rules.crucible.unit import Unit, card_of, forces, known_enemies, names, target_for, weapons_of
from app.rules.dice.sums import at_least, chances
from app.rules.entries import Chance, Modifier, Roll, modifier, net
from app.rules.geometry.plane import arc
from app.rules.refusals import Refusal


def cannot_assault(game: Battle, unit: Unit, target: Unit) -> str | None:
    if not unit.infantry:
        return "Only infantry make close assaults."
    if math.dist(unit.position, target.position) > game.rules.point_blank:
        return f"{unit.name} is more than {game.rules.point_blank:g} cm from {target.name}."
    if "assault" in unit.done:
        return f"{unit.name} has made its assault this turn."
    return pinned(game, unit) or not_the_driver(game, unit) or unaffordable(game, [unit], "assault")


def _side(target: Unit, unit: Unit) -> str:
    return arc(target.position, target.heading, unit.position)


def party(game: Battle, lead: Unit, target: Unit) -> list[Unit]:
    """As many as can join that TU's assault."""
    found = [lead]
    for each in forces(game, lead.side):
        room = target.infantry or all(_side(target, each) != _side(target, other) for other in found)
        if each.id != lead.id and room and not cannot_assault(game, each, target):
            found += [] if unaffordable(game, [*found, each], "assault") else [each]
    return found


def _defenders(game: Battle, target: Unit, side: str) -> list[Unit]:
    """The target, and its friends on foot within Point Blank range of it."""
    near = (each for each in known_enemies(game, side) if each.infantry)
    return [each for each in near if math.dist(each.position, target.position) <= game.rules.point_blank]


def _factors(game: Battle, teams: list[Unit]) -> list[Modifier]:
    return [modifier(f"{each.name}'s assault factor", card_of(game, each).assault, house=True) for each in teams]


def _defensive_fire(game: Battle, vehicle: Unit, attackers: list[Unit]) -> list[list[Salvo]]:
    """Strip mines fire at each attacker. Guns for close defence, if the crew can work them, take one each in turn."""
    fire = [[mine_shot(game, vehicle, each)] * card_of(game, vehicle).strip_mines for each in attackers]
    guns = [] if vehicle.stalled else [pair for pair in weapons_of(game, vehicle).items() if pair[1].close_defence]
    for number, (key, weapon) in enumerate(guns):
        trial, place = to_hit(game, vehicle, key, range_steps(game.rules, "point_blank")), number % len(attackers)
        fire[place].append(salvo(game, weapon, trial, vehicle.position, attackers[place]))
    return fire


def _melee_chance(game: Battle, attackers: list[Unit], defenders: list[Unit]) -> float:
    """Ties roll again."""
    edge, won, lost = net(_factors(game, attackers)) - net(_factors(game, defenders)), 0.0, 0.0
    for (ours, one), (theirs, other) in product(chances(len(attackers)).items(), chances(len(defenders)).items()):
        won += one * other * (ours + edge > theirs)
        lost += one * other * (ours + edge < theirs)
    return won / (won + lost)


def _melee(strike: Strike, attackers: list[Unit], defenders: list[Unit]) -> bool:
    play = strike.play
    while True:
        totals = []
        for label, teams in (("Attackers", attackers), ("Defenders", defenders)):
            faces, factors = play.dice.roll(len(teams)), _factors(play, teams)
            totals.append(sum(faces) + net(factors))
            roll = Roll(label=label, faces=faces, sides=6, modifiers=factors, total=totals[-1], step="")
            strike.rolls.append(roll | {"result": str(totals[-1])})
        if totals[0] != totals[1]:
            break
    for team in defenders if totals[0] > totals[1] else attackers:
        strike.scatter(team, removed=True)
    return totals[0] > totals[1]


def _storm(strike: Strike, attackers: list[Unit], vehicle: Unit) -> bool:
    play, through = strike.play, 0
    for team, salvos in zip(attackers, _defensive_fire(play, vehicle, attackers), strict=True):
        named = [
            replace(each, weapon=replace(each.weapon, name=f"{each.weapon.name} at {team.name}")) for each in salvos
        ]
        strike.fire(team, named)
    for team in (play.get(Unit, each.id) for each in attackers):
        if not (team.fate or team.suppressed):
            faces, factors = play.dice.roll(2), _factors(play, [team])
            total, defence = sum(faces) + net(factors), _armour(play, vehicle, team)
            roll = Roll(label=team.name, faces=faces, sides=6, modifiers=factors, total=total, step="")
            strike.rolls.append(roll | {"result": f"{total} against {defence}", "success": total >= defence})
            through += total >= defence
    if through:
        strike.damage(vehicle, [(None, 0)] * through)
    return bool(through)


def _armour(game: Battle, vehicle: Unit, team: Unit) -> int:
    return defence_of(game, vehicle, facing_struck(vehicle, team.position))["value"]


class Assault(Command):
    """Against infantry, the lower total is destroyed. Against a vehicle, one TU to each side of it."""

    type: Literal["assault"]
    unit: Id
    target: Id
    group: list[Id] = Field(default=[], max_length=12, description="Others that join in.")

    def check(self, game: Battle) -> tuple[list[Unit], Unit]:
        attackers = [acting(game, key, "assault") for key in dict.fromkeys([self.unit, *self.group])]
        target = target_for(game, attackers[0].side, self.target)
        for each in attackers:
            refuse(cannot_assault(game, each, target))
        refuse(unaffordable(game, attackers, "assault"))
        if not target.infantry and len({_side(target, each) for each in attackers}) < len(attackers):
            raise Refusal(f"Only one TU can assault each side of {target.name}.")
        return attackers, target

    def choices(self, game: Battle) -> dict[str, Any]:
        unit = acting(game, self.unit, "assault")
        target, others = target_for(game, unit.side, self.target), forces(game, unit.side)
        return {"group": [each.id for each in others if each.id != unit.id and not cannot_assault(game, each, target)]}

    def odds(self, game: Battle) -> Odds:
        (attackers, target), rules = self.check(game), game.rules
        odds = Odds(title=f"Close assault on {target.name}", modifiers=_factors(game, attackers), chances=[], notes=[])
        odds["cost"] = cost_of(game, attackers, "assault")
        odds["line"] = Line(start=attackers[0].position, end=target.position, label="")
        if target.infantry:
            defenders = _defenders(game, target, attackers[0].side)
            won = _melee_chance(game, attackers, defenders)
            odds["chances"] = [Chance(label="they are destroyed", chance=won), Chance(label="you are", chance=1 - won)]
            odds["notes"] = [f"Against {names(defenders)}, at {net(_factors(game, defenders)):+}."]
            return odds
        tries: list[dict[Effect, float]] = []
        for team, salvos in zip(attackers, _defensive_fire(game, target, attackers), strict=True):
            stopped = fire_chances(rules, salvos, infantry=True)["harmed"]
            through = (1 - stopped) * at_least(_armour(game, target, team) - card_of(game, team).assault, 2)
            tries.append({effect: through * chance for effect, chance in damage_chances(rules, 0).items()})
            odds["chances"] += [Chance(label=f"{team.name} is stopped first", chance=stopped)] * bool(salvos)
        odds["chances"] += listed(any_of(tries), infantry=False)[1:]
        return odds

    def apply(self, play: Battling) -> None:
        planned, target = self.check(play)
        paid = [pay(play, reveal(play, each, "it attacked"), "assault") for each in planned]
        attackers, strike = [play.put(replace(each, done=(*each.done, "assault"))) for each in paid], Strike(play)
        side = attackers[0].side
        if target.infantry:
            won = _melee(strike, attackers, _defenders(play, target, side))
        else:
            won = _storm(strike, attackers, target)
        title = f"{names(attackers)} assault{'s' * (len(attackers) == 1)} {target.name}"
        play.log(strike.event("fire", side, title, "" if strike.outcomes else "no effect") | {"success": won})
