"""Actors as Foundry's twodsix system exports them. Any number may come as text, and any field may be missing."""

import html
import math
import re
from collections.abc import Callable, Iterator
from typing import Any

import orjson

from app.rules.importing import Remark
from app.rules.traveller.character import PHYSICAL
from app.rules.traveller.imports.draft import (
    NUMBER,
    CharacterDraft,
    Draft,
    Found,
    VehicleDraft,
    Words,
    amount,
    folded,
    quoted,
)
from app.rules.traveller.tables import Tables

SCORES = {
    "strength": "STR",
    "dexterity": "DEX",
    "endurance": "END",
    "intelligence": "INT",
    "education": "EDU",
    "socialStanding": "SOC",
}
PROSE = ("species", "homeWorld", "description", "bio", "notes", "contacts", "allies", "enemies")
KMH_IN = {"km/h": 1, "kph": 1, "": 1, "mph": 1.609, "mi/h": 1.609, "m/s": 3.6, "knots": 1.852}
CLASS_WORDS = {
    "melee": "melee|blade|sword|dagger|knife|cutlass|axe|club|cudgel|unarmed|natural|spear|staff",
    "thrown": "thrown|grenade(?! launcher)",
    "rocket": "rocket|launcher|missile",
    "shotgun": "shotgun",
    "pistol": "pistol|revolver",
    "assault": "assault|submachine|smg",
}
"""A personal weapon is of the first class whose words it has, or else a rifle."""
BEYOND_EFFECTIVE = -2
USUAL_RANGE = (250, 1000)


def _at(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _text(value: Any) -> str:
    return " ".join(str(value).replace("\0", "").split()) if isinstance(value, str | int | float) else ""


def _numbers(value: Any) -> list[int]:
    found = re.findall(rf"((?<![0-9])[-−]?)({NUMBER})", _text(value)[:100])
    return [round(amount(digits)) * (-1 if sign else 1) for sign, digits in found]


def _number(value: Any) -> int:
    return next(iter(_numbers(value)), 0)


def _system(document: Any) -> Any:
    """Before Foundry 10 it was called `data`."""
    return _at(document, "system") or _at(document, "data")


def _items(actor: Any) -> Iterator[tuple[str, str, Any]]:
    listed = _at(actor, "items")
    for item in listed if isinstance(listed, list) else ():
        if name := _text(_at(item, "name")):
            yield folded(_text(_at(item, "type"))), name, _system(item)


def read_twodsix(words: Words, text: str, where: str, at: Callable[[int], str]) -> Found:
    found = Found()
    try:
        document = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        line = at(error.lineno - 1)
        return Found(errors=[Remark(where=line, detail="The JSON breaks off or goes wrong here. Export it again.")])
    for place, actor in enumerate(actors := document if isinstance(document, list) else [document], 1):
        here = f"{where}, actor {place}" if actors[1:] else where
        kind, name = _text(_at(actor, "type")).lower(), _text(_at(actor, "name"))
        if kind in ("traveller", "robot", "animal") and _at(_system(actor), "characteristics"):
            found.drafts.append(_character(words, CharacterDraft(here, name), actor))
        elif kind == "vehicle" and _at(_system(actor), "damageStats"):
            found.drafts.append(_vehicle(words, VehicleDraft(here, name), actor))
        else:
            what = f"{quoted(name)}, of type {quoted(kind)}, is" if name and kind else "This is"
            found.errors.append(Remark(where=here, detail=f"{what} not a twodsix character or vehicle."))
    return found


def _character(words: Words, draft: CharacterDraft, actor: Any) -> CharacterDraft:
    system, protection = _system(actor), _number(_at(_system(actor), "primaryArmor", "value"))
    scores = {name: _at(system, "characteristics", key) for key, name in SCORES.items()}
    for name, score in scores.items():
        draft.score(name, _text(_at(score, "value")), draft.where)
    draft.fields["wounds"] = {name: max(0, _number(_at(scores[name], "damage"))) for name in PHYSICAL}
    draft.fields["credits"] = _number(_at(system, "financeValues", "cash")) or _number(_at(system, "finances", "cash"))
    if age := _number(_at(system, "age", "value")):
        draft.prose.append(f"Age {age}")
    for key in PROSE:
        if prose := _text(html.unescape(re.sub(r"<[^<>]*>", " ", _text(_at(system, key))))):
            draft.prose.append(f"{key.capitalize()}: {prose}")
    worn = 0
    for kind, name, item in _items(actor):
        if kind == "skills":
            # A skill that a character lacks is often listed, at the untrained DM.
            if folded(name) != "untrained" and (level := _number(_at(item, "value"))) >= 0:
                draft.skill(words.skill(name), level, draft.where)
        elif kind == "weapon" and (weapon := _personal_weapon(words, draft, name, item)):
            draft.weapons.append(weapon)
        elif kind in ("trait", "spell", "psiability"):
            draft.prose.append(name)
        else:
            worn += _number(_at(item, "armor")) if kind == "armour" and _at(item, "equipped") == "equipped" else 0
            named = f"{name} (x{count})" if (count := _number(_at(item, "quantity"))) > 1 else name
            draft.gear.append(named[:60]) if kind == "armour" else draft.carry(words, named)
    _wear(words.tables, draft, worn or protection)
    return draft


def _wear(tables: Tables, draft: CharacterDraft, protection: int) -> None:
    nearest = min(tables.armours, key=lambda name: (abs(tables.armours[name] - protection), tables.armours[name]))
    draft.fields["armour"] = nearest
    if tables.armours[nearest] != protection:
        draft.note(f"Armour {protection} becomes {nearest}, {tables.armours[nearest]}: the nearest in these rules.")


def _weapon(draft: Draft, name: str, item: Any) -> dict[str, Any] | None:
    damage = _text(_at(item, "damage"))
    dice = re.fullmatch(r"([0-9]{1,3})d6?([+-][0-9]{1,3})?", damage.replace(" ", "").replace("−", "-"), re.I)
    if dice is None or not int(dice[1]):
        draft.note(f"{name} cannot be fired here, since its damage, {quoted(damage)}, is not like 3d6+1.")
        return None
    if piercing := _number(_at(item, "armorPiercing")):
        draft.note(f"{name} loses its armour piercing of {piercing}, which these rules do not have.")
    rate = max(_numbers(_at(item, "rateOfFire")), default=0)
    rounds = [_at(item, "ammunition", "max"), _at(item, "ammunition", "value"), _at(item, "magazineSize")]
    return {
        "name": name[:60],
        "dice": int(dice[1]),
        "bonus": int(dice[2] or 0) + _number(_at(item, "damageBonus")),
        "auto": min(rate, 20) if rate > 1 else 0,
        "ammunition": next((count for count in map(_number, [*rounds, _at(item, "ammo")]) if count > 0), None),
    }


def _personal_weapon(words: Words, draft: Draft, name: str, item: Any) -> dict[str, Any] | None:
    """Its own damage, with the class and spare loads of the library's weapon that is most like it."""
    weapon, library = _weapon(draft, name, item), words.tables.library.weapons
    if weapon is None:
        return None
    skill = _text(_at(item, "associatedSkillName"))
    about = f"{name} {_text(_at(item, 'weaponType'))} {_text(_at(item, 'rangeBand'))} {skill}".casefold()
    reach = next((reach for reach, signs in CLASS_WORDS.items() if re.search(signs, about)), "rifle")
    like = library.get(words.weapons.get(folded(name), "")) or next(
        each for each in library.values() if each.reach == reach
    )
    own = {"skill": words.skill(skill) if skill else like.skill, "reach": like.reach, "spares": like.spares}
    if like.reach in ("melee", "thrown"):
        own["ammunition"] = like.ammunition and max(1, _number(_at(item, "quantity")))
    return weapon | own


def _vehicle(words: Words, draft: VehicleDraft, actor: Any) -> VehicleDraft:
    system = _system(actor)
    stats, moves = _at(system, "damageStats"), _at(system, "maneuver")

    def full(*path: str) -> int:
        return _number(_at(stats, *path, "max")) or _number(_at(stats, *path, "value"))

    figures = {"hull": full("hull"), "structure": full("structure"), "top": full("armor")}
    figures |= {facing: full("detailedArmor", facing) or full("armor") for facing in ("front", "sides", "rear")}
    figures["speed"] = round(_number(_at(moves, "speed")) * KMH_IN.get(_text(_at(moves, "speedUnits")).lower(), 0))
    # 0 is what the sheet holds until someone fills it in.
    draft.given = {figure: value for figure, value in figures.items() if value > 0}
    weapons: list[dict[str, Any]] = []
    for kind, name, item in _items(actor):
        armed = kind == "weapon" or (kind == "component" and folded(_text(_at(item, "subtype"))) == "armament")
        if armed and (weapon := _weapon(draft, name, item)):
            skill = words.skill(_text(_at(item, "associatedSkillName")) or "Gunner (Turrets)")
            weapon |= {"skill": words.tables.synonyms.get(skill, skill), "range": _bands(words.tables, item)}
            weapons += [weapon] * min(max(1, _number(_at(item, "quantity"))), 20)
        elif not armed:
            draft.note(f"{quoted(name)} is left out, since it is no weapon.")
    draft.fields = {
        "agility": _number(_at(moves, "agility")),
        "crew": max(1, _number(_at(system, "crew", "operators"))),
        "passengers": max(0, _number(_at(system, "crew", "passengers"))),
        "turret": any(weapon["skill"] == "Gunner (Turrets)" for weapon in weapons),
        "weapons": sorted(weapons, key=lambda weapon: -weapon["dice"]),
    }
    return draft


def _bands(tables: Tables, item: Any) -> dict[str, int]:
    """From a range like 750/1500, effective and longest: a band counts if it begins within it."""
    scale = 1000 if "km" in _text(_at(item, "range")).lower() else 1
    metres = [scale * each for each in _numbers(_at(item, "range")) if each > 0] or USUAL_RANGE
    starts = [0, *(band.up_to or math.inf for band in tables.bands)]
    return {
        band.name: 0 if start < min(metres) else BEYOND_EFFECTIVE
        for band, start in zip(tables.bands, starts, strict=False)
        if start < max(metres)
    }
