"""The skirmish's own overrides: turns, devices, and the things of the Balance."""

from dataclasses import replace
from typing import Literal

from pydantic import Field, StrictBool, StrictInt

from app.rules.command import Id
from app.rules.entries import Event, counted
from app.rules.geometry.plane import Point
from app.rules.hand import commands
from app.rules.hand.protocol import Name
from app.rules.hawkmoon.skirmish.figures import Figure, known, nearest_first, on_field, rider_of
from app.rules.hawkmoon.skirmish.gear import Cannon, Gear
from app.rules.hawkmoon.skirmish.harm import madden
from app.rules.hawkmoon.skirmish.invasion import withdraw
from app.rules.hawkmoon.skirmish.muster import enlist, issue
from app.rules.hawkmoon.skirmish.paths import relocate
from app.rules.hawkmoon.skirmish.report import Report
from app.rules.hawkmoon.skirmish.tables import Fight, Fighting
from app.rules.hawkmoon.skirmish.turns import amend, turn
from app.rules.hawkmoon.stock import fitting_flaws, new_item
from app.rules.hawkmoon.throws import throw
from app.rules.refusals import Refusal, Unknown

MOST_FIGURES = 200
MOST_DEVICES = 100


class Override(commands.Override):
    deed = "do that"


def _tell(play: Fighting, text: str, about: Figure | None = None) -> None:
    play.log(Event(kind="note", text=f"The GM {text}."), [about.side] if about and about.arrives else None)


def _gear(fight: Fight, key: str) -> Gear:
    if gear := fight.find(Gear, key):
        return gear
    raise Unknown("There is no such device on the field.")


def room_for(fight: Fight, figures: int = 0, devices: int = 0) -> None:
    if devices and len(fight.all(Gear)) + devices > MOST_DEVICES:
        raise Refusal(f"A skirmish holds at most {MOST_DEVICES} devices.")
    if len(fight.all(Figure)) + figures > MOST_FIGURES:
        raise Refusal(f"A skirmish holds at most {MOST_FIGURES} figures.")


def place(play: Fighting, unit: str, position: Point | str) -> None:
    """A rider and a horse go together."""
    if cannon := play.find(Cannon, unit):
        play.put(replace(cannon, position=play.terrain.spot(position)))
        return _tell(play, f"places the {cannon.name}")
    figure = known(play, unit)
    relocate(play, rider_of(play, figure) or figure, play.terrain.spot(position))
    return _tell(play, f"places {figure.name}", figure)


class GiveTurn(Override):
    """GM only: that figure acts now, afresh. Whoever was up comes next."""

    type: Literal["give_turn"]
    unit: Id

    def overrule(self, play: Fighting) -> None:
        figure, now = known(play, self.unit), turn(play)
        if not (figure.standing and figure.fighter):
            raise Refusal(f"{figure.name} cannot take a turn.")
        moved = {key: share for key, share in now.moved.items() if key not in (figure.id, figure.horse)}
        amend(play, up=figure.id, done=tuple(key for key in now.done if key != figure.id), moved=moved, burned=())
        _tell(play, f"gives the turn to {figure.name}")


class GiveDevice(Override):
    """GM only: give a figure any device in the catalogue. A cannon is set down beside it."""

    type: Literal["give"]
    device: Id = Field(description="A key of the catalogue's `devices`.")
    unit: Id
    flaws: list[Name] = Field(default=[], max_length=20, description="Names from the catalogue's `flaws`.")

    def overrule(self, play: Fighting) -> None:
        catalogue, figure = play.rules.catalogue, known(play, self.unit)
        if (device := catalogue.devices.get(self.device)) is None:
            raise Unknown(f"There is no such device. There are: {', '.join(catalogue.devices)}.")
        if not (figure.human and figure.present):
            raise Refusal("Give it to a living person who is on the field.")
        room_for(play, device.kind == "creature", 1)
        fitting = {flaw.name: flaw for flaw in fitting_flaws(catalogue, device) if device.buildable}
        if unfit := [name for name in self.flaws if name not in fitting]:
            can = f"It can have: {', '.join(fitting)}." if fitting else "It is no work of Science."
            raise Refusal(f"The {device.name} cannot be given the flaw “{unfit[0]}”. {can}")
        issue(play, new_item(play.new_id(), device, [fitting[name] for name in dict.fromkeys(self.flaws)]), figure)
        _tell(play, f"gives {figure.name} the {device.name}")


class TakeAway(Override):
    """GM only: take a device off the field."""

    type: Literal["take_away"]
    device: Id

    def overrule(self, play: Fighting) -> None:
        gear = _gear(play, self.device)
        withdraw(play, gear)
        _tell(play, f"takes away the {gear.name}")


class Refit(Override):
    """GM only: reload and repair a device, and make it ready. Or else set its state as given."""

    type: Literal["refit"]
    device: Id
    ammunition: StrictInt | None = Field(default=None, ge=0, le=1000, description="A full load, unless given.")
    shots: StrictInt = Field(default=0, ge=0, le=1000, description="Fired since its last repair.")
    broken: StrictBool = False

    def overrule(self, play: Fighting) -> None:
        gear = _gear(play, self.device)
        full = gear.item.capacity(gear.device)
        loaded = full if self.ammunition is None else min(full, self.ammunition)
        play.put(
            replace(gear.with_item(ammunition=loaded, shots=self.shots, broken=self.broken, cracked=False), ready=0)
        )
        _tell(play, f"refits the {gear.name}")


class WorkRelic(Override):
    """GM only, at any time: a thing of the Balance shows its power."""

    type: Literal["work"]
    device: Id

    def overrule(self, play: Fighting) -> None:
        gear, report = _gear(play, self.device), Report()
        if not gear.device.gm_only:
            raise Refusal(f"The {gear.name} is not a thing of the Balance. Its user works it.")
        bearer, device = play.get(Figure, gear.user), gear.device
        near = [
            each
            for each in nearest_first(on_field(play), bearer.position)
            if each.within(device.radius, bearer.position)
        ]
        for figure in (play.get(Figure, each.id) for each in near):
            if device.effect == "madden" and figure.side != bearer.side and figure.able and figure.fighter:
                madden(play, report, figure)
            elif (
                device.effect == "restore"
                and figure.side == bearer.side
                and (figure.hit_points < figure.full or not figure.able)
            ):
                play.put(replace(figure, hit_points=figure.full, condition="fighting", madness="", gassed=False))
                report.note(f"{figure.name} is made whole")
        if device.effect == "summon":
            count = report.rolled(throw(play.dice, "Warriors", device.count, house=True))
            room_for(play, count)
            for _ in range(count):
                enlist(play, "warrior-of-the-dawn", bearer.side, bearer.position, numbered=True)
            report.note(f"{counted(count, 'warrior')} of the Dawn")
        if not report.results:
            report.note("Nobody is touched")
        report.tell(play, bearer, f"The {gear.name} wakes", "by the GM’s will", success=True)
