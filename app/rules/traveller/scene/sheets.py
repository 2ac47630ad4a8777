"""Making and editing characters and vehicles on the roster."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, StrictInt, StringConstraints

from app.rules.command import Command, Id
from app.rules.entries import Event
from app.rules.lending import Lendable
from app.rules.refusals import Forbidden, Refusal, Unknown
from app.rules.traveller.character import (
    AVERAGE,
    Character,
    Characteristic,
    at_home,
    from_pattern,
    own_character,
    spelling,
)
from app.rules.traveller.design import Station
from app.rules.traveller.machine import Machine, new_machine
from app.rules.traveller.overrides import Name, design_of
from app.rules.traveller.scene.posts import empty, why_not
from app.rules.traveller.sheet_checks import Call, Skill
from app.rules.traveller.tables import Anywhere, Doing

MOST_ON_ROSTER = 500


def tell(play: Doing, about: Lendable, text: str) -> None:
    play.log(Event(kind="note", text=text), [] if about.npc else None)


def home_character(game: Anywhere, key: str) -> Character:
    character = own_character(game, key)
    at_home(character)
    return character


def home_machine(game: Anywhere, key: str) -> Machine:
    machine = game.find(Machine, key)
    if machine is None or machine.view(game.actor.audience) is None:
        raise Unknown("There is no such vehicle.")
    at_home(machine)
    return machine


def _make_room(game: Anywhere) -> None:
    if len(game.all(Lendable)) >= MOST_ON_ROSTER:
        raise Refusal(f"The roster holds {MOST_ON_ROSTER} characters and vehicles at most.")


def _rescored(was: Character, name: str, full: int) -> int:
    """Wounds stay as they are, and an edit neither knocks anyone out nor brings them round."""
    return was.characteristics[name] and max(1, full - was.profile[name] + was.characteristics[name])


def _drop_calls(play: Doing, key: str) -> None:
    for call in play.all(Call):
        if call.crew == key:
            play.remove(call)


class SaveCharacter(Command):
    """Make a character, blank or from the library, or change one of yours. Whatever is left out stays as it is."""

    type: Literal["save_character"]
    crew: Id | None = Field(default=None, description="Unset, a new one.")
    pattern: Id | None = Field(default=None, description="For a new one: a character in the rules' library.")
    name: Name | None = None
    characteristics: dict[Characteristic, Annotated[StrictInt, Field(ge=1, le=33)]] = Field(default={})
    skills: dict[Skill, Annotated[StrictInt, Field(ge=0, le=9)]] | None = Field(default=None, max_length=100)
    weapons: list[Id] | None = Field(default=None, max_length=12)
    armour: Id | None = None
    smoke: StrictInt | None = Field(default=None, ge=0, le=20)
    gear: list[Name] | None = Field(default=None, max_length=100)
    credits: StrictInt | None = Field(default=None, ge=-(10**12), le=10**12)
    notes: Annotated[str, StringConstraints(max_length=4000, pattern=r"^[^\x00]*$")] | None = None
    npc: bool | None = Field(default=None, description="GM only: hide it from the players.")

    def apply(self, play: Doing) -> None:
        tables, was = play.rules, home_character(play, self.crew) if self.crew else self._new(play)
        if self.npc is not None and self.npc != was.npc:
            play.require_umpire("hide a character")
            _drop_calls(play, was.id)
            was = was.on_foot()
        if self.armour is not None and self.armour not in tables.armours:
            raise Unknown(f"The armours are: {', '.join(tables.armours)}.")
        if not set(self.weapons or ()) <= tables.library.weapons.keys() | was.weapons.keys():
            raise Unknown(f"The library's weapons are: {', '.join(tables.library.weapons)}.")
        profile = was.profile | {str(name): score for name, score in self.characteristics.items()}
        scores = {name: _rescored(was, name, full) for name, full in profile.items()}
        skills = {spelling(tables, skill): level for skill, level in (self.skills or {}).items()}
        now = replace(
            was,
            name=self.name or was.name,
            profile=profile,
            characteristics=scores,
            skills=was.skills if self.skills is None else skills,
            armour=self.armour or was.armour,
            smoke=was.smoke if self.smoke is None else self.smoke,
            gear=was.gear if self.gear is None else tuple(self.gear),
            credits=was.credits if self.credits is None else self.credits,
            notes=was.notes if self.notes is None else self.notes,
            npc=was.npc if self.npc is None else self.npc,
        )
        now = replace(now, published=None) if (now.profile, now.skills) != (was.profile, was.skills) else now
        play.put(now.armed(tables, was.weapons if self.weapons is None else self.weapons))
        money = f": Cr{was.credits:,} → Cr{now.credits:,}" if self.crew and now.credits != was.credits else ""
        tell(play, now, f"{play.actor.name} {'edits' if self.crew else 'makes'} {now.name}{money}.")

    def _new(self, play: Doing) -> Character:
        _make_room(play)
        library, owner = play.rules.library.characters, None if play.actor.gm else play.actor.seat
        if self.pattern is None:
            blank = Character(id=play.new_id(), name="Traveller", profile=AVERAGE, characteristics=AVERAGE, skills={})
            return replace(blank, owner=owner, published=None)
        if self.pattern not in library:
            raise Unknown(f"The library's characters are: {', '.join(library)}.")
        return replace(from_pattern(play.rules, play.new_id(), library[self.pattern]), owner=owner)


class AddVehicle(Command):
    """GM only: a new vehicle from the rules' library."""

    type: Literal["add_vehicle"]
    design: Id
    name: Name
    npc: bool = False

    def apply(self, play: Doing) -> None:
        play.require_umpire("add a vehicle")
        _make_room(play)
        machine = play.put(replace(new_machine(play.new_id(), self.name, design_of(play, self.design)), npc=self.npc))
        tell(play, machine, f"{self.name}, a new {machine.design.name}, joins the roster.")


class LoadPrograms(Command):
    """Choose what a vehicle's Booster AI runs, within its computer's spaces."""

    type: Literal["load_programs"]
    unit: Id
    intellect: bool = True
    experts: list[Skill] = Field(max_length=10, description="Of the rules' `experts`.")

    def apply(self, play: Doing) -> None:
        tables, machine = play.rules, home_machine(play, self.unit)
        booster, experts = machine.design.booster, tuple(dict.fromkeys(self.experts))
        if booster is None:
            raise Refusal(f"{machine.name} has no Booster AI.")
        if not set(experts) <= set(tables.experts):
            raise Unknown(f"The Expert programs are: {', '.join(tables.experts)}.")
        spaces = self.intellect * tables.intellect_spaces + len(experts) * tables.expert_spaces
        if spaces > booster.spaces:
            raise Refusal(f"Those programs take {spaces} spaces, and {machine.name}'s computer has {booster.spaces}.")
        booster = replace(booster, intellect=self.intellect, experts=experts)
        play.put(replace(machine, design=replace(machine.design, booster=booster)))
        tell(play, machine, f"{machine.name}'s Booster AI now runs {' and '.join(booster.programs) or 'nothing'}.")


class Assign(Command):
    """Say where a character rides: they take that post when both go to an encounter."""

    type: Literal["assign_post"]
    crew: Id
    unit: Id | None
    post: list[Station] = Field(default=[], max_length=4)

    def apply(self, play: Doing) -> None:
        character = play.put(home_character(play, self.crew).on_foot())
        if self.unit is None:
            tell(play, character, f"{character.name} is on foot.")
            return
        machine, post = home_machine(play, self.unit), tuple(self.post)
        if reason := why_not(play, character, machine, post):
            raise Refusal(reason)
        play.put(replace(character, vehicle=machine.id, stations=post))
        tell(play, character, f"{character.name} is {machine.name}'s {' and '.join(post) or 'passenger'}.")


class Retire(Command):
    """Take a character of your own off the roster. A GM can remove any, or a vehicle."""

    type: Literal["retire"]
    asset: Id

    def apply(self, play: Doing) -> None:
        asset: Lendable
        machine = play.find(Machine, self.asset)
        if machine and machine.view(play.actor.audience):
            asset = home_machine(play, self.asset)
            empty(play, machine)
        else:
            asset = home_character(play, self.asset)
        if not play.actor.umpire and asset.owner != play.actor.seat:
            raise Forbidden(f"Only a GM can remove {asset.name}.")
        _drop_calls(play, asset.id)
        play.remove(asset)
        tell(play, asset, f"{asset.name} leaves the roster.")
