"""What one line of a typed character says."""

import re
from dataclasses import dataclass, field

from app.rules.traveller.character import AVERAGE
from app.rules.traveller.imports.draft import NUMBER, CharacterDraft, Words, amount, folded, quoted

CHARACTERISTICS = {
    word: name
    for name, long in zip(
        AVERAGE, ("strength", "dexterity", "endurance", "intelligence", "education", "social standing"), strict=True
    )
    for word in (long, name.lower())
} | {"intellect": "INT", "social": "SOC", "psi": "PSI"}
SKILL_LABELS = ("skills", "skill")
KIT_LABELS = ("equipment", "gear", "weapons", "weapon", "armour", "benefits", "possessions", "items", "kit")
SCALES = {"": 1, "k": 1000, "m": 10**6}

_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("\u200b\u2060\ufeff\xad*") | {"\t": ";", "|": ";"}  # noqa: RUF001
)
_QUOTED_CELL = re.compile(r'(^|[,;])"((?:[^"]|"")*)"(?=$|[,;])')
_BULLET = re.compile(r"^(?:[-•>#]+ |#?[0-9]{1,7}[.):] ?(?![0-9])|#?[0-9]{1,4}[,; ]+(?=[^\W\d].*[0-9]))")
_LABEL = re.compile(r"([^\W\d][\w' ]{1,24}): ?")
_CREDITS = re.compile(
    rf"(?<![\w(])(?:(?:credits|cash|funds|money):? ?(?:cr\.? ?)?|([km]?)cr\.? ?)(-?)({NUMBER})(?![\w)])"
    rf"|(?<![\w(,.])({NUMBER}) ?(?:cr|credits)\b(?! ?[0-9)])",
    re.I,
)
_OWED = re.compile(r"(pension|debt|annu|pay|salary|mortgage|owes|worth)[^,;]*$", re.I)
_AGE = re.compile(r"\bage:? ?([0-9]{1,3})\b", re.I)
_SCORE = re.compile(
    rf"\b({'|'.join(CHARACTERISTICS)})[:=,;]? ?([0-9]{{1,2}}|[A-Z])(?![\w'])(?: ?[(\[](?:DM ?)?[+-]? ?[0-9][)\]])?",
    re.I,
)
_TOKEN = re.compile(r"(?<![\w(-])(?:(UPP):? ?)?[(\[]?([0-9A-Z]{5,8}(?:-[0-9A-Z])?)[)\]]?(?![\w-])", re.I)
_ITEMS = re.compile(r"(?:\([^()]{0,80}\)|[0-9],[0-9]{3}\b|[^,;])+")
_RUN_ON = re.compile(r"(?<=-[0-9]) (?=[^\W\d][^-]{1,40}(?:-[^\W\d]+){0,3} ?-[0-9])")
_SKILL = re.compile(r"([^\W\d].{0,60}?)( ?[-:=/] ?\+?| \+?|(?<=[^\W\d])|(?<=\)))([0-9]{1,3})\.?")
_CAREER = re.compile(r"[0-9] terms?\b", re.I)
_EDGES = " ,;:-/"


def tidy(text: str) -> str:
    """As one would type it, whatever a word processor or a spreadsheet has made of it."""
    text = " ".join(text.translate(_PLAIN).split())
    text = _QUOTED_CELL.sub(lambda cell: cell[1] + cell[2].replace('""', '"'), text)
    return re.sub(r" ?;[ ;]*", "; ", text).strip(" ,;")


def items(text: str) -> list[str]:
    return [item for each in _ITEMS.findall(text) if (item := each.strip(_EDGES))]


@dataclass
class Line:
    where: str
    text: str
    label: str = ""
    name: str = ""
    """Before a profile or scores."""
    profile: str = ""
    scores: list[tuple[str, str]] = field(default_factory=list)
    age: str = ""
    credits: int | None = None
    skills: str = ""
    prose: str = ""
    kit: str = ""

    @property
    def could_be_skills(self) -> bool:
        """Though the rules know none of them, as in `Bribery 1, Liaison 2`."""
        found = [_SKILL.fullmatch(each) for each in items(self.kit)]
        return not self.label and 2 * sum(bool(each and len(each[3]) == 1) for each in found) > len(found)

    @property
    def could_be_name(self) -> bool:
        return self.label == "name" or bool(self.kit and not self.label and not self.skills)


def read_line(words: Words, where: str, text: str) -> Line:
    line = Line(where, text)
    if text.startswith("#") and not text[1:2].isdigit():
        text = text.lstrip("# ")
    text = _BULLET.sub("", text)
    if (label := _LABEL.match(text)) and not words.is_skill(label[1]):
        if folded(label[1]) in ("name", "characteristics", *SKILL_LABELS, *KIT_LABELS):
            line.label, text = folded(label[1]), text[label.end() :]
        elif folded(label[1]) in ("notes", "note", "homeworld", "species", "description", "background"):
            line.prose = text
            return line
    if (money := _CREDITS.search(text)) and not _OWED.search(text[: money.start()]):
        sum_ = amount(money[3] or money[4]) * SCALES[(money[1] or "").lower()]
        line.credits, text = round(-sum_ if money[2] else sum_), f"{text[: money.start()]};{text[money.end() :]}"
    if line.label not in (*SKILL_LABELS, *KIT_LABELS):
        text = _heading(words, line, text)
    _the_rest(words, line, text.strip(_EDGES))
    return line


def _heading(words: Words, line: Line, text: str) -> str:
    """Takes out a name with its profile or scores, and an age."""
    age, scores = _AGE.search(text), list(_SCORE.finditer(text))
    if len(scores) < 3 and _SCORE.sub("", text).strip(_EDGES):
        scores = []
    token = next((each for each in _TOKEN.finditer(text) if _is_profile(words, each, age)), None)
    marks = sorted((each for each in (token, age, *scores) if each), key=re.Match.start)
    line.age, line.profile = age[1] if age else "", token[2] if token else ""
    line.scores = [(CHARACTERISTICS[each[1].lower()], each[2]) for each in scores]
    if not marks:
        return text
    ends = [mark.start() for mark in marks[1:]] + [len(text)]
    before, rest = text[: marks[0].start()], [text[mark.end() : end] for mark, end in zip(marks, ends, strict=True)]
    if token or scores:
        line.name, before = before.strip(_EDGES).replace(";", ""), ""
    return ";".join([before, *rest])


def _is_profile(words: Words, token: re.Match[str], age: re.Match[str] | None) -> bool:
    """Or something meant for one, which must not pass for the last character's gear."""
    scores = token[2].partition("-")[0]
    digits, after = sum(map(str.isdigit, scores)), token.string[token.end() :].strip(_EDGES)
    before_age = age is not None and after.startswith(age[0])
    if token[1]:
        return True
    if _AGE.fullmatch(scores) or words.is_skill(scores.rstrip("0123456789")):
        return False
    if re.fullmatch("[0-9A-F]{6}", scores, re.I):
        return bool(digits) or (scores.isupper() and (before_age or not after))
    # A world's profile has seven, and a tech level after the dash.
    world = len(scores) == 7 and scores != token[2]
    return not world and ((digits >= 3 and (len(scores) == 6 or not after)) or (digits > 0 and before_age))


def _the_rest(words: Words, line: Line, text: str) -> None:
    found = [_SKILL.fullmatch(each) for each in items(_RUN_ON.sub(",", text))]
    known = any(each and words.is_skill(each[1]) for each in found)
    dashed = found and all(each and "-" in each[2] and len(each[3]) == 1 and "TL" not in each[1] for each in found)
    if line.label in SKILL_LABELS or (not line.label and (known or dashed)):
        line.skills = text
    elif line.label == "name" or line.label in KIT_LABELS:
        line.kit = text
    elif line.name or line.profile or line.scores or _CAREER.search(text) or text[:1] in ("[", "(") or ": " in text:
        line.prose = ", ".join(items(text))
    else:
        line.kit = text


def add_skills(words: Words, draft: CharacterDraft, text: str, where: str) -> None:
    """The dash in `Recon-1` and `Gunner (Turrets) -1` is no minus."""
    for item in items(_RUN_ON.sub(",", text)):
        found = _SKILL.fullmatch(item)
        if _CAREER.search(item):
            draft.prose.append(item)
        elif found:
            draft.skill(words.skill(found[1].strip()), int(found[3]), where)
        elif folded(item) in words.weapons or not words.is_skill(re.split("[-0-9]", item)[0]):
            draft.carry(words, item)
            draft.note(f"{quoted(item)} has no level, so it is taken for something carried.")
        else:
            draft.fault(f"Give {quoted(item)} a level from 0 to 9, like Recon-1.", where)
