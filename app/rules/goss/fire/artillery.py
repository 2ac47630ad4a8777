"""An artillery mission, and the ammunition that it costs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from pydantic import Field, StrictInt

from app.rules.audience import REFEREES
from app.rules.command import Command, Id, Odds, Spread
from app.rules.entries import Chance, Event, Modifier, Roll, counted, modifier, net, nonzero
from app.rules.geometry.hexes import Hex
from app.rules.goss.fire.barrage import barrage
from app.rules.goss.fire.missions import FireMission, conclude, roll_volleys, why_not
from app.rules.goss.fire.report import Fired
from app.rules.goss.fire.spotting import check_group, check_gun
from app.rules.goss.fire.volleys import FACES, depleted, spread, volleys
from app.rules.goss.staff import adv_of, army_of, staff
from app.rules.goss.tables import Battle, Battling, d10
from app.rules.goss.turn import acting_side
from app.rules.goss.unit import Unit, guns_near, in_order, names, own_unit, own_units
from app.rules.missions import aftermath_tags
from app.rules.procedure import Decision
from app.rules.refusals import Refusal

NEAR_MISSES = 8
"""How many guns out of range are listed, to say so."""
ENOUGH = 24
"""A suggested mission stops adding guns at three full volleys."""


def battery(battle: Battle, side: str, target: Hex, *, ships: bool) -> list[Unit]:
    """Those in range, then the nearest few that are not."""
    distance = battle.terrain.grid.distance
    guns = (
        battle.filed(Unit, f"guns {side} afloat")
        if ships
        else guns_near(battle, side, target, staff(battle, side).longest_range)
    )
    short_by = sorted((max(0, distance(gun.position, target) - gun.counter.range), gun.order, gun) for gun in guns)
    return [gun for _, _, gun in short_by[: sum(not short for short, _, _ in short_by) + NEAR_MISSES]]


def gun_choices(
    battle: Battle, guns: Sequence[Unit], chosen: Sequence[str], target: Hex, check: Callable[[list[Unit]], None]
) -> list[dict[str, Any]]:
    """Its points, whether it could fire at all, and any reason that it cannot join those chosen."""
    group = [gun for gun in guns if gun.id in chosen]
    return [
        {"unit": gun.id, "points": gun.points, "able": not unable}
        | (unable or ({} if gun.id in chosen else why_not(check, [*group, gun])))
        for gun in guns
        for unable in [why_not(check_gun, battle, gun, target)]
    ]


def best_guns(
    battle: Battle, guns: Sequence[Unit], spotter: Unit | None, target: Hex, check: Callable[[list[Unit]], None]
) -> list[str]:
    """The spotter's own first, then the heaviest."""
    able = [gun for gun in guns if gun.points and not why_not(check_gun, battle, gun, target)]
    own = spotter.command if spotter else None
    group: list[Unit] = []
    for gun in sorted(able, key=lambda gun: (not gun.depletes, gun.formation != own, -gun.points)):
        if sum(each.points for each in group) < ENOUGH and not why_not(check, [*group, gun]):
            group.append(gun)
    return [gun.id for gun in group]


@dataclass(frozen=True)
class Shoot:
    side: str
    spotter: Unit | None
    guns: list[Unit]
    strengths: list[int]

    @property
    def checking(self) -> list[Unit]:
        return in_order(gun for gun in self.guns if gun.depletes)


class Artillery(FireMission):
    """Real dice go one to each volley, then one for ammunition. The d10 reads 0 to 9."""

    phases = ("opportunity", "defensive", "artillery")

    type: Literal["fire"]
    guns: list[Id] = Field(max_length=40)
    intensive: StrictInt = Field(default=0, ge=0, description="Added full volleys, at 1 AmP each.")
    decline: bool = Field(default=False, description="Keep back the points that do not make up a full volley.")

    @property
    def firers(self) -> list[str]:
        return self.guns

    def check(self, battle: Battle) -> Shoot:
        side, spotter = self.declare(battle)
        if barrage(battle, side, self.target).artillery:
            raise Refusal("That hex has had its artillery mission for this phase.")
        guns = own_units(battle, self.guns, side)
        if not guns:
            raise Refusal("Choose a gun to fire.")
        for gun in guns:
            if gun.counter.role == "ship":
                raise Refusal(f"{gun.name} fires in a naval mission.")
            check_gun(battle, gun, self.target)
        check_group(battle, spotter, guns)
        if self.intensive > (most := _most_intensive(battle, guns)):
            raise Refusal(f"Intensive fire adds one volley for each full one, at 1 AmP each: here {most} at most.")
        strengths = volleys(battle.rules.fire, sum(gun.points for gun in guns), self.intensive, decline=self.decline)
        if not strengths:
            raise Refusal("With the remainder declined, there is no volley left to fire.")
        if self.decline and sum(gun.points for gun in guns) % battle.rules.fire.volley >= guns[-1].points:
            raise Refusal(f"With the remainder declined, {guns[-1].name} would fire nothing. Leave it out.")
        return Shoot(side, spotter, guns, strengths)

    def choices(self, game: Battle) -> dict[str, Any]:
        side = acting_side(game, *self.phases)
        choices = super().choices(game)
        spotter = own_unit(game, self.spotter, side) if self.spotter else None
        near, guns = battery(game, side, self.target, ships=False), own_units(game, self.guns, side)
        full, remainder = divmod(sum(gun.points for gun in guns), game.rules.fire.volley)
        return choices | {
            "guns": gun_choices(game, near, self.guns, self.target, partial(check_group, game, spotter)),
            "intensive": {"min": 0, "max": _most_intensive(game, guns)},
            "decline": [False, True] if full and remainder else [False],
        }

    def _depleted(self, battle: Battle, shoot: Shoot, die: int) -> int:
        guns = shoot.checking
        return depleted(
            battle.rules.fire,
            die,
            fired=len(shoot.strengths),
            intensive=self.intensive,
            extended=any(gun.supply == "extended" for gun in guns),
            adv=_adv(battle, guns),
            guns=len(guns),
        )

    def odds(self, game: Battle) -> Odds:
        shoot = self.check(game)
        points = sum(gun.points for gun in shoot.guns)
        odds = self.forecast(game, shoot.side, shoot.spotter, counted(points, "point"), shoot.strengths)
        if shoot.checking:
            chances = spread([[self._depleted(game, shoot, die) for die in FACES]])
            odds["spreads"].append(Spread(label="Guns depleted", chances=chances))
            odds["chances"].append(Chance(label="a gun depleted", chance=sum(chances[1:])))
        return odds

    def apply(self, play: Battling) -> None:
        shoot = self.check(play)
        side, target = shoot.side, self.target
        fired = Fired(
            id=play.new_id(),
            type="Artillery",
            side=side,
            target=target,
            fell_on=target,
            spotter=shoot.spotter,
            guns=shoot.guns,
        )
        roll_volleys(play, fired, shoot.strengths)
        # Declined points stay with the last guns, for another mission.
        left = sum(shoot.strengths) - self.intensive * play.rules.fire.volley
        for gun in shoot.guns:
            used = min(left, gun.points)
            left -= used
            play.put(replace(gun, fired=gun.fired + used, exerted=True))
        play.put(replace(barrage(play, side, target), artillery=True))
        lost = self._check_ammunition(play, shoot, fired) if shoot.checking else 0
        conclude(play, fired)
        if 0 < lost < len(shoot.checking):
            question = f"The mission on {target} depletes {counted(lost, 'gun')}. Which?"
            guns = tuple(gun.id for gun in shoot.checking)
            play.ask(
                DepletionDecision(
                    id=play.new_id(),
                    side=side,
                    question=question,
                    seen_by=(side,),
                    guns=guns,
                    count=lost,
                    mission=fired.id,
                )
            )
        elif lost:
            deplete(play, [gun.id for gun in shoot.checking], fired.id)

    def _check_ammunition(self, play: Battling, shoot: Shoot, fired: Fired) -> int:
        army, adv, die = army_of(play, shoot.checking[0]), _adv(play, shoot.checking), d10(play)
        if self.intensive:
            play.put(replace(army, ammunition=army.ammunition - self.intensive))
        lost = self._depleted(play, shoot, die)
        dms: list[Modifier] = nonzero(
            modifier("Volleys after the first", len(shoot.strengths) - 1),
            modifier("Extended supply", play.rules.fire.extended * any(g.supply == "extended" for g in shoot.checking)),
        )
        result = f"against ADV {adv}: {counted(lost, 'gun') if lost else 'none'} depleted"
        total = die + net(dms)
        fired.ammunition_roll = Roll(
            label="Ammunition", faces=[die], sides=10, modifiers=dms, total=total, result=result
        )
        fired.ammunition = f"rolled {total} {result}" + (f"; {self.intensive} AmP spent" if self.intensive else "")
        return lost


def _adv(battle: Battle, guns: Sequence[Unit]) -> int:
    """Of guns from more than one corps, the lowest."""
    return min(adv_of(battle, gun) for gun in guns)


def _most_intensive(battle: Battle, guns: Sequence[Unit]) -> int:
    checking = in_order(gun for gun in guns if gun.depletes)
    full = sum(gun.points for gun in guns) // battle.rules.fire.volley
    return min(full, army_of(battle, checking[0]).ammunition) if checking else 0


@dataclass(frozen=True, kw_only=True)
class DepletionDecision(Decision):
    kind = "depletion"

    guns: tuple[str, ...]
    count: int
    mission: str

    def advised(self, battle: Battle) -> list[str]:
        """The lightest."""
        guns = in_order(battle.get(Unit, key) for key in self.guns)
        return [gun.id for gun in sorted(guns, key=lambda gun: gun.counter.barrage)[: self.count]]


def deplete(play: Battling, keys: Sequence[str], mission: str) -> None:
    guns = [play.put(replace(play.get(Unit, key), depleted=True)) for key in keys]
    side, places = guns[0].side, sorted({gun.position for gun in guns})
    event = Event(kind="note", text=f"Depleted: {names(guns)}.", side=side, places=places, follows=[mission])
    play.tell(event, (side, REFEREES), aftermath_tags([mission]))


class PickDepleted(Command):
    """Answers an ammunition check."""

    type: Literal["deplete"]
    decision: Id
    guns: list[Id] = Field(max_length=40)

    def odds(self, game: Battle) -> None:
        decision = game.decision(DepletionDecision, self.decision)
        if len(set(self.guns)) != decision.count or not set(self.guns) <= set(decision.guns):
            raise Refusal(f"Pick {decision.count} of the guns that fired.")

    def apply(self, play: Battling) -> None:
        self.odds(play)
        deplete(play, list(dict.fromkeys(self.guns)), play.answer(DepletionDecision, self.decision).mission)
