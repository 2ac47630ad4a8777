"""A scenario file, and setting it out."""

import builtins
from dataclasses import dataclass, replace
from functools import cached_property

from app.rules.data import read
from app.rules.entries import Event
from app.rules.hawkmoon.catalogue import Science
from app.rules.hawkmoon.realm.atlas import Atlas, Chart
from app.rules.hawkmoon.realm.estate import Estate
from app.rules.hawkmoon.realm.nation import Calendar, Court, Nation
from app.rules.hawkmoon.realm.results import add_laboratory, add_scientist, add_to_stock
from app.rules.hawkmoon.realm.survey import lay_deposits
from app.rules.hawkmoon.realm.tables import YEAR, Lore, Ruling
from app.rules.ruleset import Scenario
from app.rules.table import Side


@dataclass(frozen=True, kw_only=True)
class Savant:
    name: str
    int: builtins.int
    pow: builtins.int
    skills: dict[Science, builtins.int]


@dataclass(frozen=True, kw_only=True)
class Household:
    name: str
    at: str
    host: str = ""
    """The land of a scientist who works apart from the state. Nobody waits for one until it gives an order."""
    gold: int
    laboratories: tuple[Lore, ...]
    stock: tuple[str, ...] = ()
    scientists: tuple[Savant, ...]


@dataclass(frozen=True, kw_only=True)
class Age(Scenario):
    map: str
    year: int
    years: int
    conqueror: str
    courts: dict[str, Household]

    @cached_property
    def chart(self) -> Chart:
        return Chart(read(__package__, self.map))

    @cached_property
    def atlas(self) -> Atlas:
        return self.chart.drawn()


def set_out(play: Ruling, age: Age) -> None:
    today = play.put(Calendar(year=age.year, end=age.years * YEAR, conqueror=age.conqueror))
    # A GM's own nation is listed after the shipped one whose land it takes.
    for key, country in {each.land: each for each in play.rules.nations.values() if each.land}.items():
        if key in age.courts:
            play.put(replace(play.get(Side, key), name=country.name))
        play.put(
            Nation(
                id=f"nation-{key}",
                key=key,
                name=country.name,
                land=key,
                played=key in age.courts,
                size=country.size,
                population=country.population,
                ceilings=country.ceilings,
                house=country.house,
                troops=country.population * play.rules.economy.troops,
                cannon=country.cannon,
            )
        )
        lay_deposits(play, key, country.deposits)
    for side in age.sides:
        key, court = side.id, age.courts[side.id]
        if court.host:
            play.put(Nation(id=f"nation-{key}", key=key, name=side.name, land=court.host, played=True, steward=True))
        play.put(Estate(id=f"estate-{key}", side=key, gold=court.gold))
        play.put(Court(id=play.new_id(), name=court.name, side=key, position=age.chart.points(court.at)[0]))
        for science in court.laboratories:
            add_laboratory(play, key, science)
        for each in court.scientists:
            add_scientist(play, key, each.name, (each.int, each.pow), each.skills)
        for device in court.stock:
            add_to_stock(play, key, play.rules.catalogue.devices[device])
    play.log(Event(kind="round", text=today.date()))
