"""People and animals on the field."""

import math
from dataclasses import dataclass
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.geometry.plane import Point
from app.rules.hawkmoon.skirmish.tables import Fight, Profile, Score
from app.rules.refusals import Unknown
from app.rules.ruleset import UnitView
from app.rules.state import Entity

Condition = Literal["fighting", "wounded", "dead", "fled"]
Madness = Literal["", "fight", "flight", "freeze"]
SLACK = 0.05
"""Metres forgiven, since positions are rounded."""


class Skills(TypedDict):
    weapons: dict[str, int]
    dodge: int
    parry: int
    devices: int


class FigureView(UnitView):
    symbol: str
    species: str
    scores: dict[Score, int]
    skills: Skills
    technician: bool
    armour: str
    warmsuit: bool
    hit_points: int
    full: int
    condition: Condition
    madness: NotRequired[Madness]
    horse: NotRequired[str]
    arrives: NotRequired[int]


@dataclass(frozen=True, kw_only=True)
class Figure(Entity):
    kind = "figure"
    section = "units"

    name: str
    side: str
    position: Point
    profile: Profile
    hit_points: int
    full: int
    condition: Condition = "fighting"
    """`wounded` is out of the fight with a major wound."""
    madness: Madness = ""
    gassed: bool = False
    """By the book, it must still roll to recover."""
    warmsuit: bool = False
    """It counts as cold-weather gear too."""
    horse: str = ""
    """The one that it rides."""
    arrives: int = 0
    """Until that round it lies in wait, unseen and out of harm's way."""

    @property
    def present(self) -> bool:
        """Alive, and on the field."""
        return self.condition in ("fighting", "wounded") and not self.arrives

    @property
    def standing(self) -> bool:
        return self.condition == "fighting" and not self.arrives

    @property
    def able(self) -> bool:
        return self.standing and not self.madness

    @property
    def human(self) -> bool:
        return self.profile.species == "human"

    @property
    def fighter(self) -> bool:
        return self.profile.species != "horse"

    def within(self, metres: float, of: Point) -> bool:
        return math.dist(self.position, of) <= metres + SLACK

    def view(self, audience: Audience) -> FigureView | None:
        if self.arrives and not audience.is_on(self.side):
            return None
        profile = self.profile
        view = FigureView(
            name=self.name,
            side=self.side,
            position=self.position,
            symbol=profile.symbol,
            species=profile.species,
            scores=profile.scores,
            skills=Skills(weapons=profile.weapons, dodge=profile.dodge, parry=profile.parry, devices=profile.devices),
            technician=profile.technician,
            armour=profile.armour,
            warmsuit=self.warmsuit,
            hit_points=self.hit_points,
            full=self.full,
            condition=self.condition,
        )
        if self.madness:
            view["madness"] = self.madness
        if self.horse:
            view["horse"] = self.horse
        if self.arrives:
            view["arrives"] = self.arrives
        return view


def on_field(fight: Fight) -> list[Figure]:
    return [figure for figure in fight.all(Figure) if figure.present]


def nearest_first(figures: list[Figure], point: Point) -> list[Figure]:
    return sorted(figures, key=lambda figure: (math.dist(figure.position, point), figure.name, figure.id))


def enemies(fight: Fight, figure: Figure) -> list[Figure]:
    """Those still on their feet, nearest first."""
    found = [other for other in fight.all(Figure) if other.side != figure.side and other.standing]
    return nearest_first(found, figure.position)


def known(fight: Fight, key: str) -> Figure:
    """A figure that a command names."""
    figure = fight.find(Figure, key)
    if figure is None or (figure.arrives and not fight.actor.audience.is_on(figure.side)):
        raise Unknown("There is no such figure.")
    return figure


def rider_of(fight: Fight, horse: Figure) -> Figure | None:
    return None if horse.fighter else next((each for each in fight.all(Figure) if each.horse == horse.id), None)
