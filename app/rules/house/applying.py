"""Giving a running table the campaign's present rules."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from app.rules.audience import ALL, REFEREES
from app.rules.codec import adapter
from app.rules.entries import Event, Result, counted
from app.rules.game import Game, Play
from app.rules.hand.adding import Arrival
from app.rules.hand.protocol import hand_of
from app.rules.house.changes import Change, changes, options_in, said
from app.rules.house.command import Revised
from app.rules.house.edits import HouseRules
from app.rules.house.rulebook import Rulebook
from app.rules.procedure import Procedure
from app.rules.refusals import Refusal, Unknown

MOST_TOLD = 40


@dataclass(frozen=True)
class Revision:
    """What applying would do to one table."""

    house: HouseRules
    game: Game[Any, Any]
    flipped: Mapping[str, bool]

    @cached_property
    def book(self) -> Rulebook:
        return self.house.book_of(self.game.board.ruleset)

    @cached_property
    def options(self) -> dict[str, bool]:
        """The table's own, but for those that the campaign has set."""
        ruleset = self.game.board.ruleset
        if unknown := self.flipped.keys() - ruleset.options.keys():
            raise Unknown(f"{ruleset.name} has no option {min(unknown)!r}. It has {', '.join(ruleset.options)}.")
        now = options_in(self.book, self.game.rules, ruleset.options)
        for key in self.book.settled:
            if self.flipped.get(key, now[key]) != now[key]:
                raise Refusal(f"“{ruleset.options[key].name}” is settled when a table is set up.")
        return now | self.house.options(ruleset) | dict(self.flipped) | {key: now[key] for key in self.book.settled}

    @cached_property
    def rules(self) -> Any:
        return self.house.rules(self.game.board.ruleset, self.options)

    @cached_property
    def changes(self) -> list[Change]:
        if self.rules == self.game.rules:
            return []
        marks = Change(what="Which values are badged as house ones", library=False, before="as they were", after="new")
        return changes(self.book, self.game.rules, self.rules, self.house.data) or [marks]

    @cached_property
    def obstacles(self) -> list[str]:
        if self.game.finished:
            return ["This game is finished."]
        if not self.changes:
            return []
        paused = ["Play is paused on a decision. Answer it first."] * bool(self.game.all(Procedure))
        return [*sorted({*self.book.needs(self.game, self.rules), *self._awaited()}), *paused]

    def _awaited(self) -> Iterator[str]:
        if arrivals := self.game.all(Arrival):
            after = Game(replace(self.game.board, rules=self.rules), self.game.actor)
            kinds = {each["kind"] for each in hand_of(after).catalogue(after)}
            for each in arrivals:
                if each.wanted().kind not in kinds:
                    yield f"{each.name} is still to arrive, and has gone from the library."

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(adapter(type(self.rules)).dump_json(self.rules)).hexdigest()

    def require_possible(self, previewed: str | None) -> None:
        if previewed not in (None, self.digest):
            raise Refusal("The house rules have changed since you looked. Look again, and then apply them.")
        if self.obstacles:
            raise Refusal(" ".join(self.obstacles[:3]))
        if not self.changes:
            raise Refusal("This table has the campaign's rules already.")


def take_effect(play: Play[Any, Any], revision: Revision) -> None:
    """Everyone is told the rules. The library is told to GMs alone, so as not to announce what is yet to be met."""
    play.rules = revision.rules
    play.put(Revised(times=1 + sum(each.times for each in play.all(Revised))))
    title = "The GM applies the campaign's house rules"
    play.tell(_told(title, [each for each in revision.changes if not each["library"]]), (ALL,))
    if library := [each for each in revision.changes if each["library"]]:
        play.tell(_told("The library changes", library), (REFEREES,))
    revision.book.refresh(play)
    play.reveals()


def _told(title: str, found: list[Change]) -> Event:
    lines = [said(each)[:200] for each in found[:MOST_TOLD]]
    lines += [f"and {counted(len(found) - MOST_TOLD, 'other change')}"] * (len(found) > MOST_TOLD)
    if not lines:
        return Event(kind="note", text=f"{title}.")
    gist, results = counted(len(found), "change"), [Result(text=line) for line in lines]
    return Event(kind="note", title=title, text=f"{title}. {'; '.join(lines)}.", gist=gist, results=results)


def require_needs(book: Rulebook, play: Play[Any, Any], where: str) -> None:
    """What comes from another table may have been made with other rules."""
    if lacking := next(iter(book.needs(play, play.rules)), None):
        raise Refusal(f"{lacking} Apply the same house rules to {where} and to the other table first.")
