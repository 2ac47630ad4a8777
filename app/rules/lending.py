"""Between an encounter and the campaign's roster: what is lent is copied and reserved, and comes back once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Protocol, Self, runtime_checkable

from pydantic import Field
from typing_extensions import TypedDict

from app.rules.audience import Audience
from app.rules.command import Command, Id
from app.rules.consent import end, require_contest
from app.rules.entries import Event
from app.rules.game import Game, Play
from app.rules.refusals import Forbidden, Refusal, Unknown
from app.rules.state import Entity
from app.rules.table import Side
from app.rules.undo import Barrier, LastAction

SETTLED = "settled"


@dataclass(frozen=True, kw_only=True)
class Lendable(Entity):
    """Something on the roster. Its copy in an encounter has the same id."""

    name: str
    owner: str | None = None
    """The seat that plays it."""
    lent_to: str | None = None
    npc: bool = False
    """On the roster, only GMs see it."""

    def changes_since(self, before: Self | None) -> list[str]:
        """In words. With nothing to compare, how it differs from new."""
        raise NotImplementedError


@runtime_checkable
class Borrower(Protocol):
    """What a `Ruleset` adds in order to use the roster."""

    def borrow(self, play: Play[Any, Any], assets: Sequence[Lendable], side: str) -> None: ...

    def returns(self, game: Game[Any, Any]) -> list[tuple[str, Lendable]]:
        """Everyone in the encounter, with their sides, as the roster would keep them."""


@runtime_checkable
class Keeper(Protocol):
    """What the `Ruleset` of the roster's own table adds."""

    def receive(self, play: Play[Any, Any], assets: Sequence[Lendable]) -> None:
        """Put these on the roster, in place of any that it has with their ids."""


class SettledView(TypedDict):
    kept: bool


@dataclass(frozen=True, kw_only=True)
class Settled(Entity):
    kind = "settled"

    id: str = SETTLED
    kept: bool

    def view(self, audience: Audience) -> SettledView:
        return SettledView(kept=self.kept)


class Return(TypedDict):
    id: str
    name: str
    side: str
    borrowed: bool
    changes: list[str]


def _borrower(game: Game[Any, Any]) -> Borrower:
    ruleset: object = game.board.ruleset
    if not isinstance(ruleset, Borrower):
        raise Refusal("This table does not use the roster.")
    return ruleset


def settlement(game: Game[Any, Any], roster: Game[Any, Any], table_id: str) -> list[Return]:
    """What the encounter has done to each unit that the caller plays."""
    found = []
    for side, now in _borrower(game).returns(game):
        before = roster.find(Lendable, now.id)
        before = before if before and before.lent_to == table_id else None
        if game.actor.plays(side):
            changes = now.changes_since(before)
            found.append(Return(id=now.id, name=now.name, side=side, borrowed=before is not None, changes=changes))
    return found


class RosterCommand(Command):
    """It changes the encounter and the roster, in one transaction."""

    def apply_to_both(self, play: Play[Any, Any], roster: Play[Any, Any], table_id: str) -> None:
        raise NotImplementedError


class Borrow(RosterCommand):
    """GM only: bring characters and vehicles from the roster. Each replaces any of that side's with the same name."""

    type: Literal["borrow"]
    assets: list[Id] = Field(min_length=1, max_length=100)
    side: Id

    def apply_to_both(self, play: Play[Any, Any], roster: Play[Any, Any], table_id: str) -> None:
        play.require_umpire("bring units from the roster")
        borrower = _borrower(play)
        if play.finished:
            raise Refusal("This game is finished.")
        if play.find(Side, self.side) is None:
            raise Unknown("There is no such side.")
        assets = []
        for key in dict.fromkeys(self.assets):
            asset = roster.find(Lendable, key)
            if asset is None:
                raise Unknown("The roster has no such character or vehicle.")
            if asset.lent_to not in (None, table_id) or play.find(Entity, key):
                raise Refusal(f"{asset.name} is in an encounter already.")
            assets.append(roster.put(replace(asset, lent_to=table_id)))
        borrower.borrow(play, assets, self.side)
        for hidden in (False, True):
            if names := [asset.name for asset in assets if asset.npc == hidden]:
                roster.log(
                    Event(kind="note", text=f"Gone to an encounter: {', '.join(names)}."), [] if hidden else None
                )
        roster.board.ruleset.advance(roster)


class Settle(RosterCommand):
    """GM only, once the encounter is over: send back what was borrowed. After this, nothing can be rewound."""

    type: Literal["settle"]
    keep: bool = Field(default=True, description="If not, they go back as they left, with no wounds or damage.")
    enlist: list[Id] = Field(default=[], max_length=200, description="The scenario's own units to add to the roster.")
    hide: list[Id] = Field(default=[], max_length=20, description="Sides whose enlisted units only GMs will see.")

    def apply_to_both(self, play: Play[Any, Any], roster: Play[Any, Any], table_id: str) -> None:
        if not play.actor.gm:
            raise Forbidden("Only a GM can carry an encounter's results to the roster.")
        sides = _borrower(play).returns(play)
        returns = {now.id: now for _, now in sides}
        if not play.finished:
            raise Refusal("End the encounter first.")
        if play.find(Settled, SETTLED):
            raise Refusal("This encounter has been carried to the roster already.")
        if not returns.keys() >= set(self.enlist):
            raise Unknown("There is no such unit in this encounter.")
        if not set(play.sides) >= set(self.hide):
            raise Unknown("There is no such side.")
        lent = {asset.id: asset for asset in roster.all(Lendable) if asset.lent_to == table_id}
        enlisted = [
            replace(now, npc=True, owner=None) if side in self.hide else now
            for side, now in sides
            if now.id in self.enlist and not roster.find(Entity, now.id)
        ]
        # Whoever stood in for an absent player does not keep their character.
        back = [
            replace(returns.get(key, before) if self.keep else before, owner=before.owner, lent_to=None)
            for key, before in sorted(lent.items())
        ]
        keeper: object = roster.board.ruleset
        assert isinstance(keeper, Keeper)
        keeper.receive(roster, back + enlisted)
        for now in back + enlisted:
            before = lent.get(now.id)
            changes = "; ".join(now.changes_since(before)) or "no change"
            text = f"{now.name} {'is back' if before else 'joins the roster'}: {changes}."
            roster.log(Event(kind="note", text=text), [] if now.npc else None)
        roster.board.ruleset.advance(roster)
        play.put(Settled(kept=self.keep))
        play.log(
            Event(kind="undo", text="The results are on the roster." if self.keep else "The results are set aside.")
        )


def seal(play: Play[Any, Any], version: int) -> None:
    """No rewind or take-back crosses a commit that another table has acted on."""
    play.put(Barrier(version=version))
    for last in play.all(LastAction):
        play.remove(last)
    play.final = True


class Finish(Command):
    """GM only: end the encounter here."""

    type: Literal["finish"]
    winner: Id | None = None

    def apply(self, play: Play[Any, Any]) -> None:
        play.require_umpire("end the encounter")
        winner = play.find(Side, self.winner) if self.winner else None
        if self.winner and winner is None:
            raise Unknown("There is no such side.")
        require_contest(play)
        if play.finished:
            raise Refusal("This game is finished.")
        text = "The GM ends the encounter." + (f" Victory: {winner.name}." if winner else "")
        end(play, [winner.id] if winner else [], text)
