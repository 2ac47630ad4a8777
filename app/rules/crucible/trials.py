"""A Quality Roll, or the character's check that takes its place: one list of modifiers for the odds and the roll."""

from dataclasses import dataclass

from app.rules.crucible.cards import Quality
from app.rules.crucible.crews import Crewman, check_dms, gunner
from app.rules.crucible.tables import BANDS, Band, Battle, Battling, Rules
from app.rules.crucible.unit import Unit, card_of
from app.rules.dice.sums import at_least
from app.rules.entries import Modifier, Roll, modifier, net, nonzero
from app.rules.hand.rulings import ruled, spend
from app.rules.traveller.checks import Check, chance


@dataclass(frozen=True, kw_only=True)
class Trial:
    name: str
    """A quality, or the character who makes the check."""
    modifiers: tuple[Modifier, ...] = ()
    needs: int | None
    """On a d6, before modifiers; None for a check."""

    @property
    def target(self) -> int | None:
        return None if self.needs is None else self.needs - net(self.modifiers)

    def chance(self, rules: Rules) -> float:
        return chance(rules.traveller, self.modifiers) if self.target is None else at_least(self.target, 1)

    def describe(self, rules: Rules) -> str:
        if self.target is None:
            return f"{self.name}, {rules.traveller.success - net(self.modifiers)}+"
        return f"{self.name}, {self.target}+"

    def roll(self, play: Battling, label: str, count: int = 1, step: str = "") -> tuple[list[bool], list[Roll]]:
        """Whether each of that many succeeds."""
        modifiers = list(self.modifiers)
        spend(play, modifiers)
        if self.target is None:
            tables, label = play.rules.traveller, f"{label}: {self.name}"
            checks = [Check.of(tables, label, play.dice.roll(2), modifiers) for _ in range(count)]
            rolls = [each.roll | {"step": step, "success": each.success, "result": _total(each)} for each in checks]
            return [each.success for each in checks], rolls
        faces = play.dice.roll(count)
        passed = [face >= self.target for face in faces]
        roll = Roll(label=f"{label}, {self.target}+", faces=faces, sides=6, total=sum(passed), step=step)
        roll["modifiers"] = modifiers
        roll["dropped"] = [place for place, each in enumerate(passed) if not each]
        return passed, [roll | {"success": any(passed), "result": f"{sum(passed)} of {count}"}]


def _total(check: Check) -> str:
    return f"{check.roll['total']}, {'made' if check.success else 'failed'}"


def quality_roll(game: Battle, unit: Unit, quality: Quality, steps: list[Modifier]) -> Trial:
    """Never better than Elite. Worse than Untrained needs a 7, and so cannot succeed."""
    rules = game.rules
    needs = rules.qualities[quality]
    excess = max(0, min(rules.qualities.values()) - needs + net(steps))
    capped = (*steps, *nonzero(modifier("Never past Elite", -excess)))
    return Trial(name=quality.title(), needs=needs, modifiers=(*capped, *ruled(game, unit.side, unit.id)))


def trial(game: Battle, unit: Unit, who: Crewman | None, skill: str, steps: list[Modifier]) -> Trial:
    if who is None:
        return quality_roll(game, unit, card_of(game, unit).quality, steps)
    dms = [modifier(step["name"], step["value"], house=True) for step in steps]
    return Trial(name=who.name, needs=None, modifiers=(*check_dms(game, who, skill), *dms))


def range_steps(rules: Rules, band: Band, *, aimed: bool = False) -> list[Modifier]:
    return nonzero(
        modifier(f"{BANDS[band]} range", rules.ranges[band], house=rules.is_house(f"ranges.{band}")),
        modifier("Aimed fire", rules.aimed * aimed, house=rules.is_house("aimed")),
    )


def to_hit(game: Battle, unit: Unit, key: str, steps: list[Modifier]) -> Trial:
    return trial(game, unit, gunner(game, unit, key), card_of(game, unit).weapons[key].skill, steps)
