"""The hybrid: Traveller characters in TUs, with Traveller's own sheets and checks."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, cast

from app.rules.audience import Audience
from app.rules.command import Command
from app.rules.crucible.tables import Battle, Battling, Harm, Talent
from app.rules.crucible.unit import Unit, card_of
from app.rules.entries import Modifier, Result, Roll, modifier, nonzero
from app.rules.game import Game, Play
from app.rules.procedure import Step
from app.rules.state import Projection
from app.rules.traveller.character import Character, CharacterView
from app.rules.traveller.checks import Check, characteristic_modifier, skill_dms, skill_level
from app.rules.traveller.design import Station
from app.rules.traveller.machine import Machine
from app.rules.traveller.sheet_checks import AnswerCall, CallForCheck, RollSkill
from app.rules.traveller.tables import Doing


@dataclass(frozen=True, kw_only=True)
class CrewedVehicle(Unit, Machine):
    """It carries both stat blocks. Traveller's gives its posts and its Booster AI, and goes back to the roster."""

    kind = "crewed_tu"


class CrewmanView(CharacterView):
    side: str


@dataclass(frozen=True, kw_only=True)
class Crewman(Character):
    kind = "crewman"

    side: str
    seen_by: tuple[str, ...]
    unit: str
    order: int

    def files(self) -> tuple[str, ...]:
        return (*super().files(), f"crew of {self.unit}")

    def visible_to(self, audience: Audience) -> bool:
        return audience.sees(self.seen_by)

    def view(self, audience: Audience) -> Projection | None:
        if not self.visible_to(audience):
            return None
        return {**self.in_a_fight(audience, self.side), "unit": self.unit, "side": self.side}


@contextmanager
def under_traveller(game: Game[Any, Any]) -> Iterator[Doing]:
    """The same game, with Traveller's tables as its rules."""
    rules, game.rules = game.rules, game.rules.traveller
    try:
        yield cast(Doing, game)
    finally:
        game.rules = rules


def crew_of(game: Battle, unit: Unit) -> list[Crewman]:
    return sorted(game.filed(Crewman, f"crew of {unit.id}"), key=lambda each: each.order)


def able_crew(game: Battle, unit: Unit) -> list[Crewman]:
    return [each for each in crew_of(game, unit) if each.conscious] if unit.crewed else []


def at_station(game: Battle, unit: Unit, station: Station) -> list[Crewman]:
    """On foot, anyone can do any job."""
    return [each for each in able_crew(game, unit) if unit.infantry or station in each.stations]


def gunner(game: Battle, unit: Unit, key: str) -> Crewman | None:
    """One gunner's post works every weapon, and several work one each. On foot, the best shot fires."""
    if not (gunners := at_station(game, unit, "gunner")):
        return None
    weapons = card_of(game, unit).weapons
    if not isinstance(unit, CrewedVehicle):
        return max(gunners, key=lambda each: skill_level(game.rules.traveller, each.skills, weapons[key].skill))
    post = list(weapons).index(key) % sum("gunner" in post for post in unit.design.posts)
    return gunners[post] if post < len(gunners) else None


def driver(game: Battle, unit: Unit) -> Crewman | None:
    return None if unit.infantry else next(iter(at_station(game, unit, "driver")), None)


def anothers(game: Battle, unit: Unit, crew: list[Crewman | None]) -> str | None:
    """Why the actor may not, where every character who would do it is another player's."""
    people = [each for each in crew if each]
    if people and not any(game.actor.decides(unit.side, each.owner) for each in people):
        return f"That is for {people[0].name}'s player to do."
    return None


def check_dms(game: Battle, who: Crewman, skill: str) -> list[Modifier]:
    with under_traveller(game) as traveller:
        return skill_dms(traveller, who, [skill], "DEX")


def talents_of(game: Battle, who: Crewman) -> tuple[Talent, ...]:
    tables = game.rules.traveller
    return tuple(
        talent
        for talent, needs in game.rules.talents.items()
        if skill_level(tables, who.skills, needs.skill) >= needs.level
    )


@dataclass(frozen=True, kw_only=True)
class GetOut(Step):
    """Each character in a lost TU makes a DEX check, or is wounded."""

    kind = "get_out"

    unit: str
    harm: Harm

    def run(self, play: Battling) -> None:
        unit, escape = play.get(Unit, self.unit), play.rules.escapes[self.harm]
        for who in (each for each in crew_of(play, unit) if each.health != "dead"):
            dms = [characteristic_modifier(who, "DEX"), *nonzero(modifier("It blows up", escape.dm, house=True))]
            check = Check.of(play.rules.traveller, "DEX check", play.dice.roll(2), dms)
            clear = check.success and who.conscious
            title = f"{who.name} {'gets clear' if clear else 'is hit'} as {unit.name} is lost"
            faces = [] if clear else play.dice.roll(escape.dice)
            after = play.put((who if clear else who.hurt(sum(faces))).on_foot())
            results = [Result(text=change, house=True) for change in after.changes_since(who)]
            event = check.event(unit.side, title, "unhurt" if clear else f"{sum(faces)} damage", results)
            event["rolls"] += [Roll(label="Damage", faces=faces, sides=6, total=sum(faces))] if faces else []
            play.log(event | {"success": clear})


class _UnderTraveller(Command):
    def apply(self, play: Play[Any, Any]) -> None:
        with under_traveller(play):
            super().apply(play)

    def odds(self, game: Game[Any, Any]) -> Any:
        with under_traveller(game):
            return super().odds(game)


class CrewCheck(_UnderTraveller, RollSkill):
    """Any skill from a character's sheet. It spends nothing."""


class CrewCall(_UnderTraveller, CallForCheck):
    """GM only: ask each character that somebody plays for a check."""


class CrewAnswer(_UnderTraveller, AnswerCall):
    """Roll a check that the GM has called for."""
