"""How an age stands."""

from app.rules.hawkmoon.realm.nation import CALENDAR, Calendar, Nation
from app.rules.hawkmoon.realm.war import War
from app.rules.standing import Glance, Standing, Wait


def standing(seen: Glance) -> Standing:
    calendar = Calendar(**seen.at(CALENDAR))
    if wars := seen.all(War):
        late = [war["defender"] for war in wars if not war["table"]]
        news = wars[0]["text"] if late else "A skirmish is being fought."
    else:
        played = (nation for nation in seen.all(Nation) if nation["played"])
        late = [each["key"] for each in played if not (each["ready"] or each["steward"] or each["resigned"])]
        news = "Orders for the months ahead." if late else "The calendar waits for a side to be ready."
    waits = tuple(map(Wait, sorted(set(late))))
    return Standing(clock=calendar.date(), progress=calendar.month / max(1, calendar.end), news=news, waits=waits)
