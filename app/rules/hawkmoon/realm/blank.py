"""Building an age of the realm, from a scenario or a copy."""

from collections.abc import Iterator

from app.rules.building.workshop import Workshop
from app.rules.hawkmoon.realm.atlas import Atlas
from app.rules.hawkmoon.realm.overrides import Override
from app.rules.hawkmoon.realm.survey import Survey
from app.rules.hawkmoon.realm.tables import Realm, RealmTables, Ruling
from app.rules.hawkmoon.realm.war import wars
from app.rules.refusals import Refusal


class RealmWorkshop(Workshop[RealmTables, Atlas]):
    overrides = (Override, Survey)

    def rest(self, play: Ruling) -> None:
        if wars(play):
            raise Refusal("A war is being fought in that realm. Let it end first, or copy the table as it began.")

    def missing(self, game: Realm) -> Iterator[str]:
        return iter(())

    def begin(self, play: Ruling) -> None:
        play.carry_on()


WORKSHOP = RealmWorkshop()
