"""Rolling any skill from a sheet, in or out of combat: alone, aiding another, opposed, or at the GM's call."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints
from typing_extensions import TypedDict

from app.rules.audience import ALL, GMS, REFEREES, Audience
from app.rules.command import Command, Id, Odds
from app.rules.entries import Event, Modifier, Result, modifier, nonzero, signed
from app.rules.refusals import Malformed, Refusal
from app.rules.state import Entity
from app.rules.traveller.character import (
    Character,
    Characteristic,
    at_home,
    own_character,
    runs,
    seen_character,
    side_of,
    spelling,
)
from app.rules.traveller.checks import Check, check_odds, skill_dms
from app.rules.traveller.tables import Anywhere, Doing

Skill = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40, pattern=r"^[^\x00-\x1f]*$")
]


class Task(Command):
    talk = True

    skill: Skill
    characteristic: Characteristic | None = None
    difficulty: Id = Field(default="Average", description="Simple to Formidable.")
    secret: bool = Field(default=False, description="Only the roller and the GMs see it.")

    def grade(self, game: Anywhere) -> str:
        """The difficulty, as the rules spell it."""
        grades = {name.casefold(): name for name in game.rules.difficulties}
        if self.difficulty.casefold() not in grades:
            raise Malformed(f"The difficulties are: {', '.join(game.rules.difficulties)}.")
        return grades[self.difficulty.casefold()]


def _able(character: Character) -> Character:
    if character.on_roster:
        at_home(character)
    if not character.conscious:
        raise Refusal(f"{character.name} is {character.health}.")
    return character


def _dms(game: Anywhere, who: Character, skill: str, characteristic: Characteristic | None) -> list[Modifier]:
    """Between fights nobody is at their post, so their vehicle's computer neither helps nor hinders."""
    return skill_dms(game, who.on_foot() if who.on_roster else who, [skill], characteristic)


class Opponent(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    crew: Id
    skill: Skill | None = Field(default=None, description="Unset, the same as the roller's.")


class CallView(TypedDict):
    crew: str
    skill: str
    difficulty: str


@dataclass(frozen=True, kw_only=True)
class Call(Entity):
    """A check that the GM has asked of one character. Play goes on while it waits."""

    kind = "call"
    section = "calls"

    crew: str
    side: str
    skill: str
    characteristic: Characteristic | None
    difficulty: str
    secret: bool

    def view(self, audience: Audience) -> CallView | None:
        return (
            CallView(crew=self.crew, skill=self.skill, difficulty=self.difficulty)
            if audience.is_on(self.side)
            else None
        )


class RollSkill(Task):
    """It spends no action: in a fight, the GM says what it costs."""

    type: Literal["check"]
    crew: Id
    aids: Id | None = Field(default=None, description="A task chain: its Effect gives a DM to that character's next.")
    against: Opponent | None = Field(default=None, description="An opposed check: the higher Effect wins.")

    def _plan(self, game: Anywhere) -> tuple[Character, str, list[Modifier]]:
        who, grade = _able(own_character(game, self.crew)), self.grade(game)
        if self.secret and not game.actor.refereed:
            raise Refusal("This table has no referee to keep a secret.")
        if self.aids:
            helped = seen_character(game, self.aids)
            if helped.id == who.id or side_of(game, helped) != side_of(game, who):
                raise Refusal("A check can aid only someone else on the same side.")
            _able(helped)
        if self.against and _able(seen_character(game, self.against.crew)).id == who.id:
            raise Refusal("An opposed check is against someone else.")
        skill = spelling(game.rules, self.skill, who.skills)
        dms = _dms(game, who, skill, self.characteristic) + nonzero(modifier(grade, game.rules.difficulties[grade]))
        return who, skill, dms + ([modifier("Task chain", who.aid)] if who.aid is not None else [])

    def odds(self, game: Anywhere) -> Odds:
        who, skill, dms = self._plan(game)
        if self.against:
            # The chance of winning would give the opponent's skill away.
            return check_odds(game.rules, f"{who.name}: {skill}", dms, {}, ["Opposed: the higher Effect wins."])
        return check_odds(game.rules, f"{who.name}: {skill}", dms, {"succeeds": 0, "with Effect 6 or more": 6})

    def apply(self, play: Doing) -> None:
        who, skill, dms = self._plan(play)
        check, results, named = Check.rolled(play, skill, dms), [], [who]
        verdict, rolls = f"{'success' if check.success else 'failure'}, Effect {signed(check.effect)}", [check.roll]
        success = check.success
        if who.aid is not None:
            play.put(replace(who, aid=None))
        if self.against:
            rival = play.get(Character, self.against.crew)
            theirs = spelling(play.rules, self.against.skill or skill, rival.skills)
            other = Check.rolled(play, f"{rival.name}: {theirs}", _dms(play, rival, theirs, self.characteristic))
            # An opponent's sheet is not the roller's to read.
            rolls.append({"label": other.roll["label"], "faces": [], "sides": 6, "total": other.roll["total"]})
            success = check.effect > other.effect
            fared = "ties with" if check.effect == other.effect else "beats" if success else "loses to"
            verdict = f"{fared} {rival.name}"
            named.append(rival)
        if self.aids:
            helped = play.put(replace(play.get(Character, self.aids), aid=play.rules.chain_dm(check.effect)))
            results.append(Result(text=f"{signed(helped.aid or 0)} to {helped.name}'s next check"))
            named.append(helped)
        event = check.event(side_of(play, who), f"{who.name}: {skill}", verdict, results)
        event.update({"kind": "task", "rolls": rolls, "success": success})
        if self.secret:
            play.tell(event | {"to": "the GM"}, (GMS, play.actor.seat))
        else:
            sides = [side for side in play.sides if all(each.visible_to(Audience.of([side])) for each in named)]
            play.tell(event, (ALL,) if len(sides) == len(play.sides) else (*sides, play.actor.seat, REFEREES))


class CallForCheck(Task):
    """GM only: ask each conscious character that somebody plays for a check. It replaces any call not yet answered."""

    type: Literal["call"]

    def apply(self, play: Doing) -> None:
        play.require_umpire("call for a check")
        skill, grade = spelling(play.rules, self.skill), self.grade(play)
        players = [
            each
            for each in play.all(Character)
            if each.owner and each.conscious and each.visible_to(Audience.of([side_of(play, each)])) and not each.away
        ]
        if not players:
            raise Refusal("Nobody plays a character here yet.")
        for old in play.all(Call):
            play.remove(old)
        for each in players:
            play.put(
                Call(
                    id=play.new_id(),
                    crew=each.id,
                    side=side_of(play, each),
                    skill=skill,
                    characteristic=self.characteristic,
                    difficulty=grade,
                    secret=self.secret,
                )
            )
        play.log(Event(kind="contact", text=f"Everyone roll {skill}, {grade.lower()}."))


class AnswerCall(Command):
    """Roll a check that the GM has called for."""

    talk = True

    type: Literal["answer_call"]
    call: Id

    def _check(self, game: Anywhere) -> tuple[Call, RollSkill]:
        call = game.find(Call, self.call)
        who = game.find(Character, call.crew) if call else None
        if not (call and who and runs(game, who)):
            raise Refusal("That call is not open for you.")
        return call, RollSkill(
            type="check",
            crew=call.crew,
            skill=call.skill,
            characteristic=call.characteristic,
            difficulty=call.difficulty,
            secret=call.secret,
        )

    def odds(self, game: Anywhere) -> Odds:
        return self._check(game)[1].odds(game)

    def apply(self, play: Doing) -> None:
        call, check = self._check(play)
        play.remove(call)
        check.apply(play)
