"""From a nation's description to its deposits."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field, StrictInt, StringConstraints

from app.rules.command import Command, Id, Odds
from app.rules.entries import Event
from app.rules.hawkmoon.realm.holdings import listed
from app.rules.hawkmoon.realm.nation import Deposit, Nation, deposits_in, described, nation, rightful
from app.rules.hawkmoon.realm.pacts import free_of_pacts
from app.rules.hawkmoon.realm.tables import LORES, Keyword, Lore, Realm, Ruling
from app.rules.hawkmoon.realm.war import wars
from app.rules.refusals import Refusal, Unknown

MOST_DEPOSITS = 18


def propose(keywords: Mapping[str, Keyword], description: str) -> dict[str, str]:
    """Each keyword that it mentions, once, with the word that it used."""
    # Text from a book comes with ligatures, soft hyphens and words broken at the end of a line.
    text = unicodedata.normalize("NFKC", description).casefold().replace("\N{SOFT HYPHEN}", "")
    readings = (text, re.sub(r"-[ \t]*\r?\n\s*", "", text))
    words = " " + " / ".join(" ".join(re.findall(r"[^\W_]+", each)) for each in readings) + " "
    found = {key: [word for word in keyword.words if f" {word} " in words] for key, keyword in keywords.items()}
    return {key: used[0] for key, used in found.items() if used}


def resource_points(keywords: Mapping[str, Keyword], counts: Mapping[str, int]) -> dict[Lore, int]:
    return {lore: sum(count for key, count in counts.items() if lore in keywords[key].sciences) for lore in LORES}


def lay_deposits(play: Ruling, land: str, counts: Mapping[str, int]) -> None:
    """Those that it has already stay as they are held."""
    wanted = Counter(counts)
    for old in deposits_in(play, land):
        wanted[old.keyword] -= 1
        if wanted[old.keyword] < 0:
            free_of_pacts(play, old, f"The GM removes {described(play, old)}")
            play.remove(old)
    order = max((each.order + 1 for each in deposits_in(play, land)), default=0)
    for place, key in enumerate(wanted.elements(), order):
        kind = play.rules.keywords[key]
        new = Deposit(
            id=play.new_id(),
            name=kind.name,
            keyword=key,
            sciences=kind.sciences,
            food=kind.food,
            land=land,
            order=place,
            holder=land,
        )
        holder, access = rightful(play, new)
        play.put(replace(new, holder=holder, access=access))


class Survey(Command):
    """GM only: give a land its deposits. The odds of it are the proposal, and sending it confirms that."""

    type: Literal["survey"]
    land: Id
    text: Annotated[str, StringConstraints(max_length=8000, pattern=r"^[^\x00]*$")] = Field(
        default="", description="The nation's description. Each keyword in it is one deposit."
    )
    deposits: dict[Id, Annotated[StrictInt, Field(ge=0, le=9)]] = Field(
        default={}, description="By keyword, how many there are instead."
    )

    def _counts(self, game: Realm) -> tuple[Nation, dict[str, int]]:
        game.require_umpire("survey a land")
        land, keywords = nation(game, self.land), game.rules.keywords
        if land.apart:
            raise Refusal(f"{land.name} has no land.")
        if unknown := self.deposits.keys() - keywords.keys():
            raise Unknown(f"There is no keyword {min(unknown)!r}. There are: {', '.join(keywords)}.")
        counts = dict.fromkeys(propose(keywords, self.text), 1) | self.deposits
        return land, {key: counts[key] for key in keywords if counts.get(key)}

    def choices(self, game: Realm) -> dict[str, Any]:
        return {"deposits": self._counts(game)[1], "words": propose(game.rules.keywords, self.text)}

    def odds(self, game: Realm) -> Odds:
        (land, counts), keywords = self._counts(game), game.rules.keywords
        if not counts:
            raise Refusal(
                f"That names no deposit. The keywords are {listed([each.name for each in keywords.values()])}."
            )
        if sum(counts.values()) > MOST_DEPOSITS:
            raise Refusal(f"A land can have {MOST_DEPOSITS} deposits.")
        if any(game.get(Deposit, war.deposit).land == land.key for war in wars(game)):
            raise Refusal(f"The invasion of {land.name} must be settled first.")
        points = {lore: min(n, land.ceilings.get(lore, n)) for lore, n in resource_points(keywords, counts).items()}
        notes = [
            listed([keywords[key].name + (f" × {count}" if count > 1 else "") for key, count in counts.items()]) + ".",
            ", ".join(f"{lore.title()} {count}" for lore, count in points.items()) + ".",
        ]
        return Odds(title=f"The deposits of {land.name}", modifiers=[], chances=[], notes=notes)

    def apply(self, play: Ruling) -> None:
        odds = self.odds(play)
        lay_deposits(play, self.land, self._counts(play)[1])
        play.log(Event(kind="note", text=f"{odds['title']} are surveyed: {odds['notes'][0]}"))
        play.reveals()
