"""What a hit does to a vehicle: armour, hits, locations and their effects."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from app.rules.entries import Event, Result, Roll, modifier, net, nonzero
from app.rules.traveller.character import Character
from app.rules.traveller.crew import Crew
from app.rules.traveller.design import Facing, Weapon
from app.rules.traveller.machine import Damage, Machine, occupants
from app.rules.traveller.tables import Doing, Fighting, Tables
from app.rules.traveller.units import Vehicle

Thing = TypeVar("Thing")
GRAZE = 6
"""The Effect at which a hit on a person does at least 1."""
GROUPS = {1: "Single hit", 2: "Double hit", 3: "Triple hit"}


def stripped_by(tables: Tables, weapon: Weapon) -> int:
    return weapon.dice * tables.strips.get(weapon.trait or "", 0)


def _damage_roll(play: Doing, weapon: Weapon, effect: int, burst: int, faces: list[int] | None) -> Roll:
    faces = faces or play.dice.roll(weapon.dice)
    bonus = modifier(weapon.name, weapon.bonus, house="damage" not in weapon.published)
    dms = nonzero(bonus, modifier("Effect", effect), modifier("Burst", burst))
    return Roll(label=f"{weapon.name} damage", faces=faces, sides=6, modifiers=dms, total=sum(faces) + net(dms))


class Wounding:
    """Hits on one person: dice + Effect − armour."""

    def __init__(self, play: Doing, target: str) -> None:
        self.play = play
        self.rolls: list[Roll] = []
        self.results: list[Result] = []
        self._before = play.get(Character, target)

    @property
    def target(self) -> Character:
        return self.play.get(Character, self._before.id)

    @property
    def finished(self) -> bool:
        return not self.target.conscious

    def gist(self) -> str:
        taken = self.target.wounds - self._before.wounds
        return self.target.health if self.finished else f"{taken} damage" if taken else "stopped"

    def after(self, hit: Sequence[Weapon]) -> None:
        """Personal armour is not stripped."""

    def strike(self, weapon: Weapon, effect: int, burst: int = 0, faces: list[int] | None = None) -> None:
        roll, armour = (
            _damage_roll(self.play, weapon, effect, burst, faces),
            self.play.rules.armours[self.target.armour],
        )
        through = max(roll["total"] - armour, int(effect >= GRAZE))
        outcome = f"{through} through" if through else "stopped"
        self.rolls.append(roll | {"result": f"against armour {armour}: {outcome}"})
        self.results.append(Result(text=f"{weapon.name} {roll['total']}, {outcome}"))
        if through:
            hurt = self.play.put(self.target.hurt(through))
            self.results.append(Result(text=f"{hurt.name} is {hurt.health}"))


class Impact:
    """Hits on one facing of one vehicle, with the rolls and results to log."""

    def __init__(self, play: Doing, target: str, facing: Facing) -> None:
        self.play = play
        self.facing = facing
        self.rolls: list[Roll] = []
        self.results: list[Result] = []
        self._target = target
        self._before = self.target

    @property
    def target(self) -> Machine:
        return self.play.get(Machine, self._target)

    @property
    def finished(self) -> bool:
        return self.target.condition == "destroyed"

    def gist(self) -> str:
        before, now = self._before, self.target
        if now.condition != before.condition:
            return now.condition
        harmed = now.changes_since(replace(before, armour=now.armour))
        was, left = before.armour[self.facing], now.armour[self.facing]
        return (f"{self.facing} {was} → {left}" if was != left else "stopped" * (not harmed)) + (
            f"{', ' * (was != left)}damaged" if harmed else ""
        )

    def after(self, hit: Sequence[Weapon]) -> None:
        for weapon in hit if self.play.rules.options.strip_after_linked_attack else ():
            self.strip(weapon)

    def strike(self, weapon: Weapon, effect: int, burst: int = 0, faces: list[int] | None = None) -> None:
        tables = self.play.rules
        roll = _damage_roll(self.play, weapon, effect * tables.options.effect_adds_damage, burst, faces)
        damage = roll["total"]
        armour = self.target.armour[self.facing]
        through = damage - armour
        outcome = f"{through} through" if through > 0 else "stopped"
        roll["result"] = f"against {self.facing} armour {armour}: {outcome}"
        self.rolls.append(roll)
        result = Result(text=f"{weapon.name} {damage}, {outcome}")
        self.results.append(result)
        if through > 0:
            row = tables.hits_for(through)
            for count, internal in [(each, False) for each in row.groups] + [(each, True) for each in row.internal]:
                if self.target.condition != "destroyed":
                    self._group(weapon, through, count, internal=internal)
        if not tables.options.strip_after_linked_attack:
            self.strip(weapon, result if through <= 0 else None)

    def strip(self, weapon: Weapon, line: Result | None = None) -> None:
        """After any hit, penetrating or not. It is told on `line`, or on one of its own."""
        before, after = self._lose_armour(stripped_by(self.play.rules, weapon))
        if before != after and line:
            line["track"] = before, after
        elif before != after:
            self.results.append(Result(text=f"{weapon.name} strips armour", track=(before, after)))

    def _lose_armour(self, lost: int) -> tuple[int, int]:
        before = self.target.armour[self.facing]
        after = max(0, before - lost)
        self.play.put(replace(self.target, armour=self.target.armour | {self.facing: after}))
        return before, after

    def _group(self, weapon: Weapon, through: int, count: int, *, internal: bool) -> None:
        """A double or a triple is that many hits on one rolled location."""
        label = GROUPS.get(count, f"{count} hits")
        column = "side" if self.facing in ("left", "right") else self.facing
        location = "Internal" if internal or self.target.hull == 0 else self._locate(label, column)
        if location == "Weapon" and not self.target.design.weapons:
            location = self.play.rules.systems[location].after
        part = self._part(location)
        for _ in range(count):
            if self.target.condition == "destroyed":
                return
            # With Hull at 0, every hit is internal: what is left of the group goes to one location inside.
            if location == "Internal" or (self.target.hull == 0 and not internal):
                location = part = self._locate(f"{label}, internal", "internal")
                internal = True
            self._hit(location, part, weapon, through)

    def _locate(self, label: str, column: str) -> str:
        locations = self.play.rules.locations[column]
        return self._pick(label, locations, locations)

    def _part(self, location: str) -> str:
        if location != "Weapon":
            return location
        weapons = self.target.design.weapons
        return self._pick("Which weapon", list(weapons), [weapon.name for weapon in weapons.values()])

    def _pick(self, label: str, things: Sequence[Thing], names: Sequence[str]) -> Thing:
        if len(things) == 1:
            return things[0]
        sides = 6 if 6 % len(things) == 0 else len(things)
        [face] = self.play.dice.roll(1, sides)
        place = (face - 1) * len(things) // sides
        self.rolls.append(Roll(label=label, faces=[face], sides=sides, total=face, result=names[place]))
        return things[place]

    def _hit(self, location: str, part: str, weapon: Weapon, through: int) -> None:
        target = self.target
        if location == "Armour":
            self._tracked("Armour hit", self._lose_armour(weapon.dice))
        elif location == "Hull":
            self.play.put(replace(target, hull=target.hull - 1))
            self._tracked("Hull hit", (target.hull, target.hull - 1))
        elif location == "Structure":
            self.lose_structure("Structure hit")
        elif location == "Turret Crew":
            crew = [each for each in occupants(self.play, target) if each.stations and "driver" not in each.stations]
            self._wound(crew, through)
        else:
            self._system(location, part, weapon, through)

    def _tracked(self, text: str, track: tuple[int, int]) -> None:
        """Like hits in a row make one line."""
        if self.results and self.results[-1]["text"] == text:
            self.results[-1]["track"] = (self.results[-1]["track"][0], track[1])
        else:
            self.results.append(Result(text=text, track=track))

    def lose_structure(self, text: str) -> None:
        before = self.target.structure
        self.play.put(replace(self.target, structure=before - 1))
        self._tracked(text, (before, before - 1))
        if before == 1:
            self._wreck()

    def _system(self, location: str, part: str, weapon: Weapon, through: int) -> None:
        play, target, system = self.play, self.target, self.play.rules.systems[location]
        hits = target.damage[part].hits if part in target.damage else 0
        if hits == len(system.rungs):
            self._hit(system.after, system.after, weapon, through)
            return
        name = target.design.weapons[part].name if location == "Weapon" else location
        rung = system.rungs[hits]
        damage = target.damage | {part: Damage(name=name, system=location, hits=hits + 1, rung=rung)}
        play.put(replace(target, damage=damage, burning=target.burning or rung.then == "fire"))
        self.results.append(Result(text=f"{name}: {rung.text}", house=rung.house))
        if rung.then == "stall":
            for crew in play.filed(Character, f"aboard {target.id}"):
                if isinstance(crew, Crew) and crew.stations:
                    play.put(replace(crew, stalled=True))
        elif rung.then == "wound_driver":
            self._wound([crew for crew in occupants(play, target) if "driver" in crew.stations], through)
        elif rung.then == "destroy":
            self._wreck()

    def _wound(self, exposed: list[Character], damage: int) -> None:
        living = [crew for crew in exposed if crew.health != "dead"]
        if living:
            crew = self.play.put(self._pick("Who is hit", living, [crew.name for crew in living]).hurt(damage))
            self.results.append(Result(text=f"{crew.name} takes {damage} and is {crew.health}"))

    def _wreck(self) -> None:
        target = self.play.put(replace(self.target, burning=False))
        self.results.append(Result(text=f"{target.name} is destroyed"))
        for crew in occupants(self.play, target):
            if crew.health != "dead":
                faces = self.play.dice.roll(self.play.rules.wreck_dice)
                self.rolls.append(Roll(label=f"{crew.name}, in the wreck", faces=faces, sides=6, total=sum(faces)))
                self._wound([crew], sum(faces))


def burn(play: Fighting, vehicle: Vehicle) -> None:
    """At the end of each round, until the fire is put out."""
    impact = Impact(play, vehicle.id, "top")
    impact.lose_structure("Structure")
    title = f"{vehicle.name} burns"
    end = "is destroyed" if impact.target.condition == "destroyed" else f"has {impact.target.structure} Structure left"
    event = Event(kind="damage", text=f"{title}, and {end}.", title=title, side=vehicle.side, results=impact.results)
    play.log(event, vehicle.seen_by)
