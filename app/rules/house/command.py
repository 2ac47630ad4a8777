"""The command that changes a table's rules."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field, StrictBool
from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.command import Command, Id
from app.rules.state import Entity


class RevisedView(TypedDict):
    times: int


@dataclass(frozen=True, kw_only=True)
class Revised(Entity):
    """There once the rules have been changed in play, so that every page and bot knows to ask for its actions again."""

    kind = "revised"

    id: str = "revised"
    times: int

    def view(self, audience: Audience) -> RevisedView:
        return RevisedView(times=self.times)


class ApplyRules(Command):
    """GM only: play on with the campaign's house rules and library as they now stand."""

    type: Literal["apply_rules"]
    options: dict[Id, StrictBool] = Field(default={}, description="To set at this table, whatever the campaign has.")
    rules: Id | None = Field(default=None, description="From the preview. It is refused if they have changed since.")
