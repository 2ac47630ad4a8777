"""Checks: 2d6 + skill + characteristic DM + other DMs, against 8."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from app.rules.command import Odds
from app.rules.dice.sums import at_least
from app.rules.entries import Chance, Event, Modifier, Result, Roll, modifier, net, nonzero, signed
from app.rules.traveller.crew import Crew
from app.rules.traveller.tables import Fight, Fighting, Tables
from app.rules.traveller.vehicle import Vehicle


def characteristic_dm(score: int) -> int:
    return -3 if score == 0 else score // 3 - 2


def skill_level(tables: Tables, skills: Mapping[str, int], skill: str) -> int:
    if skill in skills:
        return skills[skill]
    if any(_parent(known) == _parent(skill) for known in skills):
        return 0
    return min(0, tables.untrained + skills.get("Jack of All Trades", 0))


def _parent(skill: str) -> str:
    return skill.partition(" (")[0]


def skill_dms(fight: Fight, crew: Crew, skills: Sequence[str], characteristic: str | None) -> list[Modifier]:
    """What a crew member brings to a check: the best of those skills and the Booster's programs, and their state."""
    tables, vehicle = fight.rules, fight.get(Vehicle, crew.vehicle)
    experts = vehicle.design.booster.experts if vehicle.design.booster and vehicle.booster_online else ()
    offers = [_own_skill(tables, crew, skill) for skill in skills]
    offers += [modifier(f"{skill}, Booster AI", tables.expert_level) for skill in skills if _parent(skill) in experts]
    return [
        max(offers, key=lambda offer: offer["value"]),
        *nonzero(
            characteristic_modifier(crew, characteristic) if characteristic else None,
            tables.dm("reaction", crew.reactions),
            damage_dm(vehicle, "Computer"),
        ),
    ]


def _own_skill(tables: Tables, crew: Crew, skill: str) -> Modifier:
    level = skill_level(tables, crew.skills, skill)
    name = f"{skill}, untrained" if level < 0 else skill
    return modifier(name, level, house=skill in crew.skills and skill not in crew.published)


def characteristic_modifier(crew: Crew, name: str) -> Modifier:
    score = crew.characteristics[name]
    return modifier(f"{name} {score}", characteristic_dm(score), house=name not in crew.published)


def damage_dm(vehicle: Vehicle, part: str) -> Modifier | None:
    damage = vehicle.damage.get(part)
    return modifier(f"{damage.name} damaged", damage.rung.dm, house=damage.rung.house) if damage else None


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
    def rolled(cls, play: Fighting, label: str, modifiers: list[Modifier]) -> "Check":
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
