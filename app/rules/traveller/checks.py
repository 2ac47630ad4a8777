"""Checks: 2d6 + skill + characteristic DM + other DMs, against 8."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from app.rules.command import Odds
from app.rules.dice.sums import at_least
from app.rules.entries import Chance, Event, Modifier, Result, Roll, modifier, net, nonzero, signed
from app.rules.hand.rulings import ruled, spend
from app.rules.traveller.character import Character, characteristic_dm
from app.rules.traveller.machine import Machine
from app.rules.traveller.tables import Anywhere, Doing, Tables


def with_synonyms(tables: Tables, skills: Mapping[str, int]) -> dict[str, int]:
    """A sheet keeps its own edition's names. Each also counts under the name that these rules use."""
    counted = dict(skills)
    for name in skills.keys() & tables.synonyms.keys():
        counted[tables.synonyms[name]] = max(skills[name], counted.get(tables.synonyms[name], 0))
    return counted


def skill_level(tables: Tables, skills: Mapping[str, int], skill: str) -> int:
    """A check that names no speciality takes the best one."""
    skills = with_synonyms(tables, skills)
    if levels := [level for known, level in skills.items() if skill in (known, parent(known))]:
        return max(levels)
    if any(parent(known) == parent(skill) for known in skills):
        return 0
    return min(0, tables.untrained + skills.get("Jack of All Trades", 0))


def parent(skill: str) -> str:
    return skill.partition(" (")[0]


def skill_dms(game: Anywhere, who: Character, skills: Sequence[str], characteristic: str | None) -> list[Modifier]:
    """What a character brings to a check: the best of those skills and the Booster's programs, and their state."""
    tables, machine = game.rules, game.find(Machine, who.vehicle) if who.vehicle and who.stations else None
    experts = machine.design.booster.experts if machine and machine.design.booster and machine.booster_online else ()
    offers = [_own_skill(tables, who, skill) for skill in skills]
    offers += [modifier(f"{skill}, Booster AI", tables.expert_level) for skill in skills if parent(skill) in experts]
    return [
        max(offers, key=lambda offer: offer["value"]),
        *nonzero(characteristic_modifier(who, characteristic) if characteristic else None),
        *penalties(tables, who),
        *nonzero(damage_dm(machine, "Computer") if machine else None),
        *rulings_on(game, who),
    ]


def rulings_on(game: Anywhere, who: Character) -> list[Modifier]:
    """Someone on the roster has no side, and so none."""
    side = getattr(who, "side", None)
    return ruled(game, side, who.id, getattr(who, "unit", None)) if side else []


def penalties(tables: Tables, who: Character) -> list[Modifier]:
    return nonzero(*(tables.dm(key, times) for key, times in who.penalties.items()))


def _own_skill(tables: Tables, who: Character, skill: str) -> Modifier:
    level = skill_level(tables, who.skills, skill)
    name = f"{skill}, untrained" if level < 0 else skill
    return modifier(name, level, house=skill in who.skills and who.is_house(skill))


def characteristic_modifier(who: Character, name: str) -> Modifier:
    score = who.characteristics[name]
    return modifier(f"{name} {score}", characteristic_dm(score), house=who.is_house(name))


def damage_dm(machine: Machine, part: str) -> Modifier | None:
    damage = machine.damage.get(part)
    return modifier(f"{damage.name} damaged", damage.rung.dm, house=damage.rung.house) if damage else None


def drive_dms(game: Anywhere, who: Character, machine: Machine) -> list[Modifier]:
    return skill_dms(game, who, ["Drive"], "DEX") + nonzero(modifier("Control damaged", machine.control))


def chance(tables: Tables, modifiers: Iterable[Modifier], effect: int = 0) -> float:
    """Of at least that Effect."""
    return at_least(tables.success + effect - net(modifiers), 2)


def check_odds(
    tables: Tables, title: str, modifiers: list[Modifier], effects: Mapping[str, int], notes: Iterable[str] = ()
) -> Odds:
    chances = [Chance(label=label, chance=chance(tables, modifiers, least)) for label, least in effects.items()]
    return Odds(title=title, modifiers=modifiers, chances=chances, notes=list(notes))


@dataclass(frozen=True)
class Check:
    roll: Roll
    effect: int

    @classmethod
    def of(cls, tables: Tables, label: str, faces: list[int], modifiers: list[Modifier]) -> "Check":
        total = sum(faces) + net(modifiers)
        effect = total - tables.success
        roll = Roll(label=label, faces=faces, sides=6, modifiers=modifiers, total=total)
        roll["result"] = f"Effect {signed(effect)}"
        return cls(roll, effect)

    @classmethod
    def rolled(cls, play: Doing, label: str, modifiers: list[Modifier]) -> "Check":
        spend(play, modifiers)
        return cls.of(play.rules, label, play.dice.roll(2), modifiers)

    @property
    def success(self) -> bool:
        return self.effect >= 0

    def event(self, side: str, title: str, verdict: str, results: Sequence[Result] = ()) -> Event:
        sums = f"{sum(self.roll['faces'])} {signed(net(self.roll['modifiers']))} = {self.roll['total']}"
        return Event(
            kind="check",
            text=f"{title}: {sums}, {verdict}." + "".join(f" {_sentence(result)}" for result in results),
            title=title,
            side=side,
            rolls=[self.roll],
            verdict=verdict,
            success=self.success,
            results=list(results),
        )


def _sentence(result: Result) -> str:
    track = result.get("track")
    return f"{result['text']} ({track[0]} → {track[1]})." if track else f"{result['text']}."
