"""What an action will probably do, and what it did."""

from dataclasses import dataclass, field
from typing import NotRequired

from typing_extensions import TypedDict

from app.rules.command import Odds
from app.rules.entries import Event, Result, Roll, Shot
from app.rules.hawkmoon.skirmish.field import Shape
from app.rules.hawkmoon.skirmish.figures import Figure
from app.rules.hawkmoon.skirmish.tables import Fighting

SHOWN = 7
"""More results than this wait behind the entry's gist."""


class Risk(TypedDict):
    """One figure that a shot may catch."""

    unit: str
    save: str
    out: float
    """The chance that the shot kills it, gives it a major wound or drives it mad."""
    dead: float


class Preview(Odds):
    shape: NotRequired[Shape]
    risks: NotRequired[list[Risk]]


@dataclass
class Report:
    """One log entry in the making."""

    rolls: list[Roll] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    out: int = 0

    def rolled(self, roll: Roll) -> int:
        self.rolls.append(roll)
        return roll["total"]

    def note(self, text: str, *, house: bool = False) -> None:
        self.results.append(Result(text=text, house=True) if house else Result(text=text))

    def tell(
        self,
        play: Fighting,
        who: Figure,
        title: str,
        verdict: str = "",
        *,
        success: bool = False,
        shot: Shot | None = None,
    ) -> None:
        told = [f"{title}: {verdict}" if verdict else title, *(result["text"] for result in self.results)]
        event = Event(kind="action", title=title, text=". ".join(told) + ".", side=who.side, results=self.results)
        if self.rolls:
            event.update({"rolls": self.rolls, "verdict": verdict, "success": success})
            if len(self.results) > SHOWN:
                event["gist"] = f"{self.out} put out"
        if shot:
            event["shot"] = shot
        play.log(event)
