"""The GM's hand in a skirmish. Both sides know the break points, so those count a hidden figure."""

from dataclasses import replace

from app.rules.hand.dials import Dial, Settings, flag, naming, number, picked
from app.rules.hand.protocol import LAST_TURN, Hand, Pattern, Piece, Recruit, Seats, side_dial
from app.rules.hawkmoon.skirmish.editing import edit_figure, figure_dials, hide, require_alone
from app.rules.hawkmoon.skirmish.field import Gate
from app.rules.hawkmoon.skirmish.figures import Figure, rider_of
from app.rules.hawkmoon.skirmish.gear import Cannon, Gear
from app.rules.hawkmoon.skirmish.ground import Ground
from app.rules.hawkmoon.skirmish.invasion import withdraw
from app.rules.hawkmoon.skirmish.muster import Entries, emplace, enlist, give_horse
from app.rules.hawkmoon.skirmish.overrides import room_for
from app.rules.hawkmoon.skirmish.paths import free_spot
from app.rules.hawkmoon.skirmish.tables import Fight, Fighting, Tables
from app.rules.hawkmoon.skirmish.turns import amend, count_in, in_dex_order, orders, turn
from app.rules.hawkmoon.stock import new_item
from app.rules.offshoots import Origin
from app.rules.refusals import Refusal
from app.rules.state import Entity

MOUNTED, CANNON = "mounted:", "cannon:"


class SkirmishHand(Hand[Tables, Ground]):
    turn_word = "round"
    rolls = {"": "Skill rolls"}  # noqa: RUF012
    most_modifier = 100
    passes = frozenset({"end_turn", "obvious"})
    keeps_still = False

    def catalogue(self, game: Fight) -> list[Pattern]:
        rules = game.rules
        people = [
            Pattern(
                kind=prefix + key,
                name=each.name,
                shelf=shelf,
                note=", ".join(f"{rules.weapons[arm].name} {skill}%" for arm, skill in each.weapons.items())
                or "Unarmed",
            )
            for prefix, shelf in (("", "On foot"), (MOUNTED, "Mounted"))
            for key, each in rules.profiles.items()
            if each.species == "human" or not prefix
        ]
        return people + [
            Pattern(kind=CANNON + key, name=each.name, shelf="Cannons", note=f"{each.range:g} m")
            for key, each in rules.catalogue.devices.items()
            if each.kind == "cannon"
        ]

    def turns(self, game: Fight) -> tuple[int, int]:
        return turn(game).round, orders(game).rounds

    def add(self, play: Fighting, recruit: Recruit) -> list[str]:
        side, key = recruit.side, recruit.kind.removeprefix(MOUNTED).removeprefix(CANNON)
        near = play.terrain.spot(recruit.position) if recruit.position else play.get(Entries, "entries").places[side]
        if recruit.hidden and key != recruit.kind:
            raise Refusal("A horse or a cannon cannot be hidden. Let it come on as a reinforcement instead.")
        if recruit.kind.startswith(CANNON):
            room_for(play, devices=recruit.count)
            items = [new_item(play.new_id(), play.rules.catalogue.devices[key]) for _ in range(recruit.count)]
            guns = [emplace(play, item, side, near) for item in items]
            return [play.put(replace(gun, name=recruit.name or gun.name)).id for gun in guns]
        room_for(play, figures=recruit.count * (1 + (key != recruit.kind)))
        several, arrives = recruit.count > 1, LAST_TURN * recruit.hidden
        added = [
            enlist(play, key, side, near, recruit.name, numbered=several, arrives=arrives) for _ in range(recruit.count)
        ]
        return [(each if key == recruit.kind else give_horse(play, each)).id for each in added]

    def piece(self, game: Fight, entity: Entity) -> Piece | None:
        if not isinstance(entity, Figure | Cannon):
            return None
        piece = Piece(id=entity.id, name=entity.name, side=entity.side, note="Cannon", position=entity.position)
        if isinstance(entity, Cannon):
            return piece
        note = f"{entity.profile.name}, {entity.hit_points} of {entity.full}"
        return piece | {"note": note, "hidden": bool(entity.arrives), "rolls": True}

    def dials(self, game: Fight, entity: Entity, seats: Seats) -> list[Dial]:
        if isinstance(entity, Figure):
            return figure_dials(game, entity)
        gun = game.get(Cannon, entity.id)
        heading = number("heading", "Heading, °", round(gun.heading) % 360, 0, 359)
        return [naming(gun.name), side_dial(game, gun.side), heading]

    def edit(self, play: Fighting, entity: Entity, changes: Settings) -> None:
        if isinstance(entity, Figure):
            edit_figure(play, entity, changes)
        else:
            play.put(replace(play.get(Cannon, entity.id), **changes, user=""))

    def remove(self, play: Fighting, entity: Entity) -> None:
        if not isinstance(entity, Figure):
            withdraw(play, play.get(Cannon, entity.id))
            return
        for gear in play.all(Gear):
            if gear.user == entity.id:
                play.put(replace(gear, user="")) if isinstance(gear, Cannon) else withdraw(play, gear)
        if rider := rider_of(play, entity):
            play.put(replace(rider, horse=""))
        count_in(play, entity.side, -entity.fighter)
        play.remove(entity)

    def conceal(self, play: Fighting, entity: Entity, *, hidden: bool) -> None:
        figure = play.get(Figure, entity.id)
        if hidden == bool(figure.arrives):
            raise Refusal(f"{figure.name} is {'hidden' if hidden else 'in view'} already.")
        if hidden:
            require_alone(play, figure, "lie in wait")
            hide(play, figure)
        else:
            play.put(replace(figure, arrives=0, position=free_spot(play, figure.position, figure.side)))

    def tidy(self, play: Fighting) -> None:
        now, order = turn(play), tuple(each.id for each in in_dex_order(play))
        done = tuple(key for key in now.done if key in order)
        amend(play, order=order, done=done, up=now.up if now.up in order else "")

    def terms(self, game: Fight) -> list[Dial]:
        terms = orders(game)
        return [
            number("rounds", "Rounds", terms.rounds, 1, 100),
            side_dial(game, terms.attacker, "attacker", "The attacker"),
            number("share", "A side breaks on losing, %", round(100 * terms.share), 1, 100),
            side_dial(game, terms.unplayed, "unplayed", "The rules play", "Neither side"),
            flag("freezing", "Freezing: nothing overheats", terms.freezing),
        ]

    def set_terms(self, play: Fighting, changes: Settings) -> None:
        terms = replace(orders(play), **picked(changes, "rounds", "unplayed", "freezing"))
        if "attacker" in changes:
            if play.all(Origin):
                raise Refusal("The realm has said who is attacking.")
            terms = replace(terms, attacker=terms.defender, defender=terms.attacker)
            for gate in play.all(Gate):
                play.put(replace(gate, side=terms.defender))
        play.put(replace(terms, share=changes["share"] / 100) if "share" in changes else terms)
