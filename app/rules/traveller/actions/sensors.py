"""Sensor Scan, spotting by eye, and Scan for Trouble."""

import math
from dataclasses import replace
from typing import ClassVar, Literal

from app.rules.command import Odds
from app.rules.entries import Chance, Modifier, modifier, nonzero, signed
from app.rules.hand.rulings import spend
from app.rules.refusals import Refusal
from app.rules.traveller.actions.base import BoosterAction, CrewAction, vehicle_of
from app.rules.traveller.chain import chain_at, chain_dms, pass_on
from app.rules.traveller.checks import Check, chance, check_odds, damage_dm, penalties, rulings_on, skill_dms
from app.rules.traveller.crew import Crew
from app.rules.traveller.sight import enemies, known_enemies, may_have_unfound_enemies, obstacle, reveal, view_dms
from app.rules.traveller.tables import Band, Fight, Fighting
from app.rules.traveller.units import Figure, Unit, Vehicle


def _with_sensors(fight: Fight, crew: Crew) -> Vehicle:
    vehicle = vehicle_of(fight, crew)
    if vehicle.harm("Sensors").out:
        raise Refusal(f"{vehicle.name}'s sensors are destroyed.")
    return vehicle


def _sensor_dms(vehicle: Vehicle) -> list[Modifier]:
    design = vehicle.design
    rating = modifier("Vehicle's sensors", design.sensors, house="sensors" not in design.published)
    return [rating, *nonzero(damage_dm(vehicle, "Sensors"))]


def _range_dm(band: Band) -> Modifier:
    return modifier(f"{band.name} range", band.sensors, house=band.house)


def _band(fight: Fight, unit: Unit, target: Unit) -> Band:
    return fight.rules.band(math.dist(unit.position, target.position))


class Search(CrewAction):
    """One roll is tried against every enemy, and each hidden one that it succeeds against is found."""

    cost = "significant"
    title: ClassVar[str]
    verb: ClassVar[str]

    def own_dms(self, fight: Fight, crew: Crew) -> list[Modifier]:
        raise NotImplementedError

    def target_dms(self, fight: Fight, crew: Crew, target: Unit) -> list[Modifier] | None:
        """None for one that cannot be found this way."""
        raise NotImplementedError

    def check(self, fight: Fight) -> tuple[Crew, list[Modifier]]:
        crew = self.doer(fight)
        return crew, self.own_dms(fight, crew)

    def search(self, play: Fighting) -> Check:
        crew, own = self.check(play)
        faces, found, checks = play.dice.roll(2), [], []
        spend(play, own)
        for enemy in enemies(play, play.get(Unit, crew.unit)):
            if (dms := self.target_dms(play, crew, enemy)) is None:
                continue
            check, known = Check.of(play.rules, self.title, faces, own + dms), crew.side in enemy.seen_by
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
            bare = Check.of(play.rules, self.title, faces, own)
            check, verdict = Check(bare.roll | {"result": "no contact"}, min(bare.effect, -1)), "no contact"
        self.spend(play)
        play.log(check.event(crew.side, f"{crew.name} {self.verb}", verdict), crew.seen_by)
        return check


class SensorScan(Search):
    """Significant: finds hidden units, in sight or not."""

    stations = ("sensors",)
    program = "Sensors"
    title, verb = "Sensor Scan", "scans"

    type: Literal["sensor_scan"]

    def own_dms(self, fight: Fight, crew: Crew) -> list[Modifier]:
        sensors = _sensor_dms(_with_sensors(fight, crew))
        return skill_dms(fight, crew, ["Sensors"], None) + sensors + chain_dms(fight, crew, "sensor_scan")

    def target_dms(self, fight: Fight, crew: Crew, target: Unit) -> list[Modifier]:
        size = (
            fight.rules.dm("small_target")
            if isinstance(target, Figure)
            else fight.rules.dm("active_target", target.active)
        )
        return [_range_dm(_band(fight, fight.get(Unit, crew.unit), target)), *nonzero(size)]

    def odds(self, game: Fight) -> Odds:
        crew, dms = self.check(game)
        if known := known_enemies(game, game.get(Unit, crew.unit)):
            dms, notes = dms + self.target_dms(game, crew, known[0]), [f"Against {known[0].name}, the nearest."]
        else:
            band = min(game.rules.bands, key=lambda band: abs(band.sensors))
            dms += [_range_dm(band), game.rules.dm("active_target")]
            notes = [f"Assumes an active vehicle at {band.name} range."]
        odds = check_odds(game.rules, self.title, dms, {"gets a fix": 0}, notes)
        if chain_at(game, crew, "sensor_scan"):
            odds["chances"].append(Chance(label="helps the chain", chance=chance(game.rules, dms, 1)))
        elif not may_have_unfound_enemies(game, crew.side):
            odds["notes"].append("Every enemy is found: a scan helps only as a step of a task chain.")
        return odds

    def apply(self, play: Fighting) -> None:
        effect = self.search(play).effect
        pass_on(play, play.get(Crew, self.crew), "sensor_scan", effect)


class Spot(Search):
    """Significant: a Recon check finds hidden units that are in sight but lying still in cover."""

    program = "Recon"
    title, verb = "Recon", "looks around"

    type: Literal["spot"]

    def own_dms(self, fight: Fight, crew: Crew) -> list[Modifier]:
        return skill_dms(fight, crew, ["Recon"], "INT")

    def target_dms(self, fight: Fight, crew: Crew, target: Unit) -> list[Modifier] | None:
        unit = fight.get(Unit, crew.unit)
        if crew.side in target.seen_by or obstacle(fight, unit.position, target.position):
            return None
        return view_dms(fight, crew, unit, target)

    def odds(self, game: Fight) -> Odds:
        crew, dms = self.check(game)
        notes = ["Assumes someone in sight, in half cover."]
        if not may_have_unfound_enemies(game, crew.side):
            notes.append("Every enemy in the briefing has been found.")
        return check_odds(game.rules, self.title, [*dms, game.rules.covers[0]], {"finds them": 0}, notes)

    def apply(self, play: Fighting) -> None:
        self.search(play)


class ScanForTrouble(BoosterAction):
    """Minor: aids the vehicle's next attack by the task chain table, for better or worse."""

    stations = ("gunner",)

    type: Literal["scan_for_trouble"]

    def check(self, fight: Fight) -> tuple[Crew, Vehicle, list[Modifier]]:
        crew = self.doer(fight)
        vehicle = _with_sensors(fight, crew)
        nearest = [_range_dm(_band(fight, vehicle, enemy)) for enemy in known_enemies(fight, vehicle)[:1]]
        own = ([] if self.booster else penalties(fight.rules, crew)) + rulings_on(fight, crew)
        return crew, vehicle, _sensor_dms(vehicle) + nearest + own + nonzero(damage_dm(vehicle, "Computer"))

    def odds(self, game: Fight) -> Odds:
        crew, vehicle, dms = self.check(game)
        notes = [f"Replaces the {signed(vehicle.scan)} from the last scan."] if vehicle.scan is not None else []
        if crew.aim and not self.booster:
            notes.append(f"{crew.name} would lose the aim.")
        odds = check_odds(game.rules, "Scan for Trouble", dms, {"helps the next attack": 1}, notes)
        odds["chances"].append(Chance(label="hinders it", chance=1 - chance(game.rules, dms)))
        return odds

    def apply(self, play: Fighting) -> None:
        crew, vehicle, dms = self.check(play)
        check = Check.rolled(play, "Scan for Trouble", dms)
        dm = play.rules.chain_dm(check.effect)
        play.put(replace(vehicle, scan=dm))
        self.spend(play)
        title = f"{self.by(play, crew)} scans for trouble"
        play.log(check.event(crew.side, title, f"{signed(dm)} to the next attack"), crew.seen_by)
