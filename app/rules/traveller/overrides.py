"""The GM's hand in a fight, and who plays whom."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, StrictInt, StringConstraints

from app.rules.command import Command, Id
from app.rules.entries import Event
from app.rules.hand.commands import Override
from app.rules.refusals import Forbidden, Refusal, Unknown
from app.rules.traveller.character import seen_character, side_of
from app.rules.traveller.crew import Crew, team_of
from app.rules.traveller.design import Design
from app.rules.traveller.scenario import Member, require_no_pause
from app.rules.traveller.sight import Light, Lighting
from app.rules.traveller.tables import Anywhere, Doing, Fighting
from app.rules.traveller.units import Unit

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60, pattern=r"^[^\x00-\x1f]*$")]
STOCK_CREW = {"commander": "commander", "gunner": "gunner", "driver": "driver", "sensors": "sensor-tech"}


def design_of(game: Anywhere, key: str) -> Design:
    if key not in game.rules.library.vehicles:
        raise Unknown(f"The library's vehicles are: {', '.join(game.rules.library.vehicles)}.")
    return game.rules.library.vehicles[key]


def stock_crew(design: Design, name: str) -> list[Member]:
    """One for each post, named after it, and numbered where there are two alike."""
    jobs, crew = [post[0] for post in design.posts], []
    for place, job in enumerate(jobs, 1):
        number = f" {jobs[:place].count(job)}" if jobs.count(job) > 1 else ""
        crew.append(Member(kind=STOCK_CREW[job], name=f"{name} {job}{number}"))
    return crew


def _unit(play: Fighting, key: str) -> Unit:
    unit = play.find(Unit, key)
    if unit is None:
        raise Unknown("There is no such unit.")
    return unit


class SetInitiative(Override):
    """GM only. It never changes whose turn it is, nor lets anyone act twice."""

    deed, waits = "change the order", False

    type: Literal["set_initiative"]
    crew: Id
    initiative: StrictInt = Field(ge=-20, le=40)

    def overrule(self, play: Fighting) -> None:
        crew = play.get(Crew, seen_character(play, self.crew).id)
        if crew.initiative is None:
            raise Refusal("Roll Initiative first.")
        for each in team_of(play, crew):
            play.put(replace(each, initiative=self.initiative - (each.count - (each.initiative or 0))))
        play.log(Event(kind="note", text=f"The GM puts {crew.team or crew.name} at {self.initiative}."), crew.seen_by)


class SetLight(Override):
    """GM only."""

    deed, waits = "change the light", False

    type: Literal["light"]
    level: Light

    def overrule(self, play: Fighting) -> None:
        play.put(Lighting(level=self.level))
        play.log(Event(kind="note", text=f"The light is now {'good' if self.level == 'day' else self.level}."))


class SetCover(Override):
    """GM only: rule on a unit's cover until it moves."""

    deed, waits = "rule on cover", False

    type: Literal["cover"]
    unit: Id
    cover: StrictInt | None = Field(
        ge=0, le=3, description="None, half, three quarters or full; null for the terrain's."
    )

    def overrule(self, play: Fighting) -> None:
        unit = play.put(replace(_unit(play, self.unit), cover=self.cover))
        words = (
            "the terrain's cover"
            if self.cover is None
            else play.rules.covers[self.cover - 1]["name"].lower()
            if self.cover
            else "no cover"
        )
        play.log(Event(kind="note", text=f"The GM gives {unit.name} {words}."), unit.seen_by)


class PlayCharacter(Command):
    """Take a character of your side that nobody plays, or give up your own. A GM can give anyone to any seat."""

    talk = True

    type: Literal["play"]
    crew: Id
    seat: Id | None = Field(description="Null for nobody.")

    def apply(self, play: Doing) -> None:
        character, actor = seen_character(play, self.crew), play.actor
        side, taken = side_of(play, character), character.owner in play.seats and character.owner != actor.seat
        play.require_side(side)
        if not actor.umpire and (taken or self.seat not in (None, actor.seat)):
            raise Forbidden("Only a GM can move a character from one player to another.")
        if self.seat and self.seat not in play.seats:
            raise Unknown("There is no such seat in this campaign.")
        if character.away:
            raise Refusal(f"{character.name} is away in an encounter.")
        require_no_pause(play)
        for each in team_of(play, character) if isinstance(character, Crew) else [character]:
            play.put(replace(each, owner=self.seat))
        name = getattr(character, "team", None) or character.name
        text = f"{play.seats[self.seat]} plays {name}." if self.seat else f"Nobody in particular plays {name}."
        play.log(Event(kind="note", text=text, side=side), [] if character.npc else [side])
