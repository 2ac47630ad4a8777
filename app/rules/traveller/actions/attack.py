"""Aim and Attack."""

import math
from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.rules.command import Id, Line, Odds, Ring, Sector
from app.rules.entries import Event, Modifier, signed
from app.rules.refusals import Malformed, Refusal, Unknown
from app.rules.traveller.actions.base import CrewAction
from app.rules.traveller.actions.dodge import able_driver, offer_dodge
from app.rules.traveller.crew import Crew
from app.rules.traveller.damage import stripped_by
from app.rules.traveller.gunnery import ARCS, Solution, attack_chances, solve
from app.rules.traveller.shot import Shoot
from app.rules.traveller.sight import obstacle, reveal
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.vehicle import Vehicle


class Aim(CrewAction):
    """Minor: +1 to the next attack, up to +6, lost by doing anything else first."""

    cost = "minor"
    station = "gunner"

    type: Literal["aim"]

    def check(self, fight: Fight) -> tuple[Crew, Vehicle]:
        crew, vehicle = super().check(fight)
        if crew.aim >= fight.rules.aim_limit:
            raise Refusal(f"{crew.name}'s aim can get no better.")
        return crew, vehicle

    def apply(self, play: Fighting) -> None:
        crew, _ = self.check(play)
        self.spend(play, crew)
        play.put(replace(play.get(Crew, crew.id), aim=crew.aim + 1))
        text = f"{crew.name} aims: {signed(play.rules.dm('aim', crew.aim + 1)['value'])}."
        play.log(Event(kind="note", text=text, side=crew.side), crew.seen_by)


class Attack(CrewAction):
    """Significant. Real dice go: two to hit, then for each weapon, secondary first, its damage and its locations."""

    cost = "significant"
    station = "gunner"

    type: Literal["attack"]
    target: Id
    weapons: list[Id] = Field(min_length=1, max_length=2, description="Two are linked, and share one roll.")

    def check(self, fight: Fight) -> tuple[Crew, Vehicle]:
        crew, vehicle, _, _ = self._plan(fight)
        return crew, vehicle

    def _plan(self, fight: Fight) -> tuple[Crew, Vehicle, Vehicle, Solution]:
        crew, vehicle = super().check(fight)
        target = fight.find(Vehicle, self.target)
        if target is None or crew.side not in target.seen_by:
            raise Unknown("Your side knows of no such target.")
        if target.side == crew.side:
            raise Refusal(f"{target.name} is on your side.")
        if target.condition == "destroyed":
            raise Refusal(f"{target.name} is a wreck already.")
        for key in self.weapons:
            if key not in vehicle.design.weapons:
                raise Unknown(f"{vehicle.name}'s weapons are: {', '.join(vehicle.design.weapons)}.")
            if not vehicle.can_fire(key):
                why = "destroyed" if vehicle.harm(key).out else "out of ammunition"
                raise Refusal(f"The {vehicle.design.weapons[key].name.lower()} is {why}.")
        if block := obstacle(fight, vehicle.position, target.position):
            raise Refusal(f"{vehicle.name} has no line of sight to {target.name}: {block} is in the way.")
        return crew, vehicle, target, solve(fight, crew, vehicle, target, self.weapons)

    def odds(self, game: Fight) -> Odds:
        _, vehicle, target, solution = self._plan(game)
        tables, linked = game.rules, len(solution.weapons) > 1
        metres = math.dist(vehicle.position, target.position)
        modifiers: list[Modifier] = list(solution.shared)
        for key, own in reversed(solution.weapons.items()):
            only = f", {vehicle.design.weapons[key].name.lower()}" if linked else ""
            modifiers += [each | {"name": each["name"] + only} for each in own]
        note = f"{solution.facing.capitalize()} armour {target.armour[solution.facing]}"
        stripped = sum(stripped_by(tables, vehicle.design.weapons[key]) for key in solution.weapons)
        note += f"; hits strip {'up to ' * linked}{stripped} of it." if stripped else "."
        if able_driver(game, target):
            note += f" The driver may dodge, for {signed(tables.dm('dodge')['value'])}."
        heading = target.heading + ARCS[solution.facing]
        label = f"{metres:.0f} m · {tables.band(metres).name} · {solution.facing}"
        return Odds(
            title=f"{'Linked attack' if linked else 'Attack'} on {target.name}",
            modifiers=modifiers,
            chances=attack_chances(tables, vehicle, target, solution),
            notes=[note],
            line=Line(start=vehicle.position, end=target.position, label=label),
            rings=[Ring(centre=vehicle.position, radius=b.up_to, label=b.name) for b in tables.bands[1:] if b.up_to],
            sector=Sector(centre=target.position, radius=130, heading=heading, width=90),
        )

    def apply(self, play: Fighting) -> None:
        crew, vehicle, target, solution = self._plan(play)
        if not all(1 <= face <= 6 for face in self.faces):
            raise Malformed("An attack's real dice are all d6s, so each must be 1 to 6.")
        self.spend(play, crew)
        ammunition = {key: left - (key in solution.weapons) for key, left in vehicle.ammunition.items()}
        vehicle = play.put(replace(vehicle, ammunition=ammunition, scan=None))
        if target.side not in vehicle.seen_by:
            reveal(play, vehicle, target.side)
        # Whether the target is asked shows its standing order.
        play.reveals()
        play.push(Shoot(crew=crew.id, target=target.id, solution=solution))
        offer_dodge(play, play.get(Vehicle, vehicle.id), target, solution)
