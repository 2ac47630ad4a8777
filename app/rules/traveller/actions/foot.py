"""On foot, and getting in and out of vehicles."""

import math
from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from app.rules.command import Id, Line, Odds, Position, Sector
from app.rules.entries import counted
from app.rules.geometry.plane import Point, bearing, rounded
from app.rules.refusals import Refusal, Unknown
from app.rules.traveller.actions.base import Attempt, CheckAction, CrewAction, figure_of, note, vehicle_of
from app.rules.traveller.actions.driving import SLACK, arrive, sight_notes
from app.rules.traveller.actions.general import require_beside
from app.rules.traveller.checks import Check, skill_dms
from app.rules.traveller.crew import Crew
from app.rules.traveller.design import Station
from app.rules.traveller.machine import has_room
from app.rules.traveller.presence import board, step_out
from app.rules.traveller.sight import cover, reveal
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.units import Figure, Stance, Vehicle


class Walk(CrewAction):
    """One minor action for each 6 m or part of it."""

    cost = "minor"

    type: Literal["walk"]
    to: Position

    def choices(self, game: Fight) -> dict[str, Any]:
        crew = self.doer(game)
        figure, radius = figure_of(game, crew), crew.minors_left * game.rules.foot_move
        return {"to": Sector(centre=figure.position, radius=radius, heading=figure.heading, width=360)}

    def check(self, fight: Fight) -> tuple[Figure, Point, int]:
        crew = self.doer(fight)
        figure, end = figure_of(fight, crew), rounded(fight.terrain.spot(self.to))
        metres = math.dist(figure.position, end)
        minors = math.ceil((metres - SLACK / 10) / fight.rules.foot_move)
        if figure.stance in ("prone", "upstairs"):
            raise Refusal(f"{crew.name} must {'get up' if figure.stance == 'prone' else 'come down'} first.")
        if not 0 < minors <= crew.minors_left:
            raise Refusal(
                f"That is {metres:.0f} m, and {crew.name} can go up to {crew.minors_left * fight.rules.foot_move:g} m."
            )
        if fight.terrain.wall_ahead(figure.position, end):
            raise Refusal("A wall is in the way.")
        return figure, end, minors

    def odds(self, game: Fight) -> Odds:
        figure, end, minors = self.check(game)
        level = cover(game, replace(figure, position=end, cover=None))
        notes = [f"It takes {counted(minors, 'minor action')}." + " That leaves no significant one." * (minors > 1)]
        notes += [f"{game.rules.covers[level - 1]['name']} there."] if level else []
        title, line = f"Move {math.dist(figure.position, end):.0f} m", Line(start=figure.position, end=end, label="")
        return Odds(title=title, modifiers=[], chances=[], notes=notes + sight_notes(game, figure, end), line=line)

    def apply(self, play: Fighting) -> None:
        figure, end, minors = self.check(play)
        crew, metres = self.spend(play, minors), math.dist(figure.position, end)
        heading = round(bearing(figure.position, end))
        play.put(replace(figure, position=end, heading=heading, ran=round(figure.ran + metres, 1), cover=None))
        note(play, crew, f"{crew.name} moves {metres:.0f} m.")
        arrive(play, crew)


class ChangeStance(CrewAction):
    """Minor. Keeping low improves cover. From upstairs in a building, attacks strike a vehicle's top."""

    cost = "minor"

    type: Literal["stance"]
    stance: Stance

    def check(self, fight: Fight) -> Figure:
        figure = figure_of(fight, self.doer(fight))
        if figure.stance == self.stance:
            raise Refusal(f"{figure.name} is {self.stance} already.")
        if self.stance == "upstairs" and not fight.terrain.inside("building", figure.position):
            raise Refusal(f"{figure.name} is not in a building.")
        return figure

    def apply(self, play: Fighting) -> None:
        figure = play.put(replace(self.check(play), stance=self.stance))
        note(play, self.spend(play), f"{figure.name} is {self.stance}.")


def _carried(fight: Fight, crew: Crew, weapon: str) -> str:
    figure_of(fight, crew)
    if weapon not in crew.weapons:
        raise Unknown(f"{crew.name} carries: {', '.join(crew.weapons) or 'nothing'}.")
    return crew.weapons[weapon].name.lower()


class Draw(CrewAction):
    """Minor: take up another weapon."""

    cost = "minor"

    type: Literal["draw"]
    weapon: Id

    def check(self, fight: Fight) -> str:
        crew = self.doer(fight)
        if crew.ready == self.weapon:
            raise Refusal(f"{crew.name} has that in hand.")
        return _carried(fight, crew, self.weapon)

    def apply(self, play: Fighting) -> None:
        name = self.check(play)
        crew = play.put(replace(self.spend(play), ready=self.weapon))
        note(play, crew, f"{crew.name} takes up the {name}.")


class Reload(CrewAction):
    """Minor: a fresh load in the weapon in hand. What was left in it is lost."""

    cost = "minor"

    type: Literal["reload"]

    def check(self, fight: Fight) -> str:
        crew = self.doer(fight)
        key = crew.ready or ""
        name = _carried(fight, crew, key)
        if not crew.spares.get(key) or crew.loaded[key] == crew.weapons[key].ammunition:
            raise Refusal(f"The {name} is full, or there is nothing to load it with.")
        return key

    def apply(self, play: Fighting) -> None:
        key, crew = self.check(play), self.spend(play)
        loaded, spares = (
            crew.loaded | {key: crew.weapons[key].ammunition or 0},
            crew.spares | {key: crew.spares[key] - 1},
        )
        note(play, play.put(replace(crew, loaded=loaded, spares=spares)), f"{crew.name} reloads.")


class TakePost(CrewAction):
    """Minor: change to another post in one's vehicle. Whoever had it takes the one that is left."""

    cost = "minor"

    type: Literal["station"]
    post: list[Station] = Field(max_length=4, description="One of the vehicle's `posts`; none for a passenger.")

    def check(self, fight: Fight) -> Vehicle:
        crew = self.doer(fight)
        vehicle, post = vehicle_of(fight, crew, working=False), tuple(self.post)
        if post == crew.stations or (post and post not in vehicle.design.posts):
            raise Refusal(f"{vehicle.name} has no such post for {crew.name} to change to.")
        return vehicle

    def apply(self, play: Fighting) -> None:
        vehicle = self.check(play)
        crew = board(play, self.spend(play), vehicle, tuple(self.post))
        note(play, crew, f"{crew.name} is now {' and '.join(self.post) or 'a passenger'}.")


class Mount(CrewAction):
    """Minor: climb into a friendly vehicle that is standing within 10 m, and take any vacant post."""

    cost = "minor"

    type: Literal["mount"]
    unit: Id

    def check(self, fight: Fight) -> Vehicle:
        crew, vehicle = self.doer(fight), fight.find(Vehicle, self.unit)
        figure_of(fight, crew)
        if vehicle is None or vehicle.side != crew.side:
            raise Unknown("Your side has no such vehicle.")
        require_beside(fight, crew, vehicle)
        if vehicle.moving or vehicle.condition == "destroyed" or not has_room(fight, vehicle):
            raise Refusal(f"{vehicle.name} is moving, full or a wreck.")
        return vehicle

    def apply(self, play: Fighting) -> None:
        vehicle, crew = self.check(play), self.spend(play)
        # Whoever watches someone climb in has found the vehicle.
        for side in crew.seen_by:
            reveal(play, vehicle, side)
        crew = board(play, crew, play.get(Vehicle, vehicle.id))
        note(play, crew, f"{crew.name} mounts {vehicle.name}.")


class Dismount(CrewAction):
    """Minor: climb out of a vehicle that is not moving."""

    cost = "minor"

    type: Literal["dismount"]

    def check(self, fight: Fight) -> Vehicle:
        vehicle = vehicle_of(fight, self.doer(fight), working=False)
        if vehicle.moving:
            raise Refusal(f"{vehicle.name} is moving: bail out instead.")
        return vehicle

    def apply(self, play: Fighting) -> None:
        vehicle, crew = self.check(play), self.spend(play)
        step_out(play, crew)
        note(play, crew, f"{crew.name} dismounts from {vehicle.name}.")
        arrive(play, crew)


class BailOut(CheckAction):
    """Significant: jump from a vehicle and land prone. From a moving one, a failed Athletics check hurts."""

    type: Literal["bail_out"]

    def attempt(self, fight: Fight, crew: Crew) -> Attempt:
        vehicle = vehicle_of(fight, crew, working=False)
        notes = [
            f"A failure does {fight.rules.fall_dice}d6 damage."
            if vehicle.moving
            else "It is standing, so a failure does no harm."
        ]
        dms = skill_dms(fight, crew, ["Athletics"], "DEX")
        return Attempt("Bail out", f"{crew.name} bails out of {vehicle.name}", dms, {"lands well": 0}, notes)

    def outcome(self, play: Fighting, crew: Crew, check: Check) -> str:
        hurt = play.get(Vehicle, crew.unit).moving and not check.success
        damage = sum(play.dice.roll(play.rules.fall_dice)) if hurt else 0
        play.put(replace(step_out(play, crew.hurt(damage) if damage else crew), stance="prone"))
        arrive(play, crew)
        return f"takes {damage}" if damage else "unhurt"
