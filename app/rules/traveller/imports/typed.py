"""Characters as people type them and generators print them, any number in a row.

Blank lines mean nothing. A character begins at its profile or its scores, or at a line before them that names it.
"""

from collections.abc import Iterable

from app.rules.importing import Remark
from app.rules.traveller.imports.draft import CharacterDraft, Found, Words, folded, quoted
from app.rules.traveller.imports.lines import Line, add_skills, items, read_line, tidy

EXAMPLE = "A character begins like “Hans Wager 777777 Age 26”."


def read_typed(words: Words, rows: Iterable[tuple[str, str]]) -> Found:
    """`rows` are where each line is, and its text."""
    blocks: list[list[Line]] = [[]]
    for where, text in rows:
        if any(map(str.isalnum, text := tidy(text))):
            _place(words, blocks, read_line(words, where, text))
    found = Found(drafts=[_character(words, block) for block in blocks[1:]])
    for line in blocks[0]:
        if line.skills:
            found.errors.append(Remark(where=line.where, detail=f"These skills follow no profile. {EXAMPLE}"))
        elif found.drafts:
            found.notes.append(Remark(where=line.where, detail=f"{quoted(line.text)} is skipped, as a title."))
    return found


def _place(words: Words, blocks: list[list[Line]], line: Line) -> None:
    block = blocks[-1]
    if (line.profile or line.scores) and not (blocks[1:] and _goes_on(block, line)):
        start = len(block) if line.name else _where_named(block)
        blocks.append(block[start:])
        del block[start:]
        if blocks[-1] and blocks[-1][0].could_be_name:
            blocks[-1][0].name, blocks[-1][0].kit = blocks[-1][0].kit.replace(";", ""), ""
    elif line.skills and block and block[-1].skills:
        # A page may have wrapped the list in the middle of a skill's name.
        *whole, last = items(block[-1].skills)
        joined = f"{last} {line.skills}"
        if not last[-1].isdigit() and words.is_skill(items(joined)[0].rstrip("0123456789 -")):
            block[-1].skills, line.skills = ", ".join(whole), joined
    blocks[-1].append(line)


def _goes_on(block: list[Line], line: Line) -> bool:
    """One character may have both a profile and scores, or scores on several lines."""
    if line.name or any(each.skills or (each.label == "name" and each.kit) for each in block):
        return False
    named = {name for each in block for name, _ in each.scores}
    return not (line.profile and any(each.profile for each in block)) and named.isdisjoint(dict(line.scores))


def _where_named(block: list[Line]) -> int:
    """Of the lines since the last profile or skills: one labelled as a name, or else the last bare one."""
    bare = []
    for place in reversed(range(len(block))):
        line = block[place]
        if line.profile or line.scores or line.skills:
            break
        if line.label == "name":
            return place
        bare += [place] * line.could_be_name
    return bare[0] if bare else len(block)


def _character(words: Words, block: list[Line]) -> CharacterDraft:
    draft = CharacterDraft(block[0].where, next((line.name for line in block if line.name), ""))
    if not any(line.skills for line in block) and (line := next((x for x in block if x.could_be_skills), None)):
        line.skills, line.kit = line.kit, ""
    for line in block:
        if line.profile:
            draft.profile(line.profile, line.where)
        for name, score in line.scores:
            if name == "PSI":
                draft.prose.append(f"PSI {score}")
            else:
                draft.score(name, score, line.where)
        draft.prose += [f"Age {line.age}"] * bool(line.age) + [line.prose] * bool(line.prose)
        if line.credits is not None and draft.fields.setdefault("credits", line.credits) != line.credits:
            draft.prose.append(f"Also Cr{line.credits:,}")
        add_skills(words, draft, line.skills, line.where)
        for thing in items(line.kit):
            if line.label == "name":
                draft.fault(f"{quoted(thing)} has no profile.", line.where)
            elif words.is_skill(thing) and not line.label and folded(thing) not in words.weapons:
                draft.note(f"{quoted(thing)} has no level, so it is taken for gear and not for a skill.")
            draft.carry(words, thing)
    return draft
