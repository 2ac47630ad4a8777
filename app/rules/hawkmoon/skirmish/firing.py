"""A shot, with all that can go wrong with it."""

import math
from dataclasses import replace

from app.rules.entries import Roll, counted
from app.rules.entries import Shot as Tracer
from app.rules.geometry.plane import Point, bearing
from app.rules.hawkmoon.d100 import Rolled
from app.rules.hawkmoon.skirmish.field import Area, Flash
from app.rules.hawkmoon.skirmish.figures import Figure, nearest_first, on_field
from app.rules.hawkmoon.skirmish.gear import Cannon, Gear
from app.rules.hawkmoon.skirmish.harm import escapes, gas, hurt, jolt, kill
from app.rules.hawkmoon.skirmish.report import Report
from app.rules.hawkmoon.skirmish.shots import Shot, covers_ground, freezes
from app.rules.hawkmoon.skirmish.tables import Fight, Fighting
from app.rules.hawkmoon.skirmish.turns import orders, turn
from app.rules.hawkmoon.throws import throw

VERDICTS = {"critical": "critical", "success": "hit", "failure": "miss", "fumble": "fumble"}


def unready(fight: Fight, gear: Gear) -> str:
    """Why it cannot be used now, if it cannot."""
    device = gear.device
    if device.gm_only:
        return f"The {gear.name} works only when the GM wills."
    if gear.item.broken:
        return f"The {gear.name} is broken."
    if device.ammunition and gear.item.ammunition <= 0:
        return f"The {gear.name} {'takes an hour to reload' if device.ammunition == 1 else 'has no ammunition left'}."
    return f"The {gear.name} will be ready in round {gear.ready}." if gear.ready > turn(fight).round else ""


def cooling(fight: Fight, gear: Gear) -> int:
    return gear.device.reload + (0 if orders(fight).freezing else sum(flaw.reload for flaw in gear.faults))


def spend(play: Fighting, user: Figure, gear: Gear) -> Gear:
    spent = gear.with_item(ammunition=max(0, gear.item.ammunition - 1), shots=gear.item.shots + 1)
    return play.put(replace(spent, user=user.id, ready=turn(play).round + 1 + cooling(play, gear)))


def fumble(play: Fighting, report: Report, gear: Gear) -> None:
    """What a fumble does to any device that it does not burst."""
    jolt(play, report, gear)
    gear = play.get(Gear, gear.id)
    if not gear.item.broken and play.rules.jam:
        play.put(replace(gear, ready=gear.ready + play.rules.jam))
        report.note(f"The {gear.name} jams for {counted(play.rules.jam, 'round')}", house="jam" in play.rules.house)


def _share(total: int, share: float) -> int:
    return math.floor(round(total * share, 6))


class Firing:
    def __init__(self, play: Fighting, shot: Shot) -> None:
        self.play, self.shot, self.device = play, shot, shot.device
        self.report = Report()
        self._damage: int | None = None

    @property
    def damage(self) -> int:
        """Rolled once, when it is first needed, for everyone that the shot catches."""
        if self._damage is None:
            self._damage = self.shot.blow.roll(self.play, self.report)
        return self._damage

    def fire(self, title: str) -> None:
        play, shot = self.play, self.shot
        gear = spend(play, shot.user, shot.gear)
        if isinstance(gear, Cannon):
            play.put(replace(gear, heading=round(bearing(shot.muzzle, shot.aim))))
        if self._splashes():
            self._turn_on_crew(shot.muzzle)
            return self.report.tell(play, shot.user, title, "it splashes the crew")
        rolled = shot.check.roll(play, shot.user)
        # The log shows an entry's first roll.
        self.report.rolls.insert(0, rolled.roll)
        if rolled.passed:
            self._hit(rolled)
        elif rolled.grade == "fumble":
            self._fumble()
        self._drawbacks()
        tracer = Tracer(start=shot.muzzle, end=shot.aim, hit=rolled.passed and not covers_ground(self.device))
        return self.report.tell(play, shot.user, title, VERDICTS[rolled.grade], success=rolled.passed, shot=tracer)

    def _splashes(self) -> bool:
        if not (chance := self.shot.splash):
            return False
        [face] = self.play.dice.roll(1, 100)
        result = "splashes" if face <= chance else "safe"
        self.report.rolled(Roll(label="Splash", faces=[face], sides=100, total=face, under=chance, result=result))
        return face <= chance

    def _hit(self, rolled: Rolled) -> None:
        play, shot, count = self.play, self.shot, 0
        if self.device.count and not shot.target:
            noun = "bubble" if self.device.effect == "hallucino" else "cold spot" if shot.spots else "target"
            count = self.report.rolled(throw(play.dice, f"{noun.capitalize()}s", self.device.count))
            self.report.note(counted(count, noun))
        caught = [figure for figure, least in shot.victims if least <= count]
        for figure in caught:
            self._strike(figure, critical=rolled.grade == "critical")
        if covers_ground(self.device):
            play.put(Flash(shot=play.new_id(), shape=shot.shape(count)))
            self._linger(shot.aim)
        if not caught:
            self.report.note("Nobody is caught")

    def _strike(self, figure: Figure, *, critical: bool = False, dodge: bool = True) -> None:
        play, report, figure = self.play, self.report, self.play.get(Figure, figure.id)
        if not figure.present:
            return
        if self.device.effect == "hallucino":
            gas(play, report, figure)
        elif self.device.effect == "sonic":
            if not figure.human:
                kill(play, report, figure, "dies of the shriek")
        elif freezes(self.device):
            if not escapes(play, report, figure, self.shot.save(figure)):
                kill(play, report, figure, "is frozen solid")
        elif not (dodge and escapes(play, report, figure, self.shot.save(figure))):
            self.shot.blow.land(play, report, figure, self.damage, critical=critical)

    def _linger(self, centre: Point) -> None:
        play, device = self.play, self.device
        if not (device.lasts and device.radius):
            return
        rounds = self.report.rolled(throw(play.dice, "Rounds", device.lasts, house="lasts" in device.house))
        name = {"acid": "acid bubble", "sonic": "shriek"}.get(device.effect, f"{device.name}’s wake")
        damage, until = "" if device.effect == "sonic" else device.damage, turn(play).round + rounds - 1
        area = Area(
            id=play.new_id(),
            name=name,
            effect=device.effect,
            damage=damage,
            centre=centre,
            radius=device.radius,
            until=until,
        )
        play.put(area)
        self.report.note(f"The {name} lasts {counted(rounds, 'round')}")

    def _near(self, point: Point, metres: float) -> list[Figure]:
        return [figure for figure in nearest_first(on_field(self.play), point) if figure.within(metres, point)]

    def _turn_on_crew(self, centre: Point) -> None:
        for figure in self._near(centre, self.device.radius) if self.device.radius else [self.shot.user]:
            self._strike(figure, dodge=False)
        self._linger(centre)

    def _fumble(self) -> None:
        play, gear = self.play, self.play.get(Gear, self.shot.gear.id)
        if self.device.burst:
            play.put(gear.with_item(broken=True))
            self.report.note(f"The {gear.name} bursts")
            total = self.report.rolled(throw(play.dice, "Burst", self.device.burst))
            for figure in self._near(self.shot.muzzle, self.device.burst_radius):
                figure = play.get(Figure, figure.id)
                hurt(play, self.report, figure, _share(total, play.rules.cold_gear if figure.warmsuit else 1))
        else:
            fumble(play, self.report, gear)
        if any(flaw.engulfs for flaw in gear.faults):
            self.report.note(f"It turns on {self.shot.user.name}")
            self._strike(self.shot.user, dodge=False)
            self._linger(self.shot.user.position)

    def _drawbacks(self) -> None:
        """Hit or miss."""
        play, gear, user = self.play, self.shot.gear, self.play.get(Figure, self.shot.user.id)
        if (share := sum(flaw.backlash for flaw in gear.faults)) and user.present:
            taken = _share(self.damage, share * (play.rules.warmsuit if user.warmsuit else 1))
            self.report.note(f"Backlash{', in a warmsuit' if user.warmsuit else ''}")
            hurt(play, self.report, user, taken, jolts=False)
        if gear.item.cracked:
            self.report.note(f"{user.name} has no eyewear")
            self._strike(user, dodge=False)
