"""Fire missions in the air: guided missiles, mortar bombs and shells. Air defence fires as they come down."""

import math
from dataclasses import dataclass, replace
from typing import NotRequired

from typing_extensions import TypedDict

from app.rules.audience import ONLOOKERS, REFEREES, Audience
from app.rules.crucible.cards import Weapon
from app.rules.crucible.chances import salvo
from app.rules.crucible.damage import Strike
from app.rules.crucible.detachment import Detachment
from app.rules.crucible.hiding import reveal
from app.rules.crucible.sight import Smoke
from app.rules.crucible.tables import Battle, Battling
from app.rules.crucible.trials import Trial, to_hit
from app.rules.crucible.turn import pinned, turn
from app.rules.crucible.unit import Unit, enemies, enemy_of, in_order, weapons_of
from app.rules.entries import Area, Event, Mission, counted
from app.rules.geometry.plane import Point
from app.rules.missions import mission_tags
from app.rules.procedure import Step
from app.rules.state import Entity

TYPES = {"missile": "Guided missiles", "mortar": "Mortar fire", "artillery": "Artillery"}


class IncomingView(TypedDict):
    side: str
    firer: str
    mark: Point
    radius: float
    lands: int
    """At the end of this turn."""
    smoke: bool
    target: NotRequired[str]


@dataclass(frozen=True, kw_only=True)
class Incoming(Entity):
    """The enemy sees a missile coming, and does not know a mark until the rounds land."""

    kind = "incoming"
    section = "missions"

    side: str
    order: int
    firer: str
    spotter: str | None
    detachment: str
    weapon: Weapon
    trial: Trial
    mark: Point
    radius: float
    target: str | None
    lands: int
    smoke: bool

    def view(self, audience: Audience) -> IncomingView | None:
        if not (self.target or audience.is_on(self.side)):
            return None
        view = IncomingView(
            side=self.side, firer=self.firer, mark=self.mark, radius=self.radius, lands=self.lands, smoke=self.smoke
        )
        if self.target:
            view["target"] = self.target
        return view


def place_name(game: Battle, at: Point) -> str:
    nearest = min(game.terrain.labels, key=lambda label: math.dist(label.position, at), default=None)
    return f"{at[0]:.0f}, {at[1]:.0f}" + (f", near {nearest.text}" if nearest else "")


def launch(
    play: Battling,
    unit: Unit,
    weapon: Weapon,
    trial: Trial,
    mark: Point,
    *,
    target: Unit | None = None,
    battery: str | None = None,
    smoke: bool = False,
) -> None:
    """`unit` fires, or calls on a battery. On-table rounds land this turn, and off-table ones the next."""
    incoming = Incoming(
        id=play.new_id(),
        side=unit.side,
        order=max((each.order + 1 for each in play.all(Incoming) if each.side == unit.side), default=0),
        firer=battery or unit.name,
        spotter=unit.name if battery else None,
        detachment=unit.detachment,
        weapon=weapon,
        trial=trial,
        mark=mark,
        radius=0 if target else play.rules.smoke_radius if smoke else play.rules.mark,
        target=target.id if target else None,
        lands=turn(play).number + bool(battery),
        smoke=smoke,
    )
    play.put(incoming)
    if target:
        play.log(Event(kind="contact", text=f"{unit.name} launches missiles at {target.name}.", side=unit.side))
        return
    deed = f"calls {battery} for" if battery else "fires"
    text = f"{unit.name} {deed} {'smoke' if smoke else counted(weapon.shots, 'round')} on {place_name(play, mark)}."
    event = Event(kind="note", text=text, side=unit.side, area=Area(centre=mark, radius=incoming.radius))
    play.log(event, [unit.side])
    if not battery:
        heard = Event(kind="contact", text=f"{unit.name} fires its mortar.", side=unit.side)
        play.tell(heard, (enemy_of(play, unit.side), ONLOOKERS))


def under(game: Battle, mark: Point) -> list[Unit]:
    """Who would get a round, in order: friend or foe, nearest first, and the hidden last."""
    near = (each for each in game.all(Unit) if each.on_table and math.dist(each.position, mark) <= game.rules.mark)
    return sorted(in_order(near), key=lambda each: (each.hidden, math.dist(each.position, mark)))


@dataclass(frozen=True, kw_only=True)
class Land(Step):
    kind = "land"

    mission: str

    def run(self, play: Battling) -> None:
        incoming, strike = play.get(Incoming, self.mission), Strike(play)
        play.remove(incoming)
        target = play.find(Unit, incoming.target or "")
        if target:
            # A missile follows its target, and falls on whatever it has got into.
            target = play.get(Unit, target.aboard or target.id)
            incoming = replace(incoming, mark=target.position)
        rounds = incoming.weapon.shots if target and target.fate else _intercept(strike, incoming)
        if incoming.smoke and rounds:
            until = turn(play).number + 1
            play.put(Smoke(id=play.new_id(), position=incoming.mark, radius=incoming.radius, until=until))
        elif target and target.on_table and rounds:
            strike.fire(target, [salvo(play, incoming.weapon, incoming.trial, None, target, rounds)])
        elif rounds and not incoming.target:
            _bombard(strike, incoming, rounds)
        _report(strike, incoming, rounds, target)


def _intercept(strike: Strike, incoming: Incoming) -> int:
    """Each shot of a weapon set to air defence is one try a turn. Gives the rounds that are left."""
    play, rounds = strike.play, incoming.weapon.shots
    for unit in enemies(play, incoming.side):
        if math.dist(unit.position, incoming.mark) > play.rules.air_defence or pinned(play, unit):
            continue
        weapons = weapons_of(play, unit)
        shots = [key for key in unit.air_defence if key in weapons for _ in range(weapons[key].shots)]
        while rounds and (left := shots[unit.intercepts :]):
            key, unit = left[0], reveal(play, unit, "it fired")
            count = min(rounds, left.count(key))
            passed, rolls = to_hit(play, unit, key, []).roll(play, f"{unit.name}'s air defence", count)
            strike.rolls += [roll | {"step": "AD"} for roll in rolls]
            rounds, unit = rounds - sum(passed), play.put(replace(unit, intercepts=unit.intercepts + count))
    return rounds


def _bombard(strike: Strike, incoming: Incoming, rounds: int) -> None:
    """Every round is rolled for, so that the dice do not count the hidden."""
    play = strike.play
    passed, rolls = incoming.trial.roll(play, incoming.weapon.name, rounds, "5b")
    strike.rolls += rolls
    for key, hit in zip([each.id for each in under(play, incoming.mark)], passed, strict=False):
        if hit and (target := play.get(Unit, key)).on_table:
            target = reveal(play, target, "it was hit")
            weapon = replace(incoming.weapon, name=f"On {target.name}")
            strike.land(target, [salvo(play, weapon, incoming.trial, None, target, 1)])


def _report(strike: Strike, incoming: Incoming, rounds: int, target: Unit | None) -> None:
    """Only the firer's side is told who called it, and for which detachment."""
    play, kind = strike.play, TYPES[incoming.weapon.kind]
    where = target.name if target else place_name(play, incoming.mark)
    verdict = "all shot down" if not rounds else "a smoke screen" if incoming.smoke else ""
    if target and target.fate:
        verdict = "its target was already lost"
    event = strike.event("bombardment", incoming.side, f"{kind} on {where}", verdict)
    event["area"] = Area(centre=incoming.mark, radius=incoming.radius or play.rules.spacing)
    now = turn(play).number
    mission = Mission(
        id=incoming.id,
        turn=now,
        when=f"Turn {now}",
        type=kind,
        target=where,
        volleys=[],
        hits=strike.hits,
        shifts=0,
        formations=[],
        guns=[incoming.firer],
        rounds=incoming.weapon.shots,
        shot_down=incoming.weapon.shots - rounds,
    )
    told: Event = event | {"mission": mission}
    play.tell(told, (enemy_of(play, incoming.side), ONLOOKERS), mission_tags(told, []))
    own: Mission = mission | {"formations": [play.get(Detachment, incoming.detachment).name]}
    if incoming.spotter:
        own["spotter"] = incoming.spotter
    play.tell(event | {"mission": own}, (incoming.side, REFEREES), mission_tags(told, [incoming.detachment]))
