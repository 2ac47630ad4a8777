"""The GM's hand: figures, devices, the weather, and the things of the Balance."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt, StringConstraints

from app.rules.command import Command, Id, Position
from app.rules.entries import Event, counted
from app.rules.geometry.plane import Point
from app.rules.hawkmoon.skirmish.figures import Condition, Figure, Madness, known, nearest_first, on_field, rider_of
from app.rules.hawkmoon.skirmish.gear import Cannon, Gear
from app.rules.hawkmoon.skirmish.harm import become, madden
from app.rules.hawkmoon.skirmish.invasion import withdraw
from app.rules.hawkmoon.skirmish.muster import Entries, enlist, give_horse, issue
from app.rules.hawkmoon.skirmish.paths import relocate
from app.rules.hawkmoon.skirmish.report import Report
from app.rules.hawkmoon.skirmish.tables import Fight, Fighting
from app.rules.hawkmoon.skirmish.turns import amend, count_in, orders, turn
from app.rules.hawkmoon.stock import fitting_flaws, new_item
from app.rules.hawkmoon.throws import throw
from app.rules.refusals import Refusal, Unknown
from app.rules.table import Side

MOST_FIGURES = 200
MOST_DEVICES = 100
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=60, pattern=r"^[^\x00-\x1f]*$")]
Skill = Annotated[StrictInt, Field(ge=0, le=200)]


class Override(Command):
    def apply(self, play: Fighting) -> None:
        play.require_umpire("do that")
        self.overrule(play)
        play.final = True

    def overrule(self, play: Fighting) -> None:
        raise NotImplementedError


def _tell(play: Fighting, text: str, about: Figure | None = None) -> None:
    play.log(Event(kind="note", text=f"The GM {text}."), [about.side] if about and about.arrives else None)


def _side(fight: Fight, key: str) -> Side:
    if side := fight.find(Side, key):
        return side
    raise Unknown("There is no such side.")


def _gear(fight: Fight, key: str) -> Gear:
    if gear := fight.find(Gear, key):
        return gear
    raise Unknown("There is no such device on the field.")


def _room_for(fight: Fight, figures: int) -> None:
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


class AddFigures(Override):
    """GM only: bring more figures on, at a place or where their side began."""

    type: Literal["join"]
    profile: Id = Field(description="A key of the rules' `profiles`.")
    side: Id
    name: Name = ""
    count: StrictInt = Field(default=1, ge=1, le=20)
    mounted: StrictBool = False
    position: Position | None = None

    def overrule(self, play: Fighting) -> None:
        side = _side(play, self.side).id
        if self.profile not in play.rules.profiles:
            raise Unknown(f"There is no such profile. There are: {', '.join(play.rules.profiles)}.")
        _room_for(play, self.count * (1 + self.mounted))
        near = play.terrain.spot(self.position) if self.position else play.get(Entries, "entries").places[side]
        added = [enlist(play, self.profile, side, near, self.name, numbered=self.count > 1) for _ in range(self.count)]
        for figure in added:
            if self.mounted and figure.human:
                give_horse(play, figure)
        _tell(play, f"adds {', '.join(figure.name for figure in added)}")


class RemoveFigure(Override):
    """GM only: take a figure off the field, with all that it carries."""

    type: Literal["leave"]
    unit: Id

    def overrule(self, play: Fighting) -> None:
        figure = known(play, self.unit)
        if figure.arrives:
            raise Refusal(f"Both sides know how many are coming, so {figure.name} must come out of hiding first.")
        for gear in play.all(Gear):
            if gear.user == figure.id:
                play.put(replace(gear, user="")) if isinstance(gear, Cannon) else withdraw(play, gear)
        if rider := rider_of(play, figure):
            play.put(replace(rider, horse=""))
        count_in(play, figure.side, -figure.fighter)
        play.remove(figure)
        _tell(play, f"removes {figure.name}")


class SetFigure(Override):
    """GM only: change whichever of these are given."""

    type: Literal["set_figure"]
    unit: Id
    hit_points: StrictInt | None = Field(default=None, ge=0, le=500)
    condition: Condition | None = None
    madness: Madness | None = None
    armour: Id | None = None
    warmsuit: StrictBool | None = None
    dex: StrictInt | None = Field(default=None, ge=1, le=50)
    dodge: Skill | None = None
    parry: Skill | None = None
    devices: Skill | None = None
    weapons: dict[Id, Skill] = Field(default={}, description="The skill with each; 0 takes the weapon away.")

    def overrule(self, play: Fighting) -> None:
        figure, rules = known(play, self.unit), play.rules
        if self.armour not in (None, *rules.armours) or not self.weapons.keys() <= rules.weapons.keys():
            raise Unknown(f"The armours are {', '.join(rules.armours)}, and the weapons {', '.join(rules.weapons)}.")
        if figure.arrives and (self.condition or self.madness or self.hit_points == 0):
            raise Refusal(f"Nothing can befall {figure.name} while in hiding.")
        weapons = {key: skill for key, skill in (figure.profile.weapons | self.weapons).items() if skill}
        scores = figure.profile.scores.copy()
        scores["DEX"] = self.dex or scores["DEX"]
        skills = self.model_dump(include={"armour", "dodge", "parry", "devices"}, exclude_none=True)
        now = replace(
            figure, **self.model_dump(include={"hit_points", "condition", "madness", "warmsuit"}, exclude_none=True)
        )
        if self.hit_points == 0 or self.condition == "dead":
            now = replace(now, hit_points=0, condition="dead", madness="")
        elif now.condition == "dead" and self.hit_points:
            now = replace(now, condition="fighting")
        elif now.condition != "dead":
            now = replace(now, hit_points=now.hit_points or now.full)
        profile = replace(figure.profile, weapons=weapons, scores=scores, **skills)
        now = replace(now, profile=profile, full=max(now.full, now.hit_points), gassed=now.gassed and bool(now.madness))
        play.put(now) if now.arrives else become(play, Report(), now)
        _tell(play, f"changes {figure.name}", figure)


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
        if len(play.all(Gear)) >= MOST_DEVICES:
            raise Refusal(f"A skirmish holds at most {MOST_DEVICES} devices.")
        _room_for(play, device.kind == "creature")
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
            _room_for(play, count)
            for _ in range(count):
                enlist(play, "warrior-of-the-dawn", bearer.side, bearer.position, numbered=True)
            report.note(f"{counted(count, 'warrior')} of the Dawn")
        if not report.results:
            report.note("Nobody is touched")
        report.tell(play, bearer, f"The {gear.name} wakes", "by the GM’s will", success=True)


class SetField(Override):
    """GM only: change whichever of these are given."""

    type: Literal["set_field"]
    freezing: StrictBool | None = Field(default=None, description="In freezing weather, nothing overheats.")
    rounds: StrictInt | None = Field(default=None, ge=1, le=100)
    unplayed: Id | None = Field(
        default=None, description="A side that is to do the obvious by itself, or empty for none."
    )

    def overrule(self, play: Fighting) -> None:
        told = []
        if self.freezing is not None:
            told.append(f"the weather is {'freezing' if self.freezing else 'mild'}")
        if self.rounds:
            told.append(f"the fight lasts {counted(self.rounds, 'round')}")
        if self.unplayed is not None:
            told.append(f"the rules play {_side(play, self.unplayed).name if self.unplayed else 'neither side'}")
        play.put(
            replace(orders(play), **self.model_dump(include={"freezing", "rounds", "unplayed"}, exclude_none=True))
        )
        _tell(play, f"rules that {'; '.join(told) or 'nothing changes'}")
