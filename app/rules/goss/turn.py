"""The sequence of play, and where the game stands in it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, NotRequired

from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.goss.tables import Battle
from app.rules.procedure import Decision
from app.rules.refusals import Refusal
from app.rules.state import Entity
from app.rules.table import Side

TURN, PLAN = "turn", "plan"
TIMES = ("AM", "PM", "Night")
Ground = Literal["dry", "wet", "mud"]


class Phase(NamedTuple):
    name: str
    who: Literal["both", "nobody", "player", "enemy"]
    segment: str
    """All that the other side is told. Within one, a phase can be passed over without their knowing."""


PHASES = {
    "setup": Phase("Set-up", "both", "setup"),
    "allocation": Phase("Air allocation", "both", "allocation"),
    "weather": Phase("Weather", "nobody", "weather"),
    "command": Phase("Command and logistics", "both", "command"),
    "mode": Phase("Mode determination", "player", "manoeuvre"),
    "construction": Phase("Construction", "player", "manoeuvre"),
    "movement": Phase("Movement", "player", "manoeuvre"),
    "exploitation": Phase("Exploitation", "enemy", "exploitation"),
    "opportunity": Phase("Fire on exploiters", "player", "preparation"),
    "marking": Phase("Mark assaults", "player", "preparation"),
    "air": Phase("Offensive air", "player", "preparation"),
    "defensive": Phase("Defensive fire", "enemy", "defensive"),
    "artillery": Phase("Offensive artillery", "player", "attack"),
    "assault": Phase("Ground assaults", "player", "attack"),
    "advance": Phase("Advance", "player", "attack"),
    "administration": Phase("Administration", "player", "attack"),
}
_PLAYER_TURN = [key for key, phase in PHASES.items() if phase.who in ("player", "enemy")]
SEQUENCE = [("allocation", 0), ("weather", 0), ("command", 0)] + [(key, p) for p in (0, 1) for key in _PLAYER_TURN]
"""One game turn: each phase, and whose player turn it is in."""
SETUP = -1


def turn_name(number: int) -> str:
    day, time = divmod(number - 1, len(TIMES))
    return f"Day {day + 1} {TIMES[time]}"


class Weather(TypedDict):
    sky: str
    ground: Ground


class PhaseView(TypedDict):
    id: str
    name: str
    who: str
    segment: str


class PlanView(TypedDict):
    turns: list[str]
    step_points: int
    phases: list[PhaseView]
    tips: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class Plan(Entity):
    """What the scenario lays down."""

    kind = "plan"

    id: str = PLAN
    turns: int
    weather: tuple[Weather, ...]
    """One for each turn, or if `rolled`, one for each face of the d10."""
    rolled: bool
    unobserved_fire: bool
    step_points: int
    """Victory points for each enemy step destroyed."""
    tips: dict[str, str] = field(default_factory=dict)

    def view(self, audience: Audience) -> PlanView:
        phases = [PhaseView(id=key, name=each.name, who=each.who, segment=each.segment) for key, each in PHASES.items()]
        turns = [turn_name(number + 1) for number in range(self.turns)]
        return PlanView(turns=turns, step_points=self.step_points, phases=phases, tips=self.tips)


class TurnView(TypedDict):
    number: int
    when: str
    sky: str
    ground: Ground
    player: str
    """Whose player turn it is."""
    segment: str
    waiting: list[str]
    phase: NotRequired[str]
    """For those whose phase it is."""


@dataclass(frozen=True, kw_only=True)
class Turn(Entity):
    kind = "goss_turn"

    id: str = TURN
    step: int
    """Counts phases from the first morning, whether played or passed over."""
    player: str
    weather: Weather
    owners: tuple[str, ...] = ()
    """The sides whose phase this is."""
    acting: tuple[str, ...] = ()
    """Those of them who have not ended it."""
    closed: bool = False
    """Its results are being applied."""
    waiting: tuple[str, ...] = ()

    @property
    def number(self) -> int:
        return max(0, self.step) // len(SEQUENCE) + 1

    @property
    def phase(self) -> str:
        return "setup" if self.step == SETUP else SEQUENCE[self.step % len(SEQUENCE)][0]

    @property
    def time(self) -> str:
        return TIMES[(self.number - 1) % len(TIMES)]

    @property
    def when(self) -> str:
        return turn_name(self.number)

    def view(self, audience: Audience) -> TurnView:
        view = TurnView(
            number=self.number,
            when=self.when,
            sky=self.weather["sky"],
            ground=self.weather["ground"],
            player=self.player,
            segment=PHASES[self.phase].segment,
            waiting=list(self.waiting),
        )
        if any(map(audience.is_on, self.owners)):
            view["phase"] = self.phase
        return view


def turn(battle: Battle) -> Turn:
    return battle.get(Turn, TURN)


def plan(battle: Battle) -> Plan:
    return battle.get(Plan, PLAN)


def require_phase(battle: Battle, side: str, *phases: str) -> str:
    """Gives the phase, which is named only to a side whose phase it is."""
    now = turn(battle)
    if side not in now.acting or battle.all(Decision):
        others = [battle.get(Side, each).name for each in now.waiting if each != side]
        raise Refusal(
            f"It is for {' and '.join(others)} to act now." if others else "You have a decision to make first."
        )
    if phases and now.phase not in phases:
        raise Refusal(f"That cannot be done now, in {PHASES[now.phase].name}.")
    return now.phase


def acting_side(battle: Battle, *phases: str) -> str:
    """For a command that names no unit. A referee acts for whoever's phase it is."""
    now = turn(battle)
    side = next(filter(battle.actor.plays, now.acting), battle.actor.side or now.player)
    require_phase(battle, side, *phases)
    return side
