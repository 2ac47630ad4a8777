"""An attack, from the roll to the last result."""

from dataclasses import dataclass, replace

from app.rules.entries import Event, Modifier, Result, Shot
from app.rules.hand.rulings import spend
from app.rules.procedure import Step
from app.rules.traveller.chain import pass_on
from app.rules.traveller.checks import Check
from app.rules.traveller.crew import Crew
from app.rules.traveller.damage import Impact, Wounding
from app.rules.traveller.gunnery import Solution
from app.rules.traveller.tables import Doing, Fighting
from app.rules.traveller.units import Figure, Unit


def fire(
    play: Doing, side: str, title: str, blow: Impact | Wounding, solution: Solution, more: list[Modifier]
) -> tuple[Event, int]:
    """One roll, and all that follows from it. Gives its account and the main gun's Effect."""
    faces = play.dice.roll(2)
    spend(play, solution.shared)
    checks = {
        key: Check.of(play.rules, f"{solution.arms[key].name} to hit", faces, solution.shared + more + own)
        for key, own in solution.weapons.items()
    }
    hits = [key for key, check in checks.items() if check.success]
    for key, check in checks.items():
        if check.success and not blow.finished:
            blow.strike(solution.arms[key], check.effect, solution.burst)
        elif hits and not check.success:
            blow.results.append(Result(text=f"{solution.arms[key].name} misses"))
    blow.after([solution.arms[key] for key in hits])
    main, *secondary = reversed(checks.values())
    verdict = "misses" if not hits else "hits" if not secondary else "both hit" if hits[1:] else "one hits"
    event = main.event(side, title, verdict, blow.results)
    event.update({"kind": "attack", "success": bool(hits), "gist": blow.gist() if hits else ""})
    event["rolls"] += [check.roll for check in secondary] + blow.rolls
    return event, main.effect


@dataclass(frozen=True, kw_only=True)
class Shoot(Step):
    kind = "shoot"

    crew: str
    target: str
    solution: Solution
    """As it stood when the attack was declared."""

    def run(self, play: Fighting) -> None:
        crew, target = play.get(Crew, self.crew), play.get(Unit, self.target)
        shooter, reaction = play.get(Unit, crew.unit), [target.reaction] if target.reaction else []
        play.put(replace(target, reaction=None))
        verb = "strikes at" if self.solution.arms[self.solution.main].reach == "melee" else "fires on"
        effects = []
        for _ in range(self.solution.attacks):
            on_foot = isinstance(target, Figure)
            blow = (
                Wounding(play, getattr(target, "crew", ""))
                if on_foot
                else Impact(play, target.id, self.solution.facing)
            )
            if blow.finished:
                break
            event, effect = fire(play, crew.side, f"{shooter.name} {verb} {target.name}", blow, self.solution, reaction)
            event["shot"] = Shot(start=shooter.position, end=target.position, hit=event["success"])
            play.log(event, [side for side in shooter.seen_by if side in target.seen_by])
            effects.append(effect)
        pass_on(play, crew, "attack", max(effects, default=0))
