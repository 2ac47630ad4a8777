"""Moving through the sequence of play: what happens as each phase opens and closes, and which pass by themselves."""

import math
from collections.abc import Callable
from dataclasses import replace

from app.rules.entries import Event, Roll
from app.rules.goss.assault import Assault, assaults, close_assaults, drop_lost_attackers, is_pending
from app.rules.goss.fire.barrage import Barrage, apply_results
from app.rules.goss.logistics import close_administration, close_logistics, end_phase_for
from app.rules.goss.offers import phase_actions
from app.rules.goss.sight import furthest_sight, look_everywhere, report_sightings
from app.rules.goss.staff import staff
from app.rules.goss.standing import fire_on_attackers, obey_on_hits
from app.rules.goss.supply import check_supply
from app.rules.goss.tables import Battle, Battling, d10
from app.rules.goss.turn import PHASES, SEQUENCE, SETUP, plan, turn
from app.rules.goss.unit import Unit, enemy_of, seen_enemies, stack
from app.rules.goss.victory import finish_if_wiped_out, finish_on_points
from app.rules.hand.adding import arrive
from app.rules.procedure import Decision
from app.rules.table import Side


def advance(play: Battling) -> None:
    while not play.finished:
        obey_on_hits(play)
        now = turn(play)
        if play.all(Decision):
            break
        if now.closed:
            _next(play)
        elif not now.acting:
            play.put(replace(now, closed=True))
            play.reveals()
            _close(play)
            play.run()
        elif not _obey(play):
            break
    now, deciding = turn(play), {decision.side for decision in play.all(Decision)}
    # A side's decisions in its own phase do not show while it is waiting for the other's.
    asked = deciding - set(now.owners) or deciding or now.acting
    waiting = () if play.finished else tuple(side for side in play.sides if side in asked)
    if waiting != now.waiting:
        play.put(replace(now, waiting=waiting))
        # The other side may now act unseen on what this command did.
        play.reveals()
    report_sightings(play)


def _obey(play: Battling) -> bool:
    """Says whether a standing order did anything."""
    now = turn(play)
    side = now.acting[0]
    orders = staff(play, side)
    if now.phase == "defensive" and orders.defensive_fire != "ask":
        if not (orders.defensive_fire == "attackers" and fire_on_attackers(play, side)):
            end_phase_for(play, side)
        return True
    if now.phase == "exploitation" and orders.exploitation == "pass":
        end_phase_for(play, side)
        return True
    return False


def _next(play: Battling) -> None:
    now = turn(play)
    play.reveals()
    if now.phase == "defensive":
        drop_lost_attackers(play)
    if now.phase in ("opportunity", "defensive", "artillery", "assault"):
        finish_if_wiped_out(play)
    if now.step + 1 == plan(play).turns * len(SEQUENCE):
        finish_on_points(play)
    elif not play.finished:
        open_phase(play, now.step + 1)


def open_phase(play: Battling, step: int) -> None:
    sight = furthest_sight(play)
    before = turn(play)
    player = play.sides[0 if step == SETUP else SEQUENCE[step % len(SEQUENCE)][1]]
    now = play.put(replace(before, step=step, player=player, closed=False))
    if step % len(SEQUENCE) == 0:
        play.log(Event(kind="round", text=now.when))
        arrive(play, now.number)
    if now.phase == "weather":
        settle_weather(play)
    elif now.phase == "mode":
        play.log(Event(kind="round", text=f"{play.get(Side, player).name}: player turn"))
        check_supply(play, player)
    if before.step == SETUP != step or furthest_sight(play) != sight:
        look_everywhere(play)
    who = PHASES[now.phase].who
    owners = {"both": play.sides, "nobody": (), "player": (player,), "enemy": (enemy_of(play, player),)}[who]
    play.put(replace(turn(play), owners=owners, acting=owners))
    acting = tuple(side for side in owners if _stops(play.as_side(side), side))
    play.put(replace(turn(play), acting=acting))


def _stops(battle: Battle, side: str) -> bool:
    """One phase of each segment stops on grounds that both sides know, so passing the others over tells nothing."""
    now, own = turn(battle), staff(battle, side)
    may_fly = bool(own.air_a_day) and now.time != "Night" and battle.rules.skies[now.weather["sky"]].flies > 0
    grounds: dict[str, Callable[[], object]] = {
        "setup": lambda: own.zone,
        "allocation": lambda: now.time == "AM" and own.air_a_day,
        "command": lambda: now.time == "AM",
        "movement": lambda: True,
        "exploitation": lambda: own.has_mechanised and own.exploitation == "ask",
        "marking": lambda: may_fly or staff(battle, enemy_of(battle, side)).has_mechanised or _in_contact(battle, side),
        "defensive": lambda: own.has_guns or may_fly,
        # Unobserved fire needs no target in sight.
        "artillery": lambda: any(gun.points for gun in battle.filed(Unit, f"guns {side}")),
        "assault": lambda: any(is_pending(battle, assault) for assault in assaults(battle)),
        "administration": lambda: True,
    }
    return bool(grounds[now.phase]()) if now.phase in grounds else any(phase_actions(battle, side, 1))


def _in_contact(battle: Battle, side: str) -> bool:
    around = battle.terrain.grid.neighbours
    return any(stack(battle, near, side) for enemy in seen_enemies(battle, side) for near in around(enemy.position))


def settle_weather(play: Battling) -> None:
    now, laid_down = turn(play), plan(play)
    event = Event(kind="weather", text="")
    if laid_down.rolled:
        face = d10(play)
        weather = laid_down.weather[face]
        event.update(
            {
                "title": "Weather",
                "rolls": [Roll(label=", ".join(map(str, weather.values())), faces=[face], sides=10, total=face)],
            }
        )
    else:
        weather = laid_down.weather[now.number - 1]
    play.put(replace(now, weather=weather))
    play.log(event | {"text": f"Weather: {weather['sky']}, {weather['ground']}."})
    for side in play.sides:
        own = staff(play, side)
        allotted = {"AM": own.air, "PM": own.air_for_pm}.get(now.time, 0)
        flying = math.floor(allotted * play.rules.skies[weather["sky"]].flies)
        play.put(replace(own, air=flying, air_for_pm=own.air_for_pm if now.time == "AM" else 0))


def _close(play: Battling) -> None:
    now = turn(play)
    phase, player = now.phase, now.player
    if phase == "allocation" and now.time == "AM":
        _split_unallocated_air(play)
    elif phase == "command" and now.time == "AM":
        for side in play.sides:
            close_logistics(play, side)
    elif phase in ("opportunity", "defensive", "artillery"):
        apply_results(play, now.owners[0])
    elif phase == "assault":
        close_assaults(play)
    elif phase == "administration":
        close_administration(play, player)

    # The combat phase is tidied away only as the player turn ends, when the enemy is told of a change anyway.
    over = phase == "administration"
    for entity in (*play.all(Barrage), *play.all(Assault)) if over else ():
        play.remove(entity)
    for each in play.all(Barrage) if phase == "opportunity" else ():
        play.put(replace(each, artillery=False, air=0))
    for unit in play.filed(Unit, "busy"):
        fresh = replace(unit, ordered=False) if unit.ordered else unit
        if over:
            fresh = replace(fresh, moved=False, dug=False, fired=0, spotted=(), shifts=0, assaulting=None)
        elif phase == "opportunity" and unit.side == player:
            fresh = replace(fresh, fired=0, spotted=())
        if fresh is not unit:
            play.put(fresh)


def _split_unallocated_air(play: Battling) -> None:
    for side in play.sides:
        own = staff(play, side)
        if own.air + own.air_for_pm != own.air_a_day:
            play.put(replace(own, air=own.air_a_day // 2, air_for_pm=own.air_a_day - own.air_a_day // 2))
