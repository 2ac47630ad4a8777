"""What artillery, air and naval missions have in common."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from pydantic import Field

from app.rules.command import Command, Id, Odds, Spread
from app.rules.entries import Chance, modifier, net
from app.rules.goss.fire.barrage import apply_results, barrage
from app.rules.goss.fire.modifiers import assumed_drms, true_drms
from app.rules.goss.fire.report import Fired, report
from app.rules.goss.fire.spotting import capacity, check_spotter, most_guns, watchers
from app.rules.goss.fire.volleys import held, hit_chances, in_words, land, shift_chances
from app.rules.goss.tables import Battle, Battling, d10
from app.rules.goss.turn import acting_side, plan, turn
from app.rules.goss.unit import Unit, own_unit, seen_enemy, stack
from app.rules.hand.rulings import ruled, spend
from app.rules.refusals import Refusal


def why_not(check: Callable[..., object], *arguments: object) -> dict[str, str]:
    try:
        check(*arguments)
    except Refusal as refusal:
        return {"why": str(refusal)}
    return {}


class FireMission(Command):
    phases: ClassVar[tuple[str, ...]]

    target: Id = Field(description="A hex.")
    spotter: Id | None = Field(default=None, description="With none, the fire is unobserved.")

    @property
    def firers(self) -> Sequence[str]:
        return ()

    def declare(self, battle: Battle) -> tuple[str, Unit | None]:
        """The firing side and its spotter. Nothing that the side cannot see is ever a reason to refuse."""
        side, target = acting_side(battle, *self.phases), battle.terrain.grid.spot(self.target)
        if stack(battle, target, side):
            raise Refusal("Your own units are in that hex.")
        if not battle.rules.terrain[battle.terrain.kind(target)].move:
            raise Refusal("There is nothing to fire on at sea.")
        if turn(battle).phase == "opportunity":
            top = seen_enemy(battle, target, side)
            if not (top and top.mode == "exploitation"):
                raise Refusal("Only a unit that you see in Exploitation mode can be fired on now.")
        if self.spotter is None:
            if battle.rules.options.unobserved_fire and not plan(battle).unobserved_fire:
                raise Refusal("A mission needs a spotter: this scenario allows no unobserved fire.")
            return side, None
        spotter = own_unit(battle, self.spotter, side)
        check_spotter(battle, spotter, target)
        return side, spotter

    def choices(self, game: Battle) -> dict[str, Any]:
        side = acting_side(game, *self.phases)
        spotters = [
            {"unit": unit.id, "capacity": capacity(game, unit).name, "guns": most_guns(game, unit, unit.nation)}
            | why_not(check_spotter, game, unit, self.target)
            for unit in watchers(game, side, game.terrain.grid.spot(self.target))
        ]
        return {"spotter": spotters}

    def forecast(
        self, battle: Battle, side: str, spotter: Unit | None, what: str, strengths: Sequence[int], arrives: float = 1
    ) -> Odds:
        table, drms = battle.rules.fire, assumed_drms(battle, self.target, side, spotter)
        drms += ruled(battle, side, self.spotter, *self.firers, on="fire")
        drm = held(table, net(drms))
        hits, shifts = (
            [
                chance * arrives + (1 - arrives) * (total == 0)
                for total, chance in enumerate(chances(table, strengths, drm))
            ]
            for chances in (hit_chances, shift_chances)
        )
        top = seen_enemy(battle, self.target, side)
        assumed = f"only {top.name}, the counter that you see" if top else "a lone company, though you see nobody there"
        return Odds(
            title=f"{what}: {in_words(strengths)}",
            modifiers=drms + [modifier(f"Held to ±{table.drm_limit}", drm - net(drms))] * (drm != net(drms)),
            chances=[
                Chance(label="a hit or more", chance=sum(hits[1:])),
                Chance(label="an AS", chance=sum(shifts[1:])),
            ],
            spreads=[Spread(label="Hits", chances=hits), Spread(label="AS", chances=shifts)],
            notes=[f"These odds assume {assumed}. You learn the true net DRM once you fire."],
        )


def roll_volleys(play: Battling, fired: Fired, strengths: Sequence[int]) -> None:
    assert fired.fell_on
    table = play.rules.fire
    fired.drms = true_drms(play, fired.fell_on, fired.side, fired.spotter)
    units = (unit.id for unit in (fired.spotter, *fired.guns) if unit)
    fired.drms += ruled(play, fired.side, *units, on="fire")
    spend(play, fired.drms)
    fired.drm = held(table, net(fired.drms))
    fired.volleys = [land(table, strength, d10(play), fired.drm) for strength in strengths]


def conclude(play: Battling, fired: Fired) -> None:
    if fired.spotter and fired.target not in fired.spotter.spotted:
        spotter = play.get(Unit, fired.spotter.id)
        play.put(replace(spotter, spotted=(*spotter.spotted, fired.target)))
    report(play, fired)
    if fired.fell_on:
        so_far = barrage(play, fired.side, fired.fell_on)
        hits, shifts, missions = so_far.hits + fired.hits, so_far.shifts + fired.shifts, (*so_far.missions, fired.id)
        play.put(replace(so_far, hits=hits, shifts=shifts, missions=missions))
    if play.rules.options.apply_results:
        apply_results(play, fired.side)
