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
from app.rules.traveller.character import Character, Characteristic, own_character, runs, seen_character, side_of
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

    def difficulty_dms(self, game: Anywhere) -> list[Modifier]:
        if self.difficulty not in game.rules.difficulties:
            raise Malformed(f"The difficulties are: {', '.join(game.rules.difficulties)}.")
        return nonzero(modifier(self.difficulty, game.rules.difficulties[self.difficulty]))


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

    def _plan(self, game: Anywhere) -> tuple[Character, list[Modifier]]:
        who = own_character(game, self.crew)
        if not who.conscious:
            raise Refusal(f"{who.name} is {who.health}.")
        if self.aids and (self.aids == who.id or side_of(game, seen_character(game, self.aids)) != side_of(game, who)):
            raise Refusal("A check can aid only someone else on the same side.")
        if self.against:
            seen_character(game, self.against.crew)
        aid = [modifier("Task chain", who.aid)] if who.aid is not None else []
        return who, skill_dms(game, who, [self.skill], self.characteristic) + self.difficulty_dms(game) + aid

    def odds(self, game: Anywhere) -> Odds:
        who, dms = self._plan(game)
        return check_odds(game.rules, f"{who.name}: {self.skill}", dms, {"succeeds": 0, "with Effect 6 or more": 6})

    def apply(self, play: Doing) -> None:
        who, dms = self._plan(play)
        check, results = Check.rolled(play, self.skill, dms), []
        verdict, rolls = f"{'success' if check.success else 'failure'}, Effect {signed(check.effect)}", [check.roll]
        success = check.success
        if who.aid is not None:
            play.put(replace(who, aid=None))
        if self.against:
            rival, skill = play.get(Character, self.against.crew), self.against.skill or self.skill
            other = Check.rolled(play, f"{rival.name}: {skill}", skill_dms(play, rival, [skill], self.characteristic))
            # An opponent's sheet is not the roller's to read.
            rolls.append({"label": other.roll["label"], "faces": [], "sides": 6, "total": other.roll["total"]})
            success = check.effect > other.effect
            verdict = (
                f"{'ties with' if check.effect == other.effect else 'beats' if success else 'loses to'} {rival.name}"
            )
        if self.aids:
            helped = play.put(replace(play.get(Character, self.aids), aid=play.rules.chain_dm(check.effect)))
            results.append(Result(text=f"{signed(helped.aid or 0)} to {helped.name}'s next check"))
        event = check.event(side_of(play, who), f"{who.name}: {self.skill}", verdict, results)
        event.update({"kind": "task", "rolls": rolls, "success": success})
        named = [
            who,
            *(
                play.get(Character, key)
                for key in (self.aids, self.against and self.against.crew)
                if isinstance(key, str)
            ),
        ]
        audiences = [side for side in play.sides if all(each.view(Audience.of([side])) for each in named)]
        if self.secret:
            play.tell(event | {"to": "the GM"}, (GMS, play.actor.seat))
        else:
            play.tell(event, (ALL,) if len(audiences) == len(play.sides) else (*audiences, play.actor.seat, REFEREES))


class CallForCheck(Task):
    """GM only: ask each conscious character that somebody plays for a check. It replaces any call not yet answered."""

    type: Literal["call"]

    def apply(self, play: Doing) -> None:
        play.require_umpire("call for a check")
        self.difficulty_dms(play)
        players = [each for each in play.all(Character) if each.owner and each.conscious and not each.npc]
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
                    skill=self.skill,
                    characteristic=self.characteristic,
                    difficulty=self.difficulty,
                    secret=self.secret,
                )
            )
        play.log(Event(kind="contact", text=f"Everyone roll {self.skill}, {self.difficulty.lower()}."))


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
