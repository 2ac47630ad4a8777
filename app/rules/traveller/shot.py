"""An attack, from the roll to the last result."""

from dataclasses import dataclass, replace

from app.rules.entries import Result, Shot, nonzero
from app.rules.procedure import Step
from app.rules.traveller.chain import pass_on
from app.rules.traveller.checks import Check
from app.rules.traveller.crew import Crew
from app.rules.traveller.damage import Impact
from app.rules.traveller.gunnery import Solution
from app.rules.traveller.tables import Fighting
from app.rules.traveller.vehicle import Vehicle


@dataclass(frozen=True, kw_only=True)
class Shoot(Step):
    kind = "shoot"

    crew: str
    target: str
    solution: Solution
    """As it stood when the attack was declared."""

    def run(self, play: Fighting) -> None:
        tables, crew, target = play.rules, play.get(Crew, self.crew), play.get(Vehicle, self.target)
        vehicle = play.get(Vehicle, crew.vehicle)
        weapons = vehicle.design.weapons
        shared = self.solution.shared + nonzero(tables.dm("dodge", target.dodging))
        play.put(replace(target, dodging=False))
        faces = play.dice.roll(2)
        checks = {
            key: Check.of(tables, f"{weapons[key].name} to hit", faces, shared + own)
            for key, own in self.solution.weapons.items()
        }
        hits = [key for key, check in checks.items() if check.success]
        impact = Impact(play, target.id, self.solution.facing)
        for key, check in checks.items():
            if not check.success:
                if hits:
                    impact.results.append(Result(text=f"{weapons[key].name} misses"))
            elif impact.target.condition != "destroyed":
                impact.strike(weapons[key], check.effect)
        if tables.options.strip_after_linked_attack:
            for key in hits:
                impact.strip(weapons[key])

        main, *secondary = reversed(checks.values())
        verdict = "misses" if not hits else "hits" if not secondary else "both hit" if hits[1:] else "one hits"
        event = main.event(crew.side, f"{vehicle.name} fires on {target.name}", verdict, impact.results)
        event["kind"] = "attack"
        event["success"] = bool(hits)
        event["rolls"] += [check.roll for check in secondary] + impact.rolls
        event["shot"] = Shot(start=vehicle.position, end=target.position, hit=bool(hits))
        play.log(event, [side for side in vehicle.seen_by if side in target.seen_by])
        pass_on(play, crew, "attack", main.effect)
