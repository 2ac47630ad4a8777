"""Jamming. Without comms there is no task chain and no Tactics bonus."""

from dataclasses import dataclass, replace

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.entries import Event
from app.rules.state import Entity
from app.rules.traveller.crew import Crew, everyone, people_of
from app.rules.traveller.tables import Fight, Fighting
from app.rules.traveller.units import Unit


class JamView(TypedDict):
    side: str
    lapses: int


@dataclass(frozen=True, kw_only=True)
class Jam(Entity):
    kind = "jam"
    section = "jams"

    side: str
    """The jammer's."""
    effect: int
    lapses: int

    def view(self, audience: Audience) -> JamView:
        return JamView(side=self.side, lapses=self.lapses)


def jam_on(fight: Fight, side: str) -> Jam | None:
    return max((jam for jam in fight.all(Jam) if jam.side != side), key=lambda jam: jam.effect, default=None)


def on_the_net(fight: Fight, crew: Crew) -> list[Crew]:
    """Those who share their radio: the vehicle's people."""
    return people_of(fight, fight.get(Unit, crew.unit))


def wear_down_links(play: Fighting, ending_round: int) -> None:
    """Whoever was jammed, and did not maintain their link this round, has lost it."""
    for side in play.sides:
        lost = [crew for crew in everyone(play) if crew.side == side and crew.comms and not crew.maintained]
        if lost and jam_on(play, side):
            for crew in lost:
                play.put(replace(crew, comms=False))
            names = ", ".join(dict.fromkeys(play.get(Unit, crew.unit).name for crew in lost))
            play.log(Event(kind="contact", text=f"Comms are lost to jamming: {names}.", side=side), [side])
    for jam in play.all(Jam):
        if jam.lapses <= ending_round:
            play.remove(jam)
