"""What a GM can change about a vehicle or a character in a fight."""

from dataclasses import replace
from typing import TypeVar, get_args

from app.rules.hand.dials import Dial, Settings, choice, flag, naming, number, picked, under, within, words
from app.rules.hand.protocol import Seats, owner_dial, side_dial, unused
from app.rules.hand.rulings import lift_from
from app.rules.refusals import Refusal
from app.rules.traveller.chain import Chain
from app.rules.traveller.character import PHYSICAL, Character
from app.rules.traveller.crew import Crew, everyone, people_of
from app.rules.traveller.presence import change_strength, next_order
from app.rules.traveller.tables import Fight, Fighting, Tables
from app.rules.traveller.turns import turn
from app.rules.traveller.units import Figure, Stance, Unit, Vehicle

C = TypeVar("C", bound=Character)


def unit_dials(fight: Fight, unit: Unit, seats: Seats) -> list[Dial]:
    people = people_of(fight, unit)
    common = [side_dial(fight, unit.side), number("heading", "Heading, °", round(unit.heading) % 360, 0, 359)]
    if isinstance(unit, Figure):
        name, *rest = sheet_dials(fight.rules, people[0], seats)
        return [name, *common, choice("stance", "Stance", unit.stance, get_args(Stance)), *rest]
    assert isinstance(unit, Vehicle)
    owners, weapons = {each.owner for each in people}, unit.design.weapons
    return [
        naming(unit.name),
        *common,
        owner_dial(seats, owners.pop() if len(owners) == 1 else None),
        *under(
            "Damage",
            number("hull", "Hull", unit.hull, 0, 999),
            number("structure", "Structure", unit.structure, 0, 999),
            *(number(f"armour.{key}", f"{words(key)} armour", now, 0, 999) for key, now in unit.armour.items()),
            flag("burning", "On fire", unit.burning),
            *(flag(f"damage.{key}", f"{each.name} damaged", value=True) for key, each in unit.damage.items()),
        ),
        *under(
            "Ammunition",
            *(number(f"ammunition.{key}", weapons[key].name, now, 0, 999) for key, now in unit.ammunition.items()),
            number("smoke", "Smoke", unit.smoke, 0, 20),
        ),
    ]


def sheet_dials(tables: Tables, who: Character, seats: Seats) -> list[Dial]:
    spare = {key: each.name for key, each in tables.library.weapons.items() if key not in who.weapons}
    return [
        naming(who.name),
        owner_dial(seats, who.owner),
        *under(
            "Characteristics",
            *(number(f"now.{key}", f"{key} now", who.characteristics[key], 0, 33) for key in PHYSICAL),
            *(number(f"full.{key}", key, full, 1, 33) for key, full in who.profile.items()),
        ),
        *under(
            "Skills",
            *(number(f"skill.{key}", key, level, 0, 9) for key, level in who.skills.items()),
            choice(
                "learn", "New, at level 1", "", {each: each for each in tables.skills if each not in who.skills}, "None"
            ),
        ),
        *under(
            "Kit",
            choice("armour", "Armour", who.armour, {each: each for each in tables.armours}),
            choice("arm", "New weapon", "", spare, "None"),
            *(flag(f"weapon.{key}", each.name, value=True) for key, each in who.weapons.items()),
            *(number(f"loaded.{key}", f"{who.weapons[key].name}, loaded", n, 0, 999) for key, n in who.loaded.items()),
            number("smoke", "Smoke grenades", who.smoke, 0, 20),
        ),
    ]


def edited_sheet(tables: Tables, was: C, changes: Settings) -> C:
    """A change to a full score leaves the wounds as they are."""
    full, now = was.profile | within(changes, "full"), within(changes, "now")
    shifted = {key: left and max(1, left + full[key] - was.profile[key]) for key, left in was.characteristics.items()}
    skills = was.skills | within(changes, "skill") | ({changes["learn"]: 1} if "learn" in changes else {})
    who = replace(
        was,
        **picked(changes, "name", "armour", "smoke"),
        owner=changes.get("owner", was.owner) or None,
        profile={key: max(score, now.get(key, 0)) for key, score in full.items()},
        characteristics=shifted | now,
        skills=skills,
        loaded=was.loaded | within(changes, "loaded"),
    )
    kept = [key for key in was.weapons if changes.get(f"weapon.{key}", True)]
    who = who.armed(tables, [*kept, *picked(changes, "arm").values()])
    return who if (who.profile, who.skills) == (was.profile, was.skills) else replace(who, published=None)


def edit_character(play: Fighting, was: Crew, changes: Settings) -> None:
    crew = edited_sheet(play.rules, was, changes)
    play.put(replace(crew, ready=crew.ready if crew.ready in crew.weapons else next(iter(crew.weapons), None)))
    if crew.owner != was.owner and crew.team and not turn(play).round:
        play.put(replace(play.get(Crew, crew.id), team=None, dodge="ask"))
    if crew.figure:
        play.put(replace(play.get(Figure, crew.figure), name=crew.name))


def edit_unit(play: Fighting, unit: Unit, changes: Settings) -> None:
    people = people_of(play, unit)
    play.put(replace(unit, **picked(changes, "name", "heading", "stance")))
    if isinstance(unit, Vehicle):
        _edit_vehicle(play, play.get(Vehicle, unit.id), changes)
    for crew in people:
        edit_character(play, crew, picked(changes, "owner") if isinstance(unit, Vehicle) else changes)
    if "name" in changes:
        _rename_crew(play, unit, changes["name"])
    if "side" in changes:
        _change_sides(play, play.get(Unit, unit.id), changes["side"])


def _rename_crew(play: Fighting, was: Unit, name: str) -> None:
    """Those who were called after it, and their team."""
    team = unused((each.team or "" for each in everyone(play) if each.side == was.side), name)
    for crew in people_of(play, play.get(Unit, was.id)):
        stock = isinstance(was, Vehicle) and crew.name.startswith(was.name)
        called = name + crew.name.removeprefix(was.name) if stock else crew.name
        play.put(replace(crew, name=called, team=team if crew.team == was.name else crew.team))


def _edit_vehicle(play: Fighting, was: Vehicle, changes: Settings) -> None:
    """A figure above its design's becomes its full one."""
    armour = {key: changes.get(f"armour.{key}", now) for key, now in was.armour.items()}
    now = replace(
        was,
        **picked(changes, "hull", "structure", "burning", "smoke"),
        armour=armour,
        ammunition=was.ammunition | within(changes, "ammunition"),
        damage={key: each for key, each in was.damage.items() if changes.get(f"damage.{key}", True)},
    )
    design = replace(
        was.design,
        hull=max(was.design.hull, now.hull),
        structure=max(was.design.structure, now.structure),
        armour={key: max(full, armour[key]) for key, full in was.design.armour.items()},
    )
    play.put(replace(now, design=design))


def _change_sides(play: Fighting, unit: Unit, side: str) -> None:
    people, hidden = people_of(play, unit), len(unit.seen_by) == 1
    if any(crew.id in turn(play).up for crew in people):
        raise Refusal(f"Let {unit.name} finish its turn before it changes sides.")
    seen_by, teams = (side,) if hidden else unit.seen_by, [each.team or "" for each in everyone(play)]
    play.put(replace(unit, side=side, seen_by=seen_by, order=next_order(play, Unit, side)))
    for crew in people:
        team, order = crew.team and unused(teams, unit.name), next_order(play, Crew, side)
        play.put(replace(crew, side=side, seen_by=seen_by, order=order, team=team, owner=None))
        lift_from(play, crew.id)
    for chain in play.all(Chain):
        if any(link["crew"] == crew.id for link in chain.steps for crew in people):
            play.remove(chain)
    if isinstance(unit, Vehicle) and not hidden:
        change_strength(play, unit.side, -1)
        change_strength(play, side, 1)
