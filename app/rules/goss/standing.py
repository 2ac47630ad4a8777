"""Answering without being walked through it: in a batch, or by standing order."""

from typing import Literal

from app.rules.command import Command, Id
from app.rules.goss.assault import assaults
from app.rules.goss.candidates import missions
from app.rules.goss.fire.artillery import Artillery, DepletionDecision, deplete
from app.rules.goss.fire.missions import why_not
from app.rules.goss.hits import HitsDecision, LossesDecision, Struck
from app.rules.goss.logistics import own_side
from app.rules.goss.staff import staff
from app.rules.goss.tables import Battle, Battling
from app.rules.refusals import Refusal


def _open(battle: Battle, side: str) -> list[Struck]:
    return sorted((each for each in battle.all(Struck) if each.side == side), key=lambda each: (each.at, each.kind))


def take_hits(play: Battling, side: str, order: str) -> None:
    while waiting := _open(play, side):
        decision = play.resume(waiting[0])
        if isinstance(decision, HitsDecision):
            decision.answers(play, order)[0].carry_out(play, decision)
        elif isinstance(decision, LossesDecision):
            decision.answers(play)[0].carry_out(play, decision)
        play.run()


class TakeAllHits(Command):
    """Answers all of a side's open hits, each in the way that is offered first."""

    type: Literal["take_all_hits"]
    side: Id

    def odds(self, game: Battle) -> None:
        if not _open(game, own_side(game, self.side)):
            raise Refusal("You have no hits to take.")

    def apply(self, play: Battling) -> None:
        self.odds(play)
        take_hits(play, self.side, "advised")


def obey_on_hits(play: Battling) -> None:
    for side in play.sides:
        if (order := staff(play, side).hits) != "ask":
            take_hits(play, side, order)


def fire_on_attackers(play: Battling, side: str) -> bool:
    """One mission, at the first stack marked to assault that the guns can reach. Says whether there was one."""
    with play.acting_as(play.actor.confined_to(side)):
        for origin in (origin for assault in assaults(play) for origin in assault.origins):
            for candidate in missions(play, side, origin):
                command = candidate.command
                if isinstance(command, Artillery) and command.spotter and not why_not(command.check, play):
                    command.apply(play)
                    play.run()
                    for check in play.all(DepletionDecision):
                        deplete(play, play.resume(check).advised(play), check.mission)
                        play.run()
                    return True
    return False
