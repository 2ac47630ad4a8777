"""Phases 5b to 5d: from the Quality Rolls to what becomes of the target."""

import math
from dataclasses import dataclass, field, replace

from app.rules.crucible.cards import Weapon
from app.rules.crucible.chances import Salvo, against, defence_of
from app.rules.crucible.choices import LoseWeapon, OfferExit
from app.rules.crucible.losses import lose
from app.rules.crucible.tables import FATAL, Battling, Harm
from app.rules.crucible.transport import step_out
from app.rules.crucible.turn import turn
from app.rules.crucible.unit import Unit, enemy_of, in_order, names, passengers
from app.rules.entries import Event, Modifier, Result, Roll, counted, modifier, net, nonzero
from app.rules.procedure import Step

HARMS: dict[Harm, str] = {
    "stalled": "stalled",
    "immobilised": "immobilised",
    "owner_picks": "loses a weapon",
    "attacker_picks": "loses a weapon",
    "destroyed": "destroyed",
    "blows_up": "blows up",
}


@dataclass
class Strike:
    """One attack, and the log entry that tells of it."""

    play: Battling
    rolls: list[Roll] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    outcomes: list[str] = field(default_factory=list)
    """What became of each TU that was harmed."""
    hits: int = 0

    def fire(self, target: Unit, salvos: list[Salvo]) -> None:
        """All the Quality Rolls, then all the attack rolls, then all the damage."""
        hits = []
        for each in salvos:
            passed, rolls = each.trial.roll(self.play, each.weapon.name, each.shots, "5b")
            self.rolls += [roll | {"result": _hits(sum(passed))} if each.trial.needs else roll for roll in rolls]
            hits += [each] * sum(passed)
        self.land(target, hits)

    def land(self, target: Unit, hits: list[Salvo]) -> None:
        self.hits += len(hits)
        hits = [each for each in hits if not self._stopped(each)]
        margins = [(each.weapon, self._attack(each.weapon, each.firepower, each.defence, target)) for each in hits]
        through = [(weapon, margin) for weapon, margin in margins if margin >= 0]
        if target.infantry and hits:
            self.scatter(target, removed=bool(through))
        elif through:
            self.damage(target, [(weapon, margin * self.play.rules.options.overkill) for weapon, margin in through])

    def _stopped(self, hit: Salvo) -> bool:
        if hit.stopped_on is None:
            return False
        [face] = self.play.dice.roll(1)
        stopped = face >= hit.stopped_on
        result = "stopped" if stopped else "it gets past"
        self._note(f"Strip mines, {hit.stopped_on}+", "5b", [face], [], result, success=not stopped)
        return stopped

    def _attack(self, weapon: Weapon, firepower: Modifier, defence: list[Modifier], target: Unit) -> int:
        [face] = self.play.dice.roll(1)
        total, margin = face + firepower["value"], face + firepower["value"] - net(defence)
        overkill = margin > 0 and self.play.rules.options.overkill and not target.infantry
        result = f"{total} against {net(defence)}" + (f", Overkill {margin}" if overkill else "")
        self._note(weapon.name, "5c", [face], [firepower, *against(defence)], result, success=margin >= 0)
        return margin

    def _note(
        self, label: str, step: str, faces: list[int], dms: list[Modifier], result: str, *, success: bool
    ) -> None:
        roll = Roll(label=label, faces=faces, sides=6, modifiers=dms, total=sum(faces) + net(dms), result=result)
        self.rolls.append(roll | {"step": step, "success": success})

    def scatter(self, team: Unit, *, removed: bool) -> None:
        """Infantry are removed by a success, and suppressed by a failure."""
        self._tell(team, "removed" if removed else "suppressed")
        if removed:
            self.results += lose(self.play, team)
        else:
            self.play.put(replace(team, suppressed=True))

    def damage(self, vehicle: Unit, rolls: list[tuple[Weapon | None, int]]) -> None:
        """A roll on the Damage Table for each weapon and its Overkill."""
        play, found = self.play, []
        for weapon, overkill in rolls:
            [face] = play.dice.roll(1)
            harm = play.rules.harm(face + overkill)
            result = f"{face + overkill}, {HARMS[harm]}"
            self._note("Damage", "5d", [face], nonzero(modifier("Overkill", overkill)), result, success=True)
            found.append((harm, weapon))
        if fatal := [each for each in found if each[0] in FATAL]:
            self._destroy(vehicle, *max(fatal, key=lambda each: each[0] == "blows_up"))
            return
        harms, steps = [harm for harm, _ in found], list[Step]()
        self._tell(vehicle, " and ".join(dict.fromkeys(words for harm, words in HARMS.items() if harm in harms)))
        if "stalled" in harms:
            vehicle = play.put(replace(vehicle, stalled=(*vehicle.stalled, turn(play).next_for(vehicle.side))))
        if "immobilised" in harms:
            play.put(replace(vehicle, immobilised=True))
        pickers = {"owner_picks": vehicle.side, "attacker_picks": enemy_of(play, vehicle.side)}
        steps += [LoseWeapon(unit=vehicle.id, picker=pickers[harm]) for harm in harms if harm in pickers]
        play.push(*steps, OfferExit(unit=vehicle.id))

    def _destroy(self, vehicle: Unit, harm: Harm, weapon: Weapon | None) -> None:
        play, riders = self.play, passengers(self.play, vehicle)
        self._tell(vehicle, HARMS[harm])
        self.results += lose(play, vehicle, harm)
        for team in riders:
            if harm == "blows_up":
                self.results += [Result(text=f"{team.name} is lost with it"), *lose(play, team, harm)]
            elif weapon is None:
                self.scatter(step_out(play, team), removed=False)
            else:
                firepower = modifier("Fire Power", weapon.infantry, house="infantry" not in weapon.published)
                aimed = replace(weapon, name=f"{weapon.name} at {team.name}")
                margin = self._attack(aimed, firepower, [defence_of(play, team, "front")], team)
                self.scatter(team if margin >= 0 else step_out(play, team), removed=margin >= 0)
        if harm == "blows_up":
            near = (each for each in play.all(Unit) if each.infantry and each.on_table and not each.suppressed)
            shaken = in_order(each for each in near if math.dist(each.position, vehicle.position) <= play.rules.blast)
            for team in shaken:
                play.put(replace(team, suppressed=True))
                if team.hidden:
                    text = f"{team.name} is suppressed by the blast, unseen."
                    play.log(Event(kind="note", text=text, side=team.side), [team.side])
            if seen := [each for each in shaken if not each.hidden]:
                self.results.append(Result(text=f"The blast suppresses {names(seen)}"))

    def _tell(self, unit: Unit, outcome: str) -> None:
        self.outcomes.append(f"{unit.name} {outcome}")

    def event(self, kind: str, side: str, title: str, verdict: str = "") -> Event:
        verdict = verdict or "; ".join(self.outcomes) or ("no effect" if self.hits else "no hits")
        return Event(
            kind=kind,
            text=f"{title}: {verdict}." + "".join(f" {result['text']}." for result in self.results),
            title=title,
            side=side,
            rolls=self.rolls,
            verdict=verdict,
            success=bool(self.outcomes),
            results=self.results,
        )


def _hits(count: int) -> str:
    return counted(count, "hit") if count else "no hits"
