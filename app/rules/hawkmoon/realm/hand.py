"""The GM's hand in a realm, which has no units to put on a map. Its own overrides edit nations and their holdings."""

from dataclasses import replace

from app.rules.command import Action, Focus, offer
from app.rules.consent import ManySided
from app.rules.hand.dials import Dial, Settings, number
from app.rules.hand.protocol import Hand, side_dial
from app.rules.hawkmoon.realm.atlas import Atlas
from app.rules.hawkmoon.realm.nation import calendar
from app.rules.hawkmoon.realm.seasons import Steward
from app.rules.hawkmoon.realm.tables import YEAR, Realm, RealmTables, Ruling
from app.rules.referee import actions

LONGEST_YEARS = 100


class RealmHand(Hand[RealmTables, Atlas]):
    turn_word = "month"
    rolls = {"": "Research and refinement"}  # noqa: RUF012
    most_modifier = 100
    passes = frozenset({"ready"})

    def turns(self, game: Realm) -> tuple[int, int]:
        return calendar(game).month, calendar(game).end

    def ways_on(self, game: Realm, side: str, passing: list[Action]) -> list[Action]:
        ruleset: object = game.board.ruleset
        assert isinstance(ruleset, ManySided)
        if side not in ruleset.awaited(game):
            return []
        owed = [] if passing else actions(game.as_side(side), Focus())
        steward = offer("Leave it to the steward", Steward(type="steward", side=side), side)
        return [*passing, *(each for each in owed if each["command"]["type"] in ("defend", "repay")), steward]

    def terms(self, game: Realm) -> list[Dial]:
        today = calendar(game)
        return [
            number("years", "Years in all", -(-today.end // YEAR), today.month // YEAR + 1, LONGEST_YEARS),
            side_dial(game, today.conqueror, "conqueror", "Can win early, by conquest"),
        ]

    def set_terms(self, play: Ruling, changes: Settings) -> None:
        today = calendar(play)
        end = YEAR * changes["years"] if "years" in changes else today.end
        play.put(replace(today, end=end, conqueror=changes.get("conqueror", today.conqueror)))
