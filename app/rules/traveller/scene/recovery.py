"""Healing and repairs before the next fight."""

from dataclasses import replace
from typing import Literal

from app.rules.command import Command, Id, Odds
from app.rules.entries import Event, Modifier, Roll, net, nonzero
from app.rules.refusals import Refusal
from app.rules.traveller.care import first_aid_dms, give_first_aid, mend, mendable, repair_dms
from app.rules.traveller.character import Character, at_home, seen_character
from app.rules.traveller.checks import Check, characteristic_modifier, check_odds
from app.rules.traveller.machine import new_machine
from app.rules.traveller.scene.sheets import home_character, home_machine, tell
from app.rules.traveller.tables import Anywhere, Doing


def _able(game: Anywhere, key: str) -> Character:
    """Away from their post, so that a damaged computer does not hinder them."""
    character = home_character(game, key)
    if not character.conscious:
        raise Refusal(f"{character.name} is {character.health}.")
    return character.on_foot()


class Treat(Command):
    """A Medic check heals twice its Effect, once for each wounding."""

    type: Literal["treat"]
    crew: Id
    patient: Id

    def _plan(self, game: Anywhere) -> tuple[Character, Character, list[Modifier]]:
        medic, patient = _able(game, self.crew), seen_character(game, self.patient)
        at_home(patient)
        return medic, patient, first_aid_dms(game, medic, patient)

    def odds(self, game: Anywhere) -> Odds:
        return check_odds(game.rules, "First aid", self._plan(game)[2], {"heals": 1})

    def apply(self, play: Doing) -> None:
        medic, patient, dms = self._plan(play)
        check = Check.rolled(play, "First aid", dms)
        verdict = give_first_aid(play, patient.id, check.effect)
        play.log(
            check.event("", f"{medic.name} treats {patient.name}", verdict), [] if medic.npc or patient.npc else None
        )


class Mend(Command):
    """A Mechanic check mends one system hit or one Hull."""

    type: Literal["mend"]
    crew: Id
    unit: Id
    part: Id

    def odds(self, game: Anywhere) -> Odds:
        dms = repair_dms(game, _able(game, self.crew), home_machine(game, self.unit), self.part)
        return check_odds(game.rules, "Repair", dms, {"mends it": 0})

    def apply(self, play: Doing) -> None:
        mechanic, machine = _able(play, self.crew), home_machine(play, self.unit)
        check = Check.rolled(play, "Repair", self.odds(play)["modifiers"])
        title = f"{mechanic.name} works on {machine.name}'s {mendable(machine)[self.part]}"
        verdict = mend(play, machine.id, self.part, check.effect)
        play.log(check.event("", title, verdict), [] if mechanic.npc or machine.npc else None)


class Workshop(Command):
    """GM only: a vehicle comes out as new, armour, Structure and ammunition included."""

    type: Literal["workshop"]
    unit: Id

    def apply(self, play: Doing) -> None:
        play.require_umpire("grant a workshop")
        machine = home_machine(play, self.unit)
        play.put(replace(new_machine(machine.id, machine.name, machine.design), npc=machine.npc))
        tell(play, machine, f"{machine.name} comes out of the workshop as new.")


class Rest(Command):
    """GM only: a day passes. The wounded heal 1d6 + END DM, at least 1, and weapons are restocked."""

    type: Literal["rest"]

    def apply(self, play: Doing) -> None:
        play.require_umpire("let a day pass")
        rolls: dict[bool, list[Roll]] = {False: [], True: []}
        for each in sorted(play.all(Character), key=lambda each: (each.name, each.id)):
            if each.lent_to or each.health == "dead":
                continue
            if each.wounds:
                faces, dms = play.dice.roll(1), nonzero(characteristic_modifier(each, "END"))
                points = max(1, faces[0] + net(dms))
                roll = Roll(label=each.name, faces=faces, sides=6, modifiers=dms, total=sum(faces) + net(dms))
                rolls[each.npc].append(roll | {"result": f"heals {min(points, each.wounds)}"})
                each = each.healed(points)
            play.put(replace(each, loaded={}, spares={}).armed(play.rules, each.weapons))
        for hidden, title in ((False, "A day of rest"), (True, "The hidden rest too")):
            if rolls[hidden] or not hidden:
                text = f"{title}." + "".join(f" {roll['label']} {roll['result']}." for roll in rolls[hidden])
                play.log(Event(kind="rest", text=text, title=title, rolls=rolls[hidden]), [] if hidden else None)
        play.final = True
