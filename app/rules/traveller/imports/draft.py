"""A sheet as it is being read, whatever from: its fields so far, and what is wrong with it."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from app.rules.importing import Remark
from app.rules.traveller.character import AVERAGE
from app.rules.traveller.tables import Tables

DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
"""A profile's: I and O are left out, since they look like 1 and 0."""
NAME_LENGTH = 60
NUMBER = r"[0-9]{1,3}(?:[,.' ][0-9]{3}(?![0-9])){1,4}(?:[.,][0-9]{1,2}(?![0-9]))?|[0-9]{1,13}(?:[.,][0-9]{1,2})?"


def upp(profile: dict[str, int]) -> str:
    return "".join(DIGITS[profile[name]] for name in AVERAGE)


def amount(text: str) -> float:
    """Of what `NUMBER` matches. Three digits after a mark are thousands, as in Cr70,000 and Cr70.000."""
    return float(re.sub(r"[,.' ](?=[0-9]{3})", "", text).replace(",", "."))


def quoted(text: str) -> str:
    return f"“{text[:40]}{'…' * (len(text) > 40)}”"


def folded(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold()).replace("armor", "armour")


@dataclass
class Words:
    """What the rules call things, however they are typed."""

    tables: Tables

    @cached_property
    def skills(self) -> dict[str, str]:
        names = [*self.tables.skills, *self.tables.synonyms]
        spellings = [*(name.partition(" (")[0] for name in names), *names]
        return {key: name for name in spellings for key in (folded(name), name.casefold())}

    @cached_property
    def weapons(self) -> dict[str, str]:
        return {folded(name): key for key, each in self.tables.library.weapons.items() for name in (key, each.name)}

    @cached_property
    def armours(self) -> dict[str, str]:
        return {folded(name + tail): name for name in self.tables.armours for tail in ("", "armour")}

    def is_skill(self, name: str) -> bool:
        return folded(name.partition("(")[0]) in self.skills

    def skill(self, name: str) -> str:
        """It keeps its own edition's name, in that name's usual spelling."""
        if known := self.skills.get(name.casefold()) or self.skills.get(folded(name)):
            return known
        parent, bracket, speciality = (part.strip() for part in name.partition("("))
        if name.isupper() or name.islower():
            parent, speciality = parent.title(), speciality.lower()
        return self.skills.get(parent.casefold(), parent) + f" ({speciality}" * bool(bracket)


@dataclass
class Draft:
    where: str
    name: str
    fields: dict[str, Any] = field(default_factory=dict)
    errors: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)

    def fault(self, detail: str, where: str = "") -> None:
        self.errors.append(Remark(where=where or self.where, detail=detail))

    def note(self, detail: str) -> None:
        self.notes.append(Remark(where=self.where, detail=detail))


@dataclass
class CharacterDraft(Draft):
    scores: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    weapons: list[object] = field(default_factory=list)
    gear: list[str] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)
    """For the sheet's notes."""

    def score(self, name: str, text: str, where: str) -> None:
        text = re.sub(r"[.,]0+$", "", text)
        digit = len(text) == 1 and text.upper() in DIGITS
        score = DIGITS.index(text.upper()) if digit else int(text) if re.fullmatch("[0-9]{2}", text) else 0
        if not 0 < score < len(DIGITS):
            self.fault(f"{name} is from 1 to {len(DIGITS) - 1}, so {quoted(text)} cannot be right.", where)
        if self.scores.setdefault(name, score) != score:
            self.fault(f"{name} is given as both {self.scores[name]} and {score}.", where)

    def profile(self, text: str, where: str) -> None:
        scores, _, psi = text.upper().partition("-")
        if len(scores) != len(AVERAGE) or psi[1:] or not set(scores + psi) <= set(DIGITS):
            self.fault(f"{quoted(text)} is no profile: that is six of 1–9 and A–Z but for I and O, like 786A9A.", where)
            self.scores = dict(AVERAGE)
            return
        for name, digit in zip(AVERAGE, scores, strict=True):
            self.score(name, digit, where)
        self.prose += [f"PSI {DIGITS.index(psi)}"] if psi else []

    def skill(self, name: str, level: int, where: str) -> None:
        if level > 9:
            self.fault(f"A level is from 0 to 9, so {quoted(f'{name} {level}')} cannot be right.", where)
        elif self.skills.setdefault(name, level) != level:
            self.fault(f"{name} is given as both {self.skills[name]} and {level}.", where)

    def carry(self, words: Words, thing: str) -> None:
        """A weapon or armour that the rules know is put to use. Anything else is gear."""
        bare, armour = folded(thing), words.armours.get(folded(thing.partition("(")[0]))
        if bare in words.weapons and words.weapons[bare] not in self.weapons:
            self.weapons.append(words.weapons[bare])
        elif armour and "armour" not in self.fields:
            self.fields["armour"] = armour
        elif len(thing) <= NAME_LENGTH:
            self.gear.append(next((each for each in words.tables.night_gear if folded(each) == bare), thing))
        else:
            self.prose.append(thing)


@dataclass
class VehicleDraft(Draft):
    given: dict[str, int] = field(default_factory=dict)
    """The figures that the file has."""


@dataclass
class Found:
    """All that one source holds. Its own errors and notes belong to no sheet."""

    drafts: list[Draft] = field(default_factory=list)
    errors: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
