"""The GM's hand: editing a nation, adding to the catalogue, giving and taking away, and naming complications."""

import builtins
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, StrictInt, StringConstraints

from app.rules.command import Command, Id
from app.rules.entries import Event
from app.rules.geometry.plane import Point
from app.rules.hawkmoon.catalogue import EUROPA, Device, Flaw, Science
from app.rules.hawkmoon.realm.books import unguarded
from app.rules.hawkmoon.realm.errands import MOST_OF_A_KIND
from app.rules.hawkmoon.realm.estate import Invention, Laboratory, Scientist, Stocked, Work
from app.rules.hawkmoon.realm.holdings import (
    Holdings,
    change_estate,
    change_nation,
    confide,
    device_of,
    full_catalogue,
    listed,
)
from app.rules.hawkmoon.realm.nation import Court, deposits_in, nation
from app.rules.hawkmoon.realm.pacts import dissolve, pacts_of
from app.rules.hawkmoon.realm.projects import MOST_STOCK
from app.rules.hawkmoon.realm.results import add_laboratory, add_scientist, add_to_stock, keep_design
from app.rules.hawkmoon.realm.tables import Lore, Realm, Ruling
from app.rules.hawkmoon.realm.war import War, conclude, wars
from app.rules.hawkmoon.throws import totals
from app.rules.refusals import Malformed, Refusal, Unknown

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60, pattern=r"^[^\x00]*$")]
Note = Annotated[str, StringConstraints(strip_whitespace=True, max_length=400, pattern=r"^[^\x00]*$")]
Small = Annotated[StrictInt, Field(ge=0, le=100)]
MOST_INVENTIONS = 40


class Override(Command):
    def odds(self, game: Realm) -> None:
        game.require_umpire("do that")

    def apply(self, play: Ruling) -> None:
        self.odds(play)
        self.override(play)
        play.reveals()

    def override(self, play: Ruling) -> None:
        raise NotImplementedError


class EditNation(Override):
    """GM only: set a nation's figures. Only a side has gold and Mutagen Points, and only the others a cannon count."""

    type: Literal["edit_nation"]
    nation: Id
    size: Annotated[StrictInt, Field(ge=1, le=3)] | None = None
    population: Annotated[StrictInt, Field(ge=0, le=3)] | None = None
    troops: Annotated[StrictInt, Field(ge=0, le=12)] | None = None
    cannon: Annotated[StrictInt, Field(ge=0, le=8)] | None = None
    gold: Annotated[StrictInt, Field(ge=0, le=1_000_000)] | None = None
    mutagen: Small | None = None

    def override(self, play: Ruling) -> None:
        before = nation(play, self.nation)
        public = self.model_dump(include={"size", "population", "troops", "cannon"}, exclude_none=True)
        secret = self.model_dump(include={"gold", "mutagen"}, exclude_none=True)
        if not (public or secret):
            raise Malformed("Nothing was changed.")
        if (before.apart and public) or (before.played and self.cannon is not None):
            raise Refusal(f"{before.name} has no such figure.")
        if public and any(before.key in (war.attacker, war.defender) for war in wars(play)):
            raise Refusal(f"{before.name} is at war. Settle the invasion first.")
        if public:
            change_nation(play, before.key, **public)
            play.log(Event(kind="note", text=f"The GM sets {before.name}’s {_figures(public)}."))
            self._follow(play)
        if secret:
            change_estate(play, Holdings(play, before.key).side, **secret)
            confide(play, before.key, f"The GM sets {_figures(secret)}.")

    def _follow(self, play: Ruling) -> None:
        """Nobody lends workers that they no longer have, and a land with people is no settlement."""
        now = nation(play, self.nation)
        for pact in pacts_of(play, now.key):
            if now.empty or nation(play, now.key).lent > now.population * play.rules.economy.workers:
                dissolve(play, pact, f"{now.name} loses people")
        if now.settler and not now.empty:
            change_nation(play, now.key, settler="")
            for each in deposits_in(play, now.key):
                if each.access == "settlement":
                    play.put(replace(each, holder=now.key, access="own"))
        for text in unguarded(play, now.key):
            play.log(Event(kind="loss", text=f"{text}."))


def _figures(figures: dict[str, int]) -> str:
    return listed([f"{name} to {value:,}" for name, value in figures.items()])


class AddDevice(Override):
    """GM only: add a device to the catalogue; or, with no `like`, a bio-engineered creature."""

    type: Literal["add_device"]
    name: Name
    text: Note = ""
    like: Id = Field(default="", description="The device whose workings it has in a skirmish.")
    sciences: list[Science] = Field(default=[], max_length=4, description="By default, those of `like`, or Biology.")
    home: Id = Field(default="", description="The nation that can make it, or `europa`. By default, it is lost.")
    installation: bool = Field(default=True, description="Whether research away from its home takes one.")
    mutagen: Small = Field(default=0, description="Mutagen Points spent on each attempt and each further one.")
    damage: Annotated[str, StringConstraints(strip_whitespace=True, max_length=20)] = ""
    range: Annotated[StrictInt, Field(ge=0, le=1000)] = 0

    def override(self, play: Ruling) -> None:
        count = len(play.all(Invention))
        if count >= MOST_INVENTIONS:
            raise Refusal(f"A GM can add {MOST_INVENTIONS} devices.")
        if any(each.name.casefold() == self.name.casefold() for each in full_catalogue(play).devices.values()):
            raise Refusal(f"The catalogue has a {self.name} already.")
        if self.home not in ("", EUROPA, *play.terrain.lands):
            raise Unknown("There is no such nation.")
        try:
            totals(self.damage)
        except ValueError:
            raise Malformed("Write the damage as dice that total 1,000 at most, like 5D6 or 1D8+1.") from None
        beast = Device(id="", name="", kind="creature", sciences=("biology",), house=("cost",))
        model = device_of(play, self.like) if self.like else beast
        if not model.buildable:
            raise Refusal(f"The {model.name} can never be copied.")
        device = replace(
            model,
            id=play.new_id(),
            name=self.name,
            text=self.text or (f"It works like the {model.name}." if self.like else "A bio-engineered war beast."),
            sciences=tuple(sorted({*self.sciences, *(() if self.like and self.sciences else model.sciences)})),
            home=self.home,
            mutagen=self.mutagen,
            damage=self.damage or model.damage,
            range=self.range or model.range,
        )
        play.put(Invention(id=device.id, device=device, order=count, installation=self.installation))
        play.log(Event(kind="note", text=f"The GM adds to the catalogue: {device.name}."))


class Give(Override):
    """GM only: give a side a device of any kind, or a laboratory."""

    type: Literal["give"]
    side: Id
    device: Id = ""
    laboratory: Lore | None = None

    def override(self, play: Ruling) -> None:
        own = Holdings(play, self.side)
        if bool(self.device) == bool(self.laboratory):
            raise Malformed("Give either a device or a laboratory.")
        if len(own.laboratories) >= MOST_OF_A_KIND if self.laboratory else len(own.stock) >= MOST_STOCK:
            raise Refusal(f"A side can have {MOST_OF_A_KIND} laboratories and {MOST_STOCK} devices.")
        if self.laboratory:
            gift = add_laboratory(play, own.side, self.laboratory).title
        else:
            add_to_stock(play, own.side, device := device_of(play, self.device))
            gift = device.name
        confide(play, own.side, f"A gift from the GM: {gift}.")


class AddScientist(Override):
    """GM only: put a scientist on a side's staff."""

    type: Literal["add_scientist"]
    side: Id
    name: Name
    int: Annotated[builtins.int, Field(strict=True, ge=1, le=60)]
    pow: Annotated[builtins.int, Field(strict=True, ge=1, le=60)]
    skills: dict[Science, Annotated[builtins.int, Field(strict=True, ge=0, le=200)]]

    def override(self, play: Ruling) -> None:
        own = Holdings(play, self.side)
        if len(own.scientists) >= MOST_OF_A_KIND:
            raise Refusal(f"A side can have {MOST_OF_A_KIND} scientists.")
        skills = {science: skill for science, skill in self.skills.items() if skill}
        add_scientist(play, own.side, self.name, (self.int, self.pow), skills)
        confide(play, own.side, f"{self.name} joins the staff.")


class TakeAway(Override):
    """GM only: take away a device in stock, a laboratory or a scientist."""

    type: Literal["take_away"]
    thing: Id

    def override(self, play: Ruling) -> None:
        thing = play.find(Stocked, self.thing) or play.find(Laboratory, self.thing) or play.find(Scientist, self.thing)
        if thing is None:
            raise Unknown("There is no such device, laboratory or scientist.")
        play.remove(thing)
        for work in play.all(Work):
            if work.item == thing.id:
                play.remove(work)
        name = thing.name if isinstance(thing, Scientist) else thing.title
        confide(play, thing.side, f"The GM takes away: {name}.", "loss")


class NameFlaws(Override):
    """GM only: say what a design's complications are, for the units in stock too."""

    type: Literal["name_flaws"]
    side: Id
    device: Id
    flaws: list[Name] = Field(default=[], max_length=6, description="From the table of flaws, or in your own words.")

    def override(self, play: Ruling) -> None:
        own, device = Holdings(play, self.side), device_of(play, self.device)
        design = own.design(device)
        if design is None:
            raise Refusal(f"{own.nation.name} has no design for the {device.name}.")
        table = {flaw.name.casefold(): flaw for flaw in play.rules.catalogue.flaws}
        flaws = tuple(dict.fromkeys(table.get(name.casefold(), Flaw(name=name)) for name in self.flaws))
        keep_design(play, own, replace(design, flaws=flaws))
        for stocked in (each for each in own.stock if each.item.device == device.id):
            item = replace(stocked.item, flaws=flaws)
            play.put(replace(stocked, item=replace(item, ammunition=min(item.ammunition, item.capacity(device)))))
        names = listed([flaw.name for flaw in flaws]) or "none"
        confide(play, own.side, f"The GM names the complications of the {device.name}: {names}.")


class Adjudicate(Override):
    """GM only: say who wins an invasion. A skirmish that is being fought for it will then count for nothing."""

    type: Literal["adjudicate"]
    war: Id
    attacker_wins: bool

    def override(self, play: Ruling) -> None:
        war = play.find(War, self.war)
        if war is None:
            raise Refusal("That invasion is over.")
        conclude(play, war, "by the GM’s word", won=self.attacker_wins)


def place(play: Ruling, key: str, position: Point) -> None:
    """A scientist whose castle is put in another peopled land now works there."""
    unit = play.find(Court, key) or play.find(Scientist, key)
    if unit is None:
        raise Unknown("There is no such unit.")
    play.put(replace(unit, position=position))
    event = Event(kind="note", text=f"The GM places {unit.name}.", side=unit.side)
    play.log(event, None if isinstance(unit, Court) else [unit.side])
    side, land = nation(play, unit.side), play.terrain.land_at(position)
    if isinstance(unit, Court) and side.apart and land and land != side.land and nation(play, land).population:
        why = f"{side.name} moves to {nation(play, land).name}"
        play.log(Event(kind="contact", text=f"{why}.", side=side.key))
        for pact in pacts_of(play, side.key):
            dissolve(play, pact, why)
        change_nation(play, side.key, land=land)
