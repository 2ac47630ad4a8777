"""Walking, riding and hauling."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from app.rules.command import Id, Position
from app.rules.entries import Event
from app.rules.geometry.plane import bearing
from app.rules.hawkmoon.skirmish.actions.base import Deed, anywhere_within, held, line, preview
from app.rules.hawkmoon.skirmish.figures import Figure, known, nearest_first, rider_of
from app.rules.hawkmoon.skirmish.gear import Cannon
from app.rules.hawkmoon.skirmish.paths import Path, entered, free_spot, go, harmful, relocate, trace, way
from app.rules.hawkmoon.skirmish.report import Preview
from app.rules.hawkmoon.skirmish.tables import Fight, Fighting
from app.rules.hawkmoon.skirmish.turns import acting, amend, finish_turn, move_left, spend_move, turn
from app.rules.refusals import Refusal


def _going(path: Path) -> Path:
    if not path.goes:
        raise Refusal(path.stop or "Choose a place at least a metre away.")
    return path


def _warnings(fight: Fight, figure: Figure, path: Path) -> list[str]:
    deadly = harmful(fight, figure, path)
    return [
        f"It goes into the {area.name}: {area.damage + ' damage' if area.damage else 'death to a horse or a beast'}."
        if area in deadly
        else f"It goes into the {area.name}."
        for area in entered(fight, path)
    ]


class Move(Deed):
    """Go straight toward a place, as far as the move and the ground allow. A move can be made in several legs."""

    type: Literal["move"]
    to: Position

    def _plan(self, fight: Fight) -> tuple[Figure, Path]:
        figure = acting(fight, self.unit)
        if not move_left(fight, figure):
            raise Refusal(f"{figure.name} has no move left this round.")
        return figure, _going(way(fight, figure, fight.terrain.nearest(self.to)))

    def choices(self, game: Fight) -> dict[str, Any]:
        figure = acting(game, self.unit)
        return anywhere_within(figure.position, move_left(game, figure))

    def odds(self, game: Fight) -> Preview:
        figure, path = self._plan(game)
        climb = f"Climbing the wall takes {game.rules.climb:g} m of the move." if path.climbs else ""
        title = f"{figure.name} {'rides' if figure.horse else 'moves'} {path.length:.0f} m"
        odds = preview(title, None, path.stop, climb, *_warnings(game, figure, path))
        odds["line"] = line(path.start, path.end, path.length)
        return odds

    def apply(self, play: Fighting) -> None:
        figure, path = self._plan(play)
        over = ", over the wall" if path.climbs else ""
        text = f"{figure.name} {'rides' if figure.horse else 'moves'} {path.length:.0f} m{over}."
        play.log(Event(kind="note", text=text, side=figure.side))
        go(play, figure, path)


@dataclass(frozen=True)
class Team:
    members: list[Figure]
    """Everyone who goes with the cannon."""
    metres: float


def team(fight: Fight, leader: Figure, cannon: Cannon) -> Team:
    """A horse if there is one and it will do, and otherwise the nearest men who have not moved this round."""
    rules, device, moved = fight.rules, cannon.device, turn(fight).moved
    if leader.horse:
        raise Refusal(f"{leader.name} must dismount first.")
    if leader.id in moved or cannon.id in moved:
        raise Refusal(f"Hauling takes a whole move, and {(leader if leader.id in moved else cannon).name} has moved.")
    near = [
        each for each in fight.all(Figure) if each.side == leader.side and each.within(rules.beside, cannon.position)
    ]
    free = [each for each in nearest_first(near, cannon.position) if each.able and each.id not in moved]
    horses = [each for each in free if not each.fighter and not rider_of(fight, each)]
    if device.horse and horses:
        return Team([leader, horses[0]], rules.horse_haul)
    men = [
        each for each in free if each.human and not each.horse and (each.profile.technician or not device.technicians)
    ]
    others = [each for each in men if each.id != leader.id]
    # Technicians move it while the gunner lays it, so he is not one of them.
    needed = max(0, device.haulers - (0 if device.technicians else 1))
    if len(others) < needed:
        hands = f"{device.haulers} {'technicians besides the gunner' if device.technicians else 'men'}"
        either = f"a horse or {hands}" if device.horse else hands
        raise Refusal(f"The {cannon.name} takes {either}, within {rules.beside:g} m of it and yet to move this round.")
    return Team([leader, *others[:needed]], rules.haul)


class Haul(Deed):
    """Move a cannon, with its horse or its men. It takes the whole move of each, and the cannon can still fire."""

    type: Literal["haul"]
    device: Id
    to: Position

    def _team(self, fight: Fight) -> tuple[Cannon, Team]:
        leader = acting(fight, self.unit)
        cannon = held(fight, leader, self.device)
        if not isinstance(cannon, Cannon):
            raise Refusal(f"The {cannon.name} is carried, not hauled.")
        return cannon, team(fight, leader, cannon)

    def _plan(self, fight: Fight) -> tuple[Cannon, Team, Path]:
        cannon, crew = self._team(fight)
        but, to = [cannon.id, *(each.id for each in crew.members)], fight.terrain.nearest(self.to)
        return cannon, crew, _going(trace(fight, cannon.side, cannon.position, to, crew.metres, but, climbs=False))

    def choices(self, game: Fight) -> dict[str, Any]:
        cannon, crew = self._team(game)
        return anywhere_within(cannon.position, crew.metres)

    def odds(self, game: Fight) -> Preview:
        cannon, crew, path = self._plan(game)
        who = f"It takes the move of {', '.join(each.name for each in crew.members)}."
        title = f"Haul the {cannon.name} {path.length:.0f} m"
        odds = preview(title, None, who, path.stop, *_warnings(game, crew.members[-1], path))
        odds["line"] = line(path.start, path.end, path.length)
        return odds

    def apply(self, play: Fighting) -> None:
        cannon, crew, path = self._plan(play)
        heading, leader = bearing(path.start, path.end), crew.members[0]
        play.log(
            Event(kind="note", text=f"{leader.name} hauls the {cannon.name} {path.length:.0f} m.", side=leader.side)
        )
        play.put(replace(cannon, position=path.end, heading=round(heading)))
        amend(play, moved=turn(play).moved | {cannon.id: 1})
        for member in crew.members:
            # Each takes the cannon's own way, and then a place beside it.
            member = go(play, relocate(play, member, path.start), replace(path, cost=0))
            spend_move(play, member, 1)
            if member.standing:
                relocate(play, member, free_spot(play, path.end, member.side))


def mountable(fight: Fight, figure: Figure, horse: Figure) -> bool:
    free = not horse.fighter and horse.able and horse.side == figure.side and not rider_of(fight, horse)
    return free and figure.human and not figure.horse and figure.within(fight.rules.beside, horse.position)


class Mount(Deed):
    """Get on a horse of one's own side. It takes the figure's action."""

    type: Literal["mount"]
    horse: Id

    def apply(self, play: Fighting) -> None:
        figure, horse = acting(play, self.unit), known(play, self.horse)
        if not mountable(play, figure, horse):
            raise Refusal(f"That takes a free horse of one's own side, within {play.rules.beside:g} m.")
        play.put(replace(figure, horse=horse.id, position=horse.position))
        play.log(Event(kind="note", text=f"{figure.name} mounts.", side=figure.side))
        finish_turn(play, figure)


class Dismount(Deed):
    """Get down beside the horse. It takes the figure's action."""

    type: Literal["dismount"]

    def apply(self, play: Fighting) -> None:
        figure = acting(play, self.unit)
        if not figure.horse:
            raise Refusal(f"{figure.name} is on foot.")
        play.put(replace(figure, horse="", position=free_spot(play, figure.position, figure.side)))
        play.log(Event(kind="note", text=f"{figure.name} dismounts.", side=figure.side))
        finish_turn(play, figure)


class EndTurn(Deed):
    """Do nothing more this round."""

    type: Literal["end_turn"]
    round: int

    def apply(self, play: Fighting) -> None:
        figure = acting(play, self.unit)
        if self.round != turn(play).round:
            raise Refusal("That turn is over.")
        finish_turn(play, figure)
