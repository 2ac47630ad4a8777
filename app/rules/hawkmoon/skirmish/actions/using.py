"""Devices that are not weapons, taking up a fallen friend's, and opening a gate."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import Field

from app.rules.command import Id, Position
from app.rules.entries import Event
from app.rules.geometry.plane import Point, rounded
from app.rules.hawkmoon.skirmish.actions.base import Deed, anywhere_within, held, line, preview
from app.rules.hawkmoon.skirmish.checks import device_check
from app.rules.hawkmoon.skirmish.field import Gate
from app.rules.hawkmoon.skirmish.figures import SLACK, Figure, nearest_first, on_field
from app.rules.hawkmoon.skirmish.firing import fumble, spend, unready
from app.rules.hawkmoon.skirmish.gear import Carried, Gear, all_gear, where
from app.rules.hawkmoon.skirmish.ground import crossings
from app.rules.hawkmoon.skirmish.harm import Blow
from app.rules.hawkmoon.skirmish.paths import barriers, free_spot, relocate
from app.rules.hawkmoon.skirmish.report import Preview, Report
from app.rules.hawkmoon.skirmish.tables import Fight, Fighting
from app.rules.hawkmoon.skirmish.turns import acting, finish_turn
from app.rules.refusals import Malformed, Refusal

WANTS = {
    "numb": "a friend with a major wound",
    "calm": "a friend who is mad",
    "unlock": "a barred gate",
    "mend": "a broken work of Science",
    "fly": "somewhere to land",
}
Subject = Figure | Gate | Gear


def _place(fight: Fight, subject: Subject) -> Point:
    return where(fight, subject) if isinstance(subject, Gear) else subject.position


def barred_gates(fight: Fight, side: str) -> list[Gate]:
    return sorted((gate for gate in fight.all(Gate) if gate.side != side and not gate.open), key=lambda gate: gate.name)


def subjects(fight: Fight, figure: Figure, gear: Gear) -> list[Subject]:
    """What it can be used on from here."""
    friends = nearest_first([each for each in on_field(fight) if each.side == figure.side], figure.position)
    found: list[Subject] = []
    match gear.device.effect:
        case "numb":
            found += [friend for friend in friends if friend.condition == "wounded"]
        case "calm":
            found += [friend for friend in friends if friend.madness]
        case "unlock":
            found += barred_gates(fight, figure.side)
        case "mend":
            damaged = [each for each in all_gear(fight, figure.side) if each.item.broken or each.item.cracked]
            found += [each for each in damaged if each.device.buildable and each.device.kind != "creature"]
    return [each for each in found if figure.within(gear.range, _place(fight, each))]


def cannot_use(fight: Fight, figure: Figure, gear: Gear) -> str:
    if why := unready(fight, gear):
        return why
    if gear.device.effect not in WANTS:
        return f"The {gear.name} is not used that way."
    if gear.device.effect == "fly":
        return f"{figure.name} must dismount to fly." if figure.horse else ""
    wanted = f"The {gear.name} needs {WANTS[gear.device.effect]} within {gear.range:g} m."
    return "" if subjects(fight, figure, gear) else wanted


@dataclass(frozen=True)
class Usage:
    figure: Figure
    gear: Gear
    at: Point
    subject: Subject | None

    @property
    def title(self) -> str:
        if self.subject is None:
            return f"{self.figure.name} flies the {self.gear.name}"
        article = "" if isinstance(self.subject, Figure) else "the "
        return f"{self.figure.name} uses the {self.gear.name} on {article}{self.subject.name}"

    def work(self, play: Fighting) -> str:
        subject = self.subject
        if subject is None:
            relocate(play, self.figure, self.at)
            return f"It lands {math.dist(self.figure.position, self.at):.0f} m away"
        if isinstance(subject, Gate):
            play.put(replace(subject, open=True))
            return f"The {subject.name} swings open"
        if isinstance(subject, Gear):
            play.put(subject.with_item(broken=False, cracked=False))
            return f"The {subject.name} works again"
        if self.gear.device.effect == "numb":
            play.put(replace(subject, condition="fighting"))
            return f"{subject.name} feels nothing, and gets up"
        play.put(replace(subject, madness="", gassed=False))
        return f"{subject.name} is sane again"


class Use(Deed):
    """Work a device that is not a weapon."""

    type: Literal["use"]
    device: Id
    target: Id | None = Field(default=None, description="A figure, a gate or another device.")
    to: Position | None = Field(default=None, description="Where an ornithopter is to land.")

    def _gear(self, fight: Fight) -> tuple[Figure, Gear]:
        figure = acting(fight, self.unit)
        gear = held(fight, figure, self.device)
        if why := cannot_use(fight, figure, gear):
            raise Refusal(why)
        return figure, gear

    def _plan(self, fight: Fight) -> Usage:
        figure, gear = self._gear(fight)
        if gear.device.effect != "fly":
            subject = next((each for each in subjects(fight, figure, gear) if each.id == self.target), None)
            if subject is None:
                raise Refusal(f"Use it on {WANTS[gear.device.effect]}, within {gear.range:g} m.")
            return Usage(figure, gear, _place(fight, subject), subject)
        if self.to is None:
            raise Malformed("Give the place `to` land at.")
        to = rounded(fight.terrain.nearest(self.to))
        if math.dist(figure.position, to) > gear.range + SLACK:
            raise Refusal(f"The {gear.name} flies {gear.range:g} m in a round.")
        return Usage(figure, gear, free_spot(fight, to, figure.side), None)

    def choices(self, game: Fight) -> dict[str, Any]:
        figure, gear = self._gear(game)
        return anywhere_within(figure.position, gear.range) if gear.device.effect == "fly" else {}

    def odds(self, game: Fight) -> Preview:
        plan = self._plan(game)
        check, start = device_check(game, plan.figure, plan.gear), plan.figure.position
        odds = preview(
            plan.title, check, plan.gear.device.text, works=check.passes(game), fumble=check.chances(game)["fumble"]
        )
        odds["line"] = line(start, plan.at, math.dist(start, plan.at))
        return odds

    def apply(self, play: Fighting) -> None:
        plan, report = self._plan(play), Report()
        rolled, gear = (
            device_check(play, plan.figure, plan.gear).roll(play, plan.figure),
            spend(play, plan.figure, plan.gear),
        )
        report.rolled(rolled.roll)
        if rolled.passed:
            report.note(plan.work(play), house="effect" in gear.device.house)
        elif rolled.grade == "fumble" and gear.device.effect == "fly":
            play.put(gear.with_item(broken=True))
            report.note(f"The {gear.name} crashes")
            crash = Blow(gear.device.damage, house="damage" in gear.device.house)
            crash.land(play, report, plan.figure, crash.roll(play, report))
        elif rolled.grade == "fumble":
            fumble(play, report, gear)
        report.tell(play, plan.figure, plan.title, rolled.grade, success=rolled.passed)
        finish_turn(play, plan.figure)


def dropped(fight: Fight, figure: Figure) -> list[Gear]:
    """The devices of fallen friends beside it. Only the GM moves the Balance's."""

    def lies_near(gear: Gear) -> bool:
        bearer = fight.get(Figure, gear.user)
        return bearer.condition in ("wounded", "dead") and bearer.within(fight.rules.beside, figure.position)

    loose = [gear for gear in all_gear(fight, figure.side) if isinstance(gear, Carried) and not gear.device.gm_only]
    return [gear for gear in loose if gear.device.kind != "creature" and lies_near(gear)] if figure.human else []


class TakeUp(Deed):
    """Take a device from a fallen friend. It takes the figure's action."""

    type: Literal["take_up"]
    device: Id

    def apply(self, play: Fighting) -> None:
        figure = acting(play, self.unit)
        gear = next((gear for gear in dropped(play, figure) if gear.id == self.device), None)
        if gear is None:
            raise Refusal(f"No fallen friend within {play.rules.beside:g} m has that.")
        play.put(replace(gear, user=figure.id))
        play.log(Event(kind="note", text=f"{figure.name} takes up the {gear.name}.", side=figure.side))
        finish_turn(play, figure)


def unbarrable(fight: Fight, figure: Figure) -> list[Gate]:
    """From the inside, which is where the objective is."""
    gates = [gate for gate in barred_gates(fight, figure.side) if figure.within(fight.rules.beside, gate.position)]
    outside = (
        gates and len(crossings(barriers(fight, figure.side), figure.position, fight.terrain.objective.position)) % 2
    )
    return gates if figure.human and not outside else []


class OpenGate(Deed):
    """Unbar the enemy's gate from the inside. It takes the figure's action."""

    type: Literal["open_gate"]
    gate: Id

    def apply(self, play: Fighting) -> None:
        figure = acting(play, self.unit)
        gate = next((gate for gate in unbarrable(play, figure) if gate.id == self.gate), None)
        if gate is None:
            raise Refusal(f"A barred gate opens from the inside, within {play.rules.beside:g} m of it.")
        play.put(replace(gate, open=True))
        play.log(Event(kind="contact", text=f"{figure.name} opens the {gate.name}.", side=figure.side))
        finish_turn(play, figure)
