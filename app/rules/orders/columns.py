"""What a column can mean at one table, and guessing which means what."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from typing_extensions import TypedDict

from app.rules.game import Game, Play
from app.rules.geometry.hexmap import HexMap
from app.rules.hand.adding import rehearsal
from app.rules.hand.dials import Dial, words
from app.rules.hand.protocol import Hand, Handled, Recruit, Seats, hand_of, side_names
from app.rules.orders.cells import by_any_name, folded
from app.rules.refusals import Refusal
from app.rules.state import Entity

HEADINGS_WITHIN = 20
"""Rows that hold anything: there may be a title above."""
SAMPLE = 200
DIAL = "set."

# Likeliest first.
HEADINGS = {
    "name": "name, unit name, unit, designation, callsign, title, label, character",
    "kind": "type, kind, unit type, counter, card, design, profile, class, model, vehicle, template",
    "side": "side, faction, force, allegiance, team, camp",
    "position": "hex, position, location, start hex, starting hex, setup hex, hex number, start, setup, place, at",
    "x": "x, column, col, east, easting",
    "y": "y, row, south",
    "count": "count, how many, quantity, qty, number of units",
    "hidden": "hidden, concealed, hide, secret",
    "group": "formation, detachment, group, division, brigade, regiment, platoon",
    "parent": "under, parent, higher formation, parent formation, corps, army",
    "owner": "player, owner, played by",
    "arrives": "arrives, arrival, arrives on turn, arrives in turn, arrives in round, entry, turn, round",
}
_SET_OTHERWISE = ("name", "side", "owner", "formation", "detachment")

Row = tuple[int, Sequence[str]]
"""Its number, as the spreadsheet shows it, and its cells."""


class Choice(TypedDict):
    value: str
    label: str
    heading: str


def musters(ruleset: object) -> bool:
    """Whether the game has units to add at all."""
    return isinstance(ruleset, Handled) and type(ruleset.hand).catalogue is not Hand.catalogue


class Vocabulary:
    """The words that a sheet may use at this table."""

    def __init__(self, game: Game[Any, Any], seats: Seats) -> None:
        self.game, self.seats, self.hand = game, seats, hand_of(game)
        self.patterns = {each["kind"]: each for each in self.hand.catalogue(game)}
        self.hexes = game.terrain if isinstance(game.terrain, HexMap) else None
        kinds = {key: each["name"] for key, each in self.patterns.items()}
        self.labels = {"kind": kinds, "side": side_names(game), "owner": dict(seats)}
        self.known = {field: by_any_name(labels) for field, labels in self.labels.items()}

    def rehearsal(self) -> Play[Any, Any]:
        return rehearsal(self.game, self.seats)

    @cached_property
    def dials(self) -> dict[str, dict[str, Dial]]:
        """By kind, as one of that kind would come on."""
        found: dict[str, dict[str, Dial]] = {}
        for kind in self.patterns:
            with suppress(Refusal):
                play = self.rehearsal()
                made = play.get(Entity, self.hand.add(play, Recruit(kind=kind, side=play.sides[0]))[0])
                dials = self.hand.dials(play, made, self.seats)
                found[kind] = {each["key"]: each for each in dials if each["key"] not in _SET_OTHERWISE}
        return found

    @cached_property
    def any_dial(self) -> dict[str, Dial]:
        return {key: dial for dials in self.dials.values() for key, dial in dials.items()}

    @cached_property
    def fields(self) -> list[Choice]:
        hand, grid = self.hand, self.hexes is not None
        labels = {
            "name": "Name",
            "kind": "Type",
            "side": "Side",
            "position": "Hex" if grid else "Position",
            "x": "Column" if grid else "X",
            "y": "Row" if grid else "Y",
            "count": "How many",
            "hidden": "Hidden",
            "group": hand.group_word,
            "parent": "Higher formation" if grid and hand.group_word else "",
            "owner": "Player" * hand.has_owners,
            "arrives": f"Arrival {hand.turn_word}",
        }
        own = [Choice(value=key, label=label, heading="") for key, label in labels.items() if label]
        return own + [
            Choice(value=DIAL + key, label=dial["label"], heading=dial.get("heading", "More"))
            for key, dial in self.any_dial.items()
        ]

    @cached_property
    def _meanings(self) -> dict[str, tuple[int, str]]:
        """By heading: how unlikely it is for its field, and the field."""
        meanings: dict[str, tuple[int, str]] = {}
        for field in self.fields:
            key = field["value"]
            names = [field["label"], *HEADINGS.get(key, words(key.removeprefix(DIAL))).split(", ")]
            for rank, name in enumerate(names):
                meanings.setdefault(_heading(name), (rank, key))
        return meanings

    def guess(self, headings: Sequence[str]) -> dict[int, str]:
        """Fields by column. Of two columns that could be one field, the likelier is."""
        likely = sorted((*found, place) for place, each in enumerate(headings) if (found := self._meaning(each)))
        return {place: field for field, place in {field: place for _, field, place in reversed(likely)}.items()}

    def _meaning(self, heading: str) -> tuple[int, str] | None:
        return self._meanings.get(_heading(heading)) or self._meanings.get(_heading(re.split(r"[(\[]", heading)[0]))

    def heading_row(self, rows: Sequence[Row]) -> int:
        """Its number, or 0 if the sheet begins with its units."""
        top = rows[:HEADINGS_WITHIN]
        above = next((place for place, (_, cells) in enumerate(top) if self._is_a_unit(cells)), len(top))
        widest = max((sum(map(bool, cells)) for _, cells in top), default=0)

        def merit(row: Row) -> tuple[int, int]:
            return len(self.guess(row[1])), sum(map(bool, row[1]))

        best = max(top[:above], key=merit, default=None)
        return best[0] if best and (merit(best)[0] > 1 or 2 * merit(best)[1] > widest) else 0

    def _is_a_unit(self, cells: Sequence[str]) -> bool:
        kinds = sum(folded(cell) in self.known["kind"] for cell in cells if cell)
        return kinds > 0 and len(self.guess(cells)) < 2 and (sum(map(bool, cells)) > 1 or len(cells) == 1)

    def by_content(self, rows: Sequence[Row], guessed: Mapping[int, str]) -> dict[int, str]:
        """The type and the side show in a column's cells, whatever its heading."""
        fields = dict(guessed)
        for field in ("kind", "side"):
            free = [(place, cell) for _, cells in rows[:SAMPLE] for place, cell in enumerate(cells) if cell]
            hits = Counter(place for place, cell in free if folded(cell) in self.known[field])
            for place, found in hits.most_common():
                spare = place not in fields or (field, fields[place]) == ("kind", "name")
                if field not in fields.values() and spare and 2 * found > len(rows[:SAMPLE]):
                    fields[place] = field
        return fields


def _heading(words: str) -> str:
    spelt = folded(words[:80]).replace("defense", "defence").replace("armor", "armour").replace("ized", "ised")
    return spelt.removesuffix("s") or spelt
