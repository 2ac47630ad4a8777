"""Sensor Scan and Scan for Trouble."""

import math
from dataclasses import replace
from typing import Literal

from app.rules.command import Odds
from app.rules.entries import Chance, Modifier, modifier, nonzero, signed
from app.rules.refusals import Refusal
from app.rules.traveller.actions.base import BoosterAction, CrewAction
from app.rules.traveller.chain import chain_at, chain_dms, pass_on
from app.rules.traveller.checks import Check, chance, check_odds, damage_dm, skill_dms
from app.rules.traveller.crew import Crew
from app.rules.traveller.sight import enemies, known_enemies, may_have_unfound_enemies, reveal
from app.rules.traveller.tables import Band, Fight, Fighting
from app.rules.traveller.vehicle import Vehicle


def _require_sensors(vehicle: Vehicle) -> None:
    if vehicle.harm("Sensors").out:
        raise Refusal(f"{vehicle.name}'s sensors are destroyed.")


def _sensor_dms(vehicle: Vehicle) -> list[Modifier]:
    design = vehicle.design
    rating = modifier("Vehicle's sensors", design.sensors, house="sensors" not in design.published)
    return [rating, *nonzero(damage_dm(vehicle, "Sensors"))]


def _range_dm(band: Band) -> Modifier:
    return modifier(f"{band.name} range", band.sensors, house=band.house)


def _band(fight: Fight, vehicle: Vehicle, target: Vehicle) -> Band:
    return fight.rules.band(math.dist(vehicle.position, target.position))


class SensorScan(CrewAction):
    """Significant: one roll is tried against every enemy, and each hidden one that it succeeds against is found."""

    cost = "significant"
    station = "sensors"

    type: Literal["sensor_scan"]

    def check(self, fight: Fight) -> tuple[Crew, Vehicle]:
        crew, vehicle = super().check(fight)
        _require_sensors(vehicle)
        return crew, vehicle

    def _dms(self, fight: Fight, crew: Crew, vehicle: Vehicle, band: Band | None, active: bool) -> list[Modifier]:
        dms = skill_dms(fight, crew, ["Sensors"], None) + _sensor_dms(vehicle) + chain_dms(fight, crew, "sensor_scan")
        return [*dms, _range_dm(band), *nonzero(fight.rules.dm("active_target", active))] if band else dms

    def _against(self, fight: Fight, crew: Crew, vehicle: Vehicle, target: Vehicle) -> list[Modifier]:
        return self._dms(fight, crew, vehicle, _band(fight, vehicle, target), target.condition == "fighting")

    def odds(self, game: Fight) -> Odds:
        crew, vehicle = self.check(game)
        if known := known_enemies(game, vehicle):
            dms, notes = self._against(game, crew, vehicle, known[0]), [f"Against {known[0].name}, the nearest."]
        else:
            band = min(game.rules.bands, key=lambda band: abs(band.sensors))
            dms = self._dms(game, crew, vehicle, band, active=True)
            notes = [f"Assumes an active vehicle at {band.name} range."]
        odds = check_odds(game.rules, "Sensor Scan", dms, {"gets a fix": 0}, notes)
        if chain_at(game, crew, "sensor_scan"):
            odds["chances"].append(Chance(label="helps the chain", chance=chance(game.rules, dms, 1)))
        elif not may_have_unfound_enemies(game, crew.side):
            odds["notes"].append("Every enemy is found: a scan helps only as a step of a task chain.")
        return odds

    def apply(self, play: Fighting) -> None:
        crew, vehicle = self.check(play)
        faces, found, checks = play.dice.roll(2), [], []
        for enemy in enemies(play, vehicle):
            check = Check.of(play.rules, "Sensor Scan", faces, self._against(play, crew, vehicle, enemy))
            known = crew.side in enemy.seen_by
            if check.success and not known:
                reveal(play, enemy, crew.side)
                found.append(enemy.name)
            # A miss against a hidden enemy must not show its range, or that it is there.
            if check.success or known:
                checks.append((check, enemy))
        if checks:
            check, enemy = max(checks, key=lambda pair: pair[0].effect)
            fix = f"a fix on {enemy.name}" if check.success else "no fix"
            verdict = f"finds {', '.join(found)}" if found else fix
        else:
            bare = Check.of(play.rules, "Sensor Scan", faces, self._dms(play, crew, vehicle, None, active=False))
            check, verdict = Check(bare.roll | {"result": "no contact"}, min(bare.effect, -1)), "no contact"
        self.spend(play, crew)
        play.log(check.event(crew.side, f"{crew.name} scans", verdict), crew.seen_by)
        pass_on(play, crew, "sensor_scan", check.effect)


class ScanForTrouble(BoosterAction):
    """Minor: aids the vehicle's next attack by the task chain table, for better or worse."""

    station = "gunner"

    type: Literal["scan_for_trouble"]

    def check(self, fight: Fight) -> tuple[Crew, Vehicle]:
        crew, vehicle = super().check(fight)
        _require_sensors(vehicle)
        return crew, vehicle

    def _dms(self, fight: Fight, crew: Crew, vehicle: Vehicle) -> list[Modifier]:
        nearest = [_range_dm(_band(fight, vehicle, enemy)) for enemy in known_enemies(fight, vehicle)[:1]]
        reactions = fight.rules.dm("reaction", 0 if self.booster else crew.reactions)
        return _sensor_dms(vehicle) + nearest + nonzero(reactions, damage_dm(vehicle, "Computer"))

    def odds(self, game: Fight) -> Odds:
        crew, vehicle = self.check(game)
        dms = self._dms(game, crew, vehicle)
        notes = [f"Replaces the {signed(vehicle.scan)} from the last scan."] if vehicle.scan is not None else []
        if crew.aim and not self.booster:
            notes.append(f"{crew.name} would lose the aim.")
        odds = check_odds(game.rules, "Scan for Trouble", dms, {"helps the next attack": 1}, notes)
        odds["chances"].append(Chance(label="hinders it", chance=1 - chance(game.rules, dms)))
        return odds

    def apply(self, play: Fighting) -> None:
        crew, vehicle = self.check(play)
        check = Check.rolled(play, "Scan for Trouble", self._dms(play, crew, vehicle))
        dm = play.rules.chain_dm(check.effect)
        play.put(replace(vehicle, scan=dm))
        self.spend(play, crew)
        title = f"{self.doer(crew, vehicle)} scans for trouble"
        play.log(check.event(crew.side, title, f"{signed(dm)} to the next attack"), crew.seen_by)
