"""Aim and Attack."""

import math
from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.rules.command import Id, Line, Odds, Ring, Sector
from app.rules.entries import Modifier, counted, signed
from app.rules.refusals import Malformed, Refusal, Unknown
from app.rules.traveller.actions.base import CrewAction, note, vehicle_of
from app.rules.traveller.actions.reactions import offer_reaction, reactor
from app.rules.traveller.checks import parent
from app.rules.traveller.crew import Crew
from app.rules.traveller.damage import stripped_by
from app.rules.traveller.gunnery import ARCS, Mode, armament, attack_chances, protection, range_dm, rounds_used, solve
from app.rules.traveller.shot import Shoot
from app.rules.traveller.sight import obstacle, reveal
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.units import Unit, Vehicle


def known_target(fight: Fight, crew: Crew, key: str) -> Unit:
    target = fight.find(Unit, key)
    if target is None or crew.side not in target.seen_by:
        raise Unknown("Your side knows of no such target.")
    if target.side == crew.side:
        raise Refusal(f"{target.name} is on your side.")
    if not target.worth_shooting:
        raise Refusal(f"{target.name} is out of the fight already.")
    return target


class Aim(CrewAction):
    """Minor: +1 to the next attack, up to +6, lost by doing anything else first."""

    cost = "minor"
    stations = ("gunner",)
    program = ""

    type: Literal["aim"]

    def check(self, fight: Fight) -> Crew:
        crew = self.doer(fight)
        if not (vehicle_of(fight, crew) if crew.vehicle else crew.ready):
            raise Refusal(f"{crew.name} has nothing to aim.")
        if crew.aim >= fight.rules.aim_limit:
            raise Refusal(f"{crew.name}'s aim can get no better.")
        return crew

    def apply(self, play: Fighting) -> None:
        aim = self.check(play).aim + 1
        crew = play.put(replace(self.spend(play), aim=aim))
        note(play, crew, f"{crew.name} aims: {signed(play.rules.dm('aim', aim)['value'])}.")


class Attack(CrewAction):
    """Significant. Real dice go: two to hit, then for each weapon, secondary first, its damage and its locations."""

    cost = "significant"
    stations = ("gunner",)
    program = ""

    type: Literal["attack"]
    target: Id
    weapons: list[Id] = Field(min_length=1, max_length=2, description="Two in a turret are linked, and share one roll.")
    mode: Mode = Field(default="single", description="For one weapon with Auto.")

    def check(self, fight: Fight) -> tuple[Crew, Unit, Unit]:
        crew = self.doer(fight)
        shooter, target = fight.get(Unit, crew.unit), known_target(fight, crew, self.target)
        if self.weapons[1:] and not (isinstance(shooter, Vehicle) and shooter.design.turret and self.mode == "single"):
            raise Refusal("Only a turret's weapons can be linked, for single shots.")
        for key in self.weapons:
            self._check_weapon(fight, crew, shooter, key)
            range_dm(fight.rules, armament(crew, shooter)[key], math.dist(shooter.position, target.position))
        main = next(weapon for key, weapon in armament(crew, shooter).items() if key in self.weapons)
        if crew.ai and parent(main.skill) not in crew.skills:
            raise Refusal("The Booster AI has no program for that.")
        if block := obstacle(fight, shooter.position, target.position):
            raise Refusal(f"{shooter.name} has no line of sight to {target.name}: {block} is in the way.")
        return crew, shooter, target

    def _check_weapon(self, fight: Fight, crew: Crew, shooter: Unit, key: str) -> None:
        arms = armament(crew, shooter)
        if key not in arms:
            raise Unknown(f"{shooter.name}'s weapons are: {', '.join(arms) or 'none'}.")
        name, left = arms[key].name.lower(), shooter.ammunition if isinstance(shooter, Vehicle) else crew.loaded
        if self.mode != "single" and not arms[key].auto:
            raise Refusal(f"The {name} is not automatic.")
        if isinstance(shooter, Vehicle):
            vehicle_of(fight, crew)
            if shooter.harm(key).out or key in shooter.fired:
                raise Refusal(f"The {name} {'has fired this round' if key in shooter.fired else 'is destroyed'}.")
        elif key != crew.ready:
            raise Refusal(f"{crew.name} must draw the {name} first.")
        if key in left and left[key] < rounds_used(fight.rules, arms[key], self.mode):
            raise Refusal(f"The {name} is short of ammunition.")

    def odds(self, game: Fight) -> Odds:
        crew, shooter, target = self.check(game)
        tables, solution = game.rules, solve(game, crew, shooter, target, self.weapons, self.mode)
        metres, linked, main = (
            math.dist(shooter.position, target.position),
            len(solution.arms) > 1,
            solution.arms[solution.main],
        )
        modifiers: list[Modifier] = list(solution.shared)
        for key, own in reversed(solution.weapons.items()):
            only = f", {solution.arms[key].name.lower()}" if linked else ""
            modifiers += [each | {"name": each["name"] + only} for each in own]
        words, label = f"Armour {protection(game, target, solution.facing)}", f"{metres:.0f} m"
        if isinstance(target, Vehicle):
            stripped = sum(stripped_by(tables, weapon) for weapon in solution.arms.values())
            words = (
                f"{solution.facing.capitalize()} {words.lower()}"
                + f"; hits strip {'up to ' * linked}{stripped} of it" * (stripped > 0)
            )
        notes = [f"{words}." + " The target may yet react." * bool(reactor(game, target))]
        notes += [f"{counted(solution.attacks, 'attack')}: these odds are for the first."] * (solution.attacks > 1)
        notes += [f"A burst adds {solution.burst} to the damage."] * (solution.burst > 0)
        label += f" · {tables.band(metres, personal=bool(main.reach)).name}" + f" · {solution.facing}" * isinstance(
            target, Vehicle
        )
        bands = tables.personal_bands[3:] if main.reach else tables.bands[1:]
        odds = Odds(
            title=f"{'Linked attack' if linked else 'Attack'} on {target.name}",
            modifiers=modifiers,
            chances=attack_chances(game, target, solution),
            notes=notes,
            line=Line(start=shooter.position, end=target.position, label=label),
            rings=[Ring(centre=shooter.position, radius=band.up_to, label=band.name) for band in bands if band.up_to],
        )
        if isinstance(target, Vehicle) and solution.facing in ARCS:
            heading = target.heading + ARCS[solution.facing]
            odds["sector"] = Sector(centre=target.position, radius=game.terrain.width / 12, heading=heading, width=90)
        return odds

    def apply(self, play: Fighting) -> None:
        crew, shooter, target = self.check(play)
        if not all(1 <= face <= 6 for face in self.faces):
            raise Malformed("An attack's real dice are all d6s, so each must be 1 to 6.")
        solution = solve(play, crew, shooter, target, self.weapons, self.mode)
        crew, used = (
            self.spend(play),
            {key: rounds_used(play.rules, each, self.mode) for key, each in solution.arms.items()},
        )
        if isinstance(shooter, Vehicle):
            ammunition = {key: left - used.get(key, 0) for key, left in shooter.ammunition.items()}
            play.put(replace(shooter, ammunition=ammunition, scan=None, fired=(*shooter.fired, *used)))
        else:
            play.put(replace(crew, loaded={key: left - used.get(key, 0) for key, left in crew.loaded.items()}))
        reveal(play, shooter, target.side)
        # Whether the target is asked shows its standing order.
        play.reveals()
        play.push(Shoot(crew=crew.id, target=target.id, solution=solution))
        offer_reaction(play, play.get(Unit, shooter.id), target, solution)
