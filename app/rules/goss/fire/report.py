"""Telling of a mission: the firer, the target, the referee and onlookers each get their own share."""

from dataclasses import dataclass, field

from app.rules.audience import ONLOOKERS, REFEREES
from app.rules.entries import Event, Mission, Modifier, Roll, Volley, counted, modifier, net, signed
from app.rules.geometry.hexes import Hex
from app.rules.goss.fire.modifiers import occupants
from app.rules.goss.fire.volleys import in_words
from app.rules.goss.staff import Formation
from app.rules.goss.tables import Battling
from app.rules.goss.turn import turn
from app.rules.goss.unit import Unit, enemy_of
from app.rules.missions import mission_tags


@dataclass(kw_only=True)
class Fired:
    id: str
    type: str
    side: str
    target: Hex
    spotter: Unit | None
    guns: list[Unit]
    fell_on: Hex | None
    """None for an air mission that aborts."""
    drms: list[Modifier] = field(default_factory=list)
    drm: int = 0
    volleys: list[Volley] = field(default_factory=list)
    error: Roll | None = None
    ammunition: str = ""
    ammunition_roll: Roll | None = None

    @property
    def hits(self) -> int:
        return sum(volley["hits"] for volley in self.volleys)

    @property
    def shifts(self) -> int:
        return sum(volley["shifts"] for volley in self.volleys)


def outcome(hits: int, shifts: int) -> str:
    return " and ".join([counted(hits, "hit")] * (hits > 0) + [f"{shifts} AS"] * (shifts > 0)) or "no effect"


def report(play: Battling, fired: Fired) -> None:
    enemy = enemy_of(play, fired.side)
    for reader, sides in ((fired.side, [fired.side]), (enemy, [enemy]), (REFEREES, play.sides), (ONLOOKERS, [])):
        event, formations = _share(play, fired, set(sides))
        play.tell(event, (reader,), mission_tags(event, formations))


def _share(play: Battling, fired: Fired, sides: set[str]) -> tuple[Event, list[str]]:
    """The firer learns the net DRM and no more; the target, no unit that it cannot see."""
    own, now, at = fired.side in sides, turn(play), fired.fell_on or fired.target
    struck = [unit for unit in occupants(play, at, fired.side) if unit.side in sides and fired.fell_on]
    spotter, *guns = (
        unit if unit and not sides.isdisjoint(unit.seen_by) else None for unit in (fired.spotter, *fired.guns)
    )
    known = [unit for unit in (spotter, *guns) if unit]
    formations = sorted({unit.command for unit in (*known, *struck) if unit.side in sides})
    mission = Mission(
        id=fired.id,
        turn=now.number,
        when=now.when,
        type=fired.type,
        target=at,
        volleys=fired.volleys,
        hits=fired.hits,
        shifts=fired.shifts,
        formations=sorted(play.get(Formation, key).name for key in formations),
    )
    if fired.volleys:
        mission["drm"] = fired.drm
    if spotter:
        mission["spotter"] = spotter.name
    if any(guns):
        mission["guns"] = [gun.name for gun in guns if gun]
    if own and fired.ammunition:
        mission["ammunition"] = fired.ammunition

    ruled = [each for each in fired.drms if "ruling" in each]
    rest = modifier("Other DRMs, net" if ruled else "Net DRM", fired.drm - net(ruled))
    drms = fired.drms if struck else [rest, *ruled]
    rolls = [
        _volley_roll(volley, drms if number == 0 else [modifier("Net DRM", fired.drm)])
        for number, volley in enumerate(fired.volleys)
    ]
    rolls += [roll for roll in (fired.error, fired.ammunition_roll if own else None) if roll]
    verdict = outcome(fired.hits, fired.shifts) if fired.fell_on else "aborted"
    title = f"{fired.type} on {play.terrain.named(at)}" + (
        f", astray from {fired.target}" if at != fired.target else ""
    )
    strengths = in_words([volley["strength"] for volley in fired.volleys]) if fired.volleys else ""
    event = Event(
        kind="mission",
        text=f"{title}: {strengths} at DRM {signed(fired.drm)}; {verdict}." if strengths else f"{title}: {verdict}.",
        title=title,
        side=fired.side,
        rolls=rolls,
        verdict=verdict,
        success=bool(fired.hits or fired.shifts),
        mission=mission,
        places=list(dict.fromkeys([at, fired.target, *(unit.position for unit in known)])),
        paths=[[gun.position, at] for gun in guns if gun],
    )
    return event, formations


def _volley_roll(volley: Volley, drms: list[Modifier]) -> Roll:
    return Roll(
        label=f"Volley of {volley['strength']}",
        faces=[volley["die"]],
        sides=10,
        modifiers=[modifier("Volley strength", volley["strength"]), *drms],
        total=volley["value"],
        result=outcome(volley["hits"], volley["shifts"]),
    )
